from domain.shamazantha.ruleset import Shamazantha
from tests.domain.conformance import Conformance


class TestShamazantha(Conformance):
    rules = Shamazantha()
