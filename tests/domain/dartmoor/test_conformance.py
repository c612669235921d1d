from domain.dartmoor.ruleset import Dartmoor
from tests.helpers.domain.conformance import Conformance


class TestDartmoor(Conformance):
    rules = Dartmoor()
