"""A picture as gzip, with every part that depends on a player's name left uncompressed.

A picture shows a hand beside names that opponents choose. Compressed together, it would be shorter when a
name matched a card, which someone who sees only sizes on the network could use (the BREACH attack).
"""

import re
import struct
import zlib
from itertools import groupby, zip_longest

_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_ID_PREFIX = re.compile(r'id="(p[0-9a-f]+-)')
_NOT_UTF8 = b"\xff"


def gzipped(picture: str, nameless: str) -> bytes:
    """`nameless` is the same picture drawn with fixed names. Only the tags that both share are compressed."""
    if (own := _ID_PREFIX.search(picture)) and (other := _ID_PREFIX.search(nameless)):
        nameless = nameless.replace(other[1], own[1])
    tags, others = re.split("(?=<)", picture), re.split("(?=<)", nameless)
    pairs = zip_longest(tags, others[: len(tags)])
    packer, blocks = zlib.compressobj(wbits=-15), []
    for shared, run in groupby(pairs, key=lambda pair: pair[0] == pair[1]):
        data = "".join(tag for tag, _ in run).encode()
        # In place of a name the packer gets filler, which keeps its distances right and matches nothing.
        block = _flushed(packer, data if shared else _NOT_UTF8 * len(data))
        blocks.append(block if shared else _flushed(zlib.compressobj(0, wbits=-15), data))
    whole = picture.encode()
    return b"".join([_HEADER, *blocks, packer.flush(), struct.pack("<II", zlib.crc32(whole), len(whole))])


def _flushed(packer: "zlib._Compress", data: bytes) -> bytes:
    return packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH)
