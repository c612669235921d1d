"""Boards for property tests."""

from hypothesis import strategies as st

from domain.renature.board import LONGEST_SIDE
from tests.helpers.domain.renature.valley import board


@st.composite
def boards(draw):
    """Rectangles of land dropped on open water, each later one on top of the earlier."""
    height, width = draw(st.integers(1, LONGEST_SIDE)), draw(st.integers(2, LONGEST_SIDE))
    spaces = st.tuples(st.integers(0, height - 1), st.integers(0, width - 1))
    marks = {}
    for letter, (top, left) in zip("AZBQMC", draw(st.lists(spaces, min_size=1, max_size=6)), strict=False):
        down, across = draw(st.integers(1, 4)), draw(st.integers(1, 4))
        marks |= {(top + r, left + c): letter for r in range(down) for c in range(across)}
    marks |= dict.fromkeys(draw(st.lists(spaces, min_size=1, max_size=8)), "*")
    rows = ["".join(marks.get((r, c), ".") for c in range(width)) for r in range(height)]
    land = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark.isalpha()]
    cloudy = [
        {"row": r, "col": c, "clouds": draw(st.integers(1, 6))} for r, c in land[:: 1 + len(land) // 20]
    ]
    return board(*rows, cloud_spaces=cloudy)
