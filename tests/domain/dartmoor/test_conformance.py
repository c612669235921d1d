from domain.dartmoor.ruleset import Dartmoor
from tests.domain.conformance import Conformance


class TestDartmoor(Conformance):
    rules = Dartmoor()
