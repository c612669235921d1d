"""The languages that players read: a folder of gettext catalogues for each. See docs/languages.md."""

from functools import cache

from languages.folders import codes
from languages.language import Language

__all__ = ["ENGLISH", "Language", "codes", "find"]

ENGLISH = Language("en")


def find(code: str | None) -> Language:
    """English for a code that has no folder, or no longer has one."""
    return _translated(code) if code and code != "en" and code in codes() else ENGLISH


@cache
def _translated(code: str) -> Language:
    from languages.translated import Translated  # English need not wait for Babel.

    return Translated(code)
