"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import TypeAlias

Row: TypeAlias = Sequence[str | float | bool | None]

# Where a spreadsheet may begin a cell: some split at semicolons or tabs, and then ignore our quotes.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@－＝＋＠])|^(?=[\t\r])""")
_SIGN = re.compile("[-=+@－＝＋＠\t\r]")
"""A quick test: text with none of these needs no closer look."""
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def as_csv(rows: Iterable[Row]) -> bytes:
    """Text that could be a formula gets an apostrophe. The byte order mark makes Excel read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def text_cell(text: str) -> str:
    return _FORMULA.sub("'", text) if _SIGN.search(text) else text


def _cell(value: str | float | bool | None) -> object:
    if isinstance(value, str):
        return text_cell(value)
    return str(value).lower() if isinstance(value, bool) else value


def time_cell(milliseconds: int | None) -> str | None:
    if milliseconds is None:
        return None
    return (_EPOCH + timedelta(milliseconds=milliseconds)).strftime("%Y-%m-%dT%H:%M:%SZ")


def cells_of(value: object, names: Iterable[str]) -> Row:
    return [getattr(value, name) for name in names]
