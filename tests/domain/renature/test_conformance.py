from domain.renature.ruleset import Renature
from tests.helpers.domain.conformance import Conformance


class TestRenature(Conformance):
    rules = Renature()


class TestRenatureOnABoardOfItsOwn(Conformance):
    """Open water, areas that touch, and tokens of one size whose fronts differ."""

    rules = Renature().configured(
        {
            "board": {
                "rows": ["*..AA..*", "...BB...", ".C....D.", ".C.*..D.", "........"],
                "cloud_spaces": [{"row": 0, "col": 3, "clouds": 6}, {"row": 2, "col": 1, "clouds": 1}],
                "tokens": [{"large": 2, "small": back % 3, "back": back} for back in range(7)],
            }
        }
    )
