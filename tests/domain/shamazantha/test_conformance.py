from domain.shamazantha.ruleset import Shamazantha
from tests.helpers.domain.conformance import Conformance


class TestShamazantha(Conformance):
    rules = Shamazantha()
