"""Deflate, primed with phrases that most logs and analyses have. That matters most for a short game.

What is stored cannot be read without phrases.txt, so that file must never change.
"""

import zlib
from importlib.resources import files

_PHRASES = files(__package__).joinpath("phrases.txt").read_text("utf-8").encode()


def deflate(data: bytes) -> bytes:
    deflater = zlib.compressobj(9, zdict=_PHRASES)
    return deflater.compress(data) + deflater.flush()


def inflate(data: bytes) -> bytes:
    inflater = zlib.decompressobj(zdict=_PHRASES)
    whole = inflater.decompress(data)
    if not inflater.eof:
        raise zlib.error("it is cut off")
    return whole
