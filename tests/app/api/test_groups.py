"""The groups of `/docs`."""

from app.api.description import description
from app.api.groups import ESSENTIAL_OPERATIONS


def test_a_dozen_essentials_come_first_and_each_operation_keeps_its_own_group():
    described = description()
    tags = {
        each["operationId"]: each["tags"] for path in described["paths"].values() for each in path.values()
    }
    first, *rest = [tag["name"] for tag in described["tags"]]
    assert {name for name, its in tags.items() if its[1:] == [first]} == set(ESSENTIAL_OPERATIONS)
    assert len(ESSENTIAL_OPERATIONS) == 12
    assert {its[0] for its in tags.values()} == set(rest)
