"""Tables as CSV or Parquet files. Any process can `encode` a game's rows, and one process writes them."""

import csv
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from app.platform.sheets import text_cell, time_cell
from replays.tables.schema import SCHEMA, Kind, Rows

_ROW_GROUP = 10_000
_YEAR_10000 = 253_402_300_800_000


def _in_range(time: int | None) -> int | None:
    return time if time is not None and 0 <= time < _YEAR_10000 else None


@lru_cache(4096)
def _text(text: str | None) -> str | None:
    return text and text_cell(text)


@lru_cache(64)
def _second(second: int) -> str | None:
    return time_cell(_in_range(second * 1000))


_CSV_CELLS: dict[Kind, Callable[[Any], object]] = {
    "text": _text,
    "boolean": {True: "true", False: "false"}.get,
    "time": lambda time: None if time is None else _second(time // 1000),
}


def _columns(name: str, rows: Rows, cells: dict[Kind, Callable[[Any], object]]) -> list[Any]:
    pairs = zip(SCHEMA[name].values(), zip(*rows, strict=True), strict=False)
    return [list(map(cells[kind], column)) if kind in cells else column for kind, column in pairs]


class Csv:
    suffix = "csv"

    @staticmethod
    def encode(name: str, rows: Rows) -> bytes:
        text = io.StringIO()
        csv.writer(text).writerows(zip(*_columns(name, rows, _CSV_CELLS), strict=True))
        return text.getvalue().encode()

    @staticmethod
    @contextmanager
    def writing(name: str, path: Path) -> Iterator[Callable[[Any], object]]:
        with path.open("wb") as file:
            file.write(",".join(SCHEMA[name]).encode() + b"\r\n")
            yield file.write


class Parquet:
    suffix = "parquet"

    @staticmethod
    def encode(name: str, rows: Rows) -> list[Any]:
        return _columns(name, rows, {"time": _in_range})

    @staticmethod
    @contextmanager
    def writing(name: str, path: Path) -> Iterator[Callable[[Any], object]]:
        import pyarrow as pa
        from pyarrow.parquet import ParquetWriter

        types = {"integer": pa.int64(), "boolean": pa.bool_(), "time": pa.timestamp("ms", "UTC")}
        schema = pa.schema((column, types.get(kind, pa.string())) for column, kind in SCHEMA[name].items())
        held: list[list[Any]] = [[] for _ in schema]

        def flush() -> None:
            file.write_batch(pa.record_batch(held, schema=schema))
            for column in held:
                column.clear()

        def write(columns: list[Any]) -> None:
            for column, values in zip(held, columns, strict=False):
                column.extend(values)
            if len(held[0]) >= _ROW_GROUP:
                flush()

        with ParquetWriter(path, schema, compression="zstd") as file:
            yield write
            flush()
