"""Whatever one thing a server changes in a sealed game, our clients notice it, or docs/trust.md names it."""

import re
from collections import Counter
from random import Random

import pytest

from rig.servers import ROOT
from tests.helpers.search.changes import sample
from tests.helpers.search.devices import Page, Program
from tests.helpers.search.lies import Search, field_of
from tests.helpers.search.proxy import Proxy

_SECTION = (
    (ROOT / "docs/trust.md").read_text().partition("## Fields that are believed")[2].partition("\n## ")[0]
)
NAMED = set(re.findall("`(.+?)`", _SECTION))
CHECKED_OF_A_SEAT = ("seat", "kind", "key", "commitment", "revealed")


def is_named(lie):
    """By its name, or by the words for a seat, a long poll and an earlier reply."""
    field = field_of(lie)
    kind, _, name = field.partition(".")
    if kind == "seats":
        return name not in CHECKED_OF_A_SEAT and (bool(name) or (lie.how, len(lie.path)) != ("dropped", 2))
    if field == "seat":
        return lie.value is None
    if field == "receipt":
        return (lie.how, lie.path) == ("dropped", ("receipt",))
    if field == "links":
        is_repeated = lie.path == ("links",) and lie.how in ("altered", "of another version")
        return is_repeated or (lie.how, lie.path) == ("dropped", ("links", 0, "opening"))
    return field in NAMED or kind == "news" or (field, lie.how) == ("all", "of another version")


@pytest.fixture(scope="module")
def cases(server):
    """For each client, every lie to a game's creator and to its joiner."""
    with Proxy(server.url) as proxy:
        found = {}
        for device in (Program, Page):
            searches = [Search(proxy, device, seat) for seat in (0, 1)]
            found[device] = [(search, lie) for search in searches for lie in search.lies]
            Random(0).shuffle(found[device])
        yield found


@pytest.mark.parametrize("device", [Program, Page])
def test_each_lie_is_noticed_before_anything_is_signed_or_is_named(cases, device):
    turns, counts, faults = Counter(), Counter(), []

    def turn(case):
        """Each field in turn, or the chain's many values would crowd out the rest."""
        lie = case[1]
        turns[kind := (field_of(lie), lie.how)] += 1
        return turns[kind] * (4 if is_named(lie) else 1), lie.how != "altered"

    for search, lie in sample(sorted(cases[device], key=turn), 70):
        counts[outcome := search.outcome(lie)] += 1
        allowed = ("warned", "refused", "harmless", "untold", *["believed"] * is_named(lie))
        if outcome not in allowed:
            faults.append(f"{field_of(lie)}: {outcome}, in seat {search.seat}: {lie[:3]}")
    print(f"{device.__name__}, {counts.total()} of {len(cases[device])} lies: {dict(counts)}")
    assert not faults, "\n".join(sorted(faults))
    assert counts["warned"] > counts["untold"]


@pytest.mark.parametrize("field", sorted(NAMED))
def test_a_field_that_is_named_is_one_that_a_client_believes(cases, field):
    lies = [case for each in cases.values() for case in each if field_of(case[1]) == field]
    lies.sort(key=lambda case: (len(case[1].path), -case[1].message.posts))
    assert any(search.outcome(lie) == "believed" for search, lie in lies)


@pytest.mark.parametrize("device", [Program, Page])
def test_a_player_is_warned_if_their_game_is_called_an_import(cases, device):
    told = [
        search.outcome(lie)
        for search, lie in cases[device]
        if (lie.path, lie.how) == (("imported",), "altered")
        and search.honest.messages[lie.message]["seat"] is not None
    ]
    assert set(told) == {"warned"}
