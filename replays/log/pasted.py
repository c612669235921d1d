"""JSON pasted from a forum or a mail. What stands between its strings is mended, and their text never."""

import io
import re
import unicodedata
from collections.abc import Callable

from domain.phrases import phrase, quantity

# Unicode's separators and its invisible format characters. `re` knows no categories.
_ODD_SPACES = ("Zs", "Zl", "Zp", "Cf")
_ODD = "".join(each for each in map(chr, range(0x80, 0x10000)) if unicodedata.category(each) in _ODD_SPACES)
# Unicode has no category for double quotation marks alone.
_CURLY = "“”„‟″«»"
_BLANK = f"[ \t{_ODD}]"

_LONGEST_PREFACE = 10_000
_BEGINS_AS_JSON = re.compile(r'[\s\[]*+[{"]|\s*+\[[\s\[]*+(?:[-\d]|true|false|null)')
_UNQUOTED = re.compile(f"\n(?!{_BLANK}*+>)")
_QUOTED = re.compile(f"^(?:{_BLANK}*+>)++", re.MULTILINE)
_TAG = r"(?:code|quote|pre|spoiler|noparse)"
_OPENING = re.compile(rf"(?:```|~~~)[`~]*+\w*+|`|\[{_TAG}(?:[= ][^\]\n]{{0,200}})?\]", re.IGNORECASE)
_CLOSING = re.compile(rf"`|~~~|\[/{_TAG}\]", re.IGNORECASE)
_STRAY = re.compile(f"[{_ODD}{_CURLY}]")
# A quote ends a string that curly quotes have reached only where JSON could go on after it.
_END = f'["{_CURLY}](?={_BLANK}*+(?:[:,\\]}}]|$))'
_PIECE = re.compile(
    rf'"(?:[^"\\\n]++|\\[^{_CURLY}\n])*+"(?={_BLANK}*+(?:[:,\]}}]|$))'
    rf'|["{_CURLY}](?P<text>(?:[^"{_CURLY}\\\n]++|\\.|(?!{_END})[{_CURLY}])*+)(?P<end>{_END})?'
    rf"|(?P<space>[{_ODD}]++)",
    re.MULTILINE,
)
_ESCAPE = re.compile(rf"(\\\\)|\\[{_CURLY}]")


def unwrapped(text: str) -> str:
    """Without a mail's `> `, a forum's `[code]` or fence, and the words around them.

    Lines keep their numbers.
    """
    if _BEGINS_AS_JSON.match(text):
        return text
    head = text[:_LONGEST_PREFACE].partition("{")[0]
    if quoted := _QUOTED.search(head):
        # What follows the last quoted line is the reply.
        after = _UNQUOTED.search(text, max(text.rfind("}"), quoted.end()))
        text = _rewritten(_QUOTED, lambda _: "", _from(text[: after and after.start()], quoted.start()))
        head = text[:_LONGEST_PREFACE].partition("{")[0]
    if openings := [found.end() for found in _OPENING.finditer(head)]:
        start = openings[-1] if "{" in text else openings[0]
        closing = _CLOSING.search(text, max(text.rfind("}"), start))
        text = _from(text[: closing and closing.start()], start)
    return text


def _rewritten(pattern: re.Pattern[str], change: Callable[[re.Match[str]], str], text: str) -> str:
    """As `pattern.sub`, which would hold every piece in memory at once."""
    result, place = io.StringIO(), 0
    for found in pattern.finditer(text):
        result.write(text[place : found.start()] + change(found))
        place = found.end()
    return result.getvalue() + text[place:]


def _from(text: str, start: int) -> str:
    return "\n" * text.count("\n", 0, start) + text[start:]


def straightened(text: str) -> str:
    """With plain spaces between the strings, and plain quotes around them."""
    if text.isascii() or not _STRAY.search(text):
        return text

    def mend(piece: re.Match[str]) -> str:
        if piece["space"]:
            return " "
        if piece["end"] is None:
            return piece[0]
        # A backslash before a curly quote is no JSON, so it can only have been an escaped plain one.
        return '"{}"'.format(_ESCAPE.sub(lambda found: found[1] or '\\"', piece["text"]))

    return _rewritten(_PIECE, mend, text)


def mark_in(text: str) -> str | None:
    """The name of a character that pasting may have put into a string: a space, a quote or a loose accent."""
    # An error's message spells an unseen character as an escape.
    text = re.sub(r"\\(?:x[0-9a-f]{2}|u[0-9a-f]{4})", lambda escape: chr(int(escape[0][2:], 16)), text)
    for categories in (_ODD_SPACES, ("Pi", "Pf"), ("Mn",)):
        for each in dict.fromkeys(text):
            if each != " " and unicodedata.category(each) in categories:
                code = f"U+{ord(each):04X}"
                # Unicode names its characters only in English.
                return quantity(
                    f"a {unicodedata.name(each).lower()} ({code})", phrase("the character {code}", code=code)
                )
    return None
