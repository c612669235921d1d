"""A board picture as a PNG, for the sites and mail readers that do not show SVG."""

from functools import lru_cache

import resvg_py

_LARGEST = 2400
"""A picture is scaled down to fit a square of this many pixels."""


@lru_cache(maxsize=16)
def as_png(svg: str) -> bytes:
    """The words are set in the machine's own fonts."""
    size = svg.partition('viewBox="')[2].partition('"')[0].split()[2:]
    zoom = min(1.25, _LARGEST / max(map(float, size), default=_LARGEST))
    return resvg_py.svg_to_bytes(svg, zoom=zoom, background="#131816", sans_serif_family="DejaVu Sans")
