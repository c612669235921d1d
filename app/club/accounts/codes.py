"""Codes that people copy by hand: hexadecimal digits in groups of four."""

import re


def grouped(digits: str) -> str:
    return "-".join(digits[at : at + 4] for at in range(0, len(digits), 4))


def digits_of(typed: str) -> str:
    """The code's digits, without spaces or dashes. Letters that look like 0 or 1 are read as those."""
    return re.sub("[^0-9a-z]", "", typed.lower()).translate(str.maketrans("oil", "011"))
