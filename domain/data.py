"""Reads the component files that ship inside the games' folders, once, at import."""

from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def packaged(package: str, name: str, shape: type[T]) -> T:
    return msgspec.json.decode(files(package).joinpath(name).read_bytes(), type=shape)
