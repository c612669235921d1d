"""A board picture as a PNG, for the sites and mail readers that do not show SVG."""

import os
import sys
import time
from functools import lru_cache

import fontpkg
import resvg_py

_SANS, _MONO = "Arimo", "Roboto Mono"
"""Both are installed with Turnbook, and have Cyrillic. Arimo has Arial's widths, which layouts count on."""


@lru_cache(maxsize=16)
def as_png(svg: str, largest: int = 2400) -> bytes:
    """Scaled down to fit a square of `largest` pixels.

    The machine's own fonts are needed only for scripts that ours lack, such as Chinese.
    """
    size = svg.partition('viewBox="')[2].partition('"')[0].split()[2:]
    zoom = min(1.25, largest / max(map(float, size), default=largest))
    return resvg_py.svg_to_bytes(
        svg,
        zoom=zoom,
        background="#131816",
        font_files=[str(fontpkg.path(family)) for family in (_SANS, _MONO)],
        font_family=_SANS,
        sans_serif_family=_SANS,
        serif_family=_SANS,
        monospace_family=_MONO,
    )


if __name__ == "__main__":
    # For `apart.py`: a line with the processor time that it took, and then the PNG.
    os.nice(10)
    png = as_png(sys.stdin.buffer.read().decode())
    sys.stdout.buffer.write(b"%f\n%b" % (time.process_time(), png))
