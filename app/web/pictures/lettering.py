"""Text that fits its place. SVG does not wrap, so widths are worked out here, for Arial and its twins."""

import re
import unicodedata
from functools import lru_cache
from html import escape

FONT = "Arial,'Liberation Sans',Helvetica,Roboto,'DejaVu Sans Condensed',sans-serif"
_EMS = {
    char: em
    for em, chars in {
        0.23: "ijl'|",
        0.28: " ft.,:;!/I[]\\·",
        0.34: 'r-()`{}"*',
        0.5: "cksvxyzJ",
        0.56: "abdeghnopquL0123456789#$?_–",
        0.61: "FTZ+<=>~^×",
        0.67: "ABEKPSVXY&",
        0.73: "CDHNRUw",
        0.78: "GOQ",
        0.84: "mM",
        0.95: "W",
    }.items()
    for char in chars
} | {
    char: em
    for em, chars in {
        0.23: "’",
        0.28: "\N{NO-BREAK SPACE}ìíîïÌÎÏ",
        0.36: "г",
        0.45: "кзт",
        0.51: "сухчьэç",
        0.55: "Гвпяаеёийнор«»àâèéêëòóôùúûü",
        0.58: "Кбдлц",
        0.62: "ЗТъУ",
        0.67: "АБВЕЁЛРХЧЬжДмÀÂÈÉÊ",
        0.72: "ИЙНПСЭЯыЦÇÙ",
        0.77: "ФюОÒÔ",
        0.82: "ЪшфщМ",
        0.92: "ЫЖШЩœ",
        1.02: "ЮŒ—№",
    }.items()
    for char in chars
}
_WIDER_IN_BOLD = frozenset(
    "bcdfghijklmnopqrstuvwxyABJKL:;!?&’çòóôùúûüÀÂ" + "АБВГДЗКЛФЧШЩЪЫЬ" + "бвгджзийклмнопрстуфхцчшъыьэюя"
)
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def escaped(words: object) -> str:
    """Safe as an element's text and inside a quoted attribute."""
    return escape(_NOT_XML.sub("\N{REPLACEMENT CHARACTER}", str(words)))


def _em(char: str, bold: bool) -> float:
    if char in _EMS:
        return _EMS[char] + 0.055 * (bold and char in _WIDER_IN_BOLD)
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    if char < "\u0800" and char.isalpha():
        plain = unicodedata.normalize("NFD", char)[0]
        return _EMS.get(plain, 0.8 if char.isupper() else 0.62) + 0.055 * bold
    return 1.25 if char > "\uffff" else 1


@lru_cache(maxsize=4096)
def _ems(words: str, bold: bool) -> float:
    return sum(_em(char, bold) for char in words)


def width(words: str, size: float, bold: bool = False) -> float:
    return _ems(words, bold) * size


def is_measured(words: str) -> bool:
    """Whether `width` knows every character, and guesses none."""
    return _EMS.keys() >= set(words.removesuffix("…"))


def shortened(words: str, room: float, size: float, bold: bool = False) -> str:
    """The words, cut with an ellipsis if they are wider than the room."""
    if width(words, size, bold) <= room:
        return words
    left = room / width("…", size, bold) - 1
    for index, char in enumerate(words):
        if (left := left - _em(char, bold)) < 0:
            return words[:index].rstrip() + "…"
    return words


def wrapped(words: str, room: float, size: float, bold: bool = False) -> list[str]:
    """Lines broken at spaces, and after hyphens and slashes. A word that is too wide gets its own line."""
    lines: list[str] = []
    for word in re.findall(r"\S.*?(?: +|[/-](?=[^\d ])|$)", words):
        if lines and width((lines[-1] + word).rstrip(), size, bold) <= room:
            lines[-1] += word
        else:
            lines.append(word)
    return [line.rstrip() for line in lines]


def broken(words: str, room: float, size: float, bold: bool = False) -> list[str]:
    """As `wrapped`, but a word that is too wide goes on in the next line."""
    lines = []
    for line in wrapped(words, room, size, bold):
        while width(line, size, bold) > room and (fits := len(shortened(line, room, size, bold)) - 1) > 0:
            lines.append(line[:fits])
            line = line[fits:].lstrip()
        lines.append(line)
    return lines
