"""Checks players' text: any script is allowed, but no terminal controls or direction overrides."""

import re
import unicodedata

from app.platform.errors import Refused
from domain.phrases import phrase, phrase_in, plural

# Joiners and direction marks stay: Persian, Indic scripts and emoji need them.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"

LONGEST_NAME = 60
LONGEST_MESSAGE = 1000
LONGEST_NOTES = 10_000
LONGEST_ENTROPY = 200
"""Also the most for a seed and for a share."""
LONGEST_TITLE = 80

_FIELDS = {
    "name": phrase_in("a field", "name"),
    "name of a player": phrase_in("a field", "name of a player"),
    "device's name": phrase_in("a field", "device's name"),
    "title": phrase_in("a field", "title"),
    "message": phrase_in("a field", "message"),
    "note": phrase_in("a field", "note"),
    "reason": phrase_in("a field", "reason"),
    "seed": phrase_in("a field", "seed"),
    "share": phrase_in("a field", "share"),
    "entropy": phrase_in("a field", "entropy"),
}


def checked(text: str, what: str, longest: int, *, lines: bool = False, blank: bool = False) -> str:
    if len(text) > longest:
        detail = plural(
            "The {what} has {n} character, and the most is {n_most}.",
            "The {what} has {n} characters, and the most is {n_most}.",
            len(text),
            what=_FIELDS[what],
            n_most=longest,
        )
        raise Refused("invalid", "text_too_long", detail)
    if found := _CONTROL.search(re.sub("\r?\n|\t", " ", text) if lines else text):
        code = f"{ord(found[0]):04X}"
        detail = phrase("The {what} holds the control character U+{code}.", what=_FIELDS[what], code=code)
        raise Refused("invalid", "control_character", detail)
    if not blank and not any(map(_visible, text)):
        raise Refused("invalid", "text_empty", phrase("The {what} is empty.", what=_FIELDS[what]))
    return text


def _visible(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] not in "ZM" and category not in ("Cc", "Cf") and character not in _BLANK_LETTERS
