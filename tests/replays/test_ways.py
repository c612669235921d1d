"""Following a piece from the shuffle to where it lies."""

from collections import Counter
from functools import cache

import pytest

from domain.messages import EVERYTHING, SPECTATOR, RuleBroken
from domain.renature.components import domino_name
from domain.table.messages import Rewind
from domain.table.view import redact
from replays.log.reader import read_log
from replays.telling.ways import ways, ways_of
from tests.helpers.replays.logs import RECORDED, Match
from tests.helpers.tiny.game import Tiny

NAMES = ["Ada", "Bo", "Cy"]


@cache
def recorded(game):
    return read_log((RECORDED / f"{game}.jsonl").read_bytes()).table()


def lying(table, words, viewer=EVERYTHING):
    return [way for way in ways(table, viewer, NAMES) if words in way.stops[-1].place]


def test_every_card_ends_where_the_game_has_it():
    table = recorded("dartmoor-3")
    state = table.game
    zones = {
        "in the clearing": state.clearing,
        "discard pile": state.discard_pile,
        "set aside": state.removed,
        "of the deck": [card for card in state.deck[state.top :] if card != "winter"],
    }
    for seat, name in enumerate(NAMES):
        zones[f"in {name}'s hand"] = state.hands[seat].cards
        zones[f"in {name}'s cave"] = state.cave_cards[seat]
        zones[f"in {name}'s forest"] = [host.card for host in state.forests[seat].hosts]
        zones[f"slot of {name}'s"] = [it.card for host in state.forests[seat].hosts for it in host.dwellers]
    for words, cards in zones.items():
        assert {way.id for way in lying(table, words)} == {f"card:{card}" for card in cards}, words


def test_every_domino_and_plant_ends_where_the_game_has_it():
    table = recorded("renature-v2-3")
    state = table.game
    laid = {way.id for way in lying(table, "lies on (")}
    assert laid == {each.piece for each in state.laid}
    assert {way.name for way in lying(table, "discards")} == set(map(domino_name, state.discarded))
    assert {way.id for way in lying(table, "stands in")} == {it.piece for area in state.plants for it in area}


def test_every_parcel_ends_where_the_game_has_it():
    table = recorded("shamazantha-3")
    called = {each["number"]: each["name"] for each in table.rules.components()["varieties"]}
    for seat, name in enumerate(NAMES):
        for words, held in ((f"{name} keeps", table.game.kept), (f"{name}'s dis", table.game.disintegrated)):
            assert Counter(way.name for way in lying(table, words)) == Counter(map(called.get, held[seat]))


@pytest.mark.parametrize("viewer", [0, SPECTATOR])
def test_a_viewer_follows_a_card_only_through_events_that_showed_it(viewer):
    table = recorded("dartmoor-3")
    seen = {step.version: str(redact(table, step.events, viewer)) for step in table.steps()}
    found = ways(table, viewer, NAMES)
    assert found
    assert all(way.id.partition(":")[2] in seen[stop.version] for way in found for stop in way.stops)


@pytest.mark.parametrize("game", ["dartmoor", "renature", "shamazantha", Tiny()])
@pytest.mark.parametrize("viewer", [EVERYTHING, 1])
def test_after_a_rewind_every_piece_lies_where_it_did(game, viewer):
    def places(table):
        found = {way.id: way.stops[-1].place for way in ways(table, viewer, NAMES[:2])}
        return {piece: place for piece, place in found.items() if place != "It is out of sight."}

    match = Match(game).play(1)
    before = match.table
    after = match.play(3).rule(Rewind(before.version, "A slip.")).table
    assert places(after) == places(before)


def test_a_takeback_returns_a_piece():
    match = Match("shamazantha").play(2).take_back()
    back = [way for way in ways(match.table, 1, NAMES[:2]) if way.stops[-1].version == match.table.version]
    assert back
    for way in back:
        laid, taken, returned = way.stops
        assert (taken.undone, returned.undone, returned.place) == (True, False, laid.place)
        assert "back" in returned.happened


@pytest.mark.parametrize(
    ("game", "typed", "count"),
    [
        ("dartmoor-3", "rhos pasture", 3),
        ("dartmoor-3", "d042", 1),
        ("dartmoor-3", "Roe Deer", 5),
        ("renature-3", "Owl frog", 1),
        ("renature-3", "owl", 10),
        ("shamazantha-3", " monts ", 6),
        ("shamazantha-3", "parcel:9", 1),
    ],
)
def test_a_name_finds_each_copy_and_an_id_just_one(game, typed, count):
    assert len(ways_of(recorded(game), EVERYTHING, NAMES, typed)) == count


@pytest.mark.parametrize(("typed", "hint"), [("Zoulnde", "Did you mean Zoulande"), ("", "a name such as")])
def test_an_unknown_name_gets_a_hint(typed, hint):
    with pytest.raises(RuleBroken, match=hint):
        ways_of(recorded("shamazantha-3"), EVERYTHING, NAMES, typed)


def test_a_game_that_says_nothing_of_places_is_followed_by_its_events():
    match = Match(Tiny()).play(1)
    [way] = ways_of(match.table, EVERYTHING, NAMES[:2], str(match.records[2].command.card))
    assert [stop.version for stop in way.stops] == [2, 2, 3]
