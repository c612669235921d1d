"""The story, the explanation, the reasons and the changes."""

from itertools import groupby

import pytest

from domain.messages import EVERYTHING, SPECTATOR, type_name
from domain.shuffle import Shuffle
from domain.table import messages as m
from domain.table.setup import Settings
from domain.table.view import redact
from replays.log.changes import Change, changes
from replays.log.reader import read_log
from replays.telling.explain import explain
from replays.telling.story import moment, only, story
from replays.telling.why import why
from tests.helpers.replays.logs import GAMES, NAMES, Match, finished
from tests.helpers.tiny.game import PlayCard, Tiny

every_game = pytest.mark.parametrize("game", GAMES)


def tiny_story(match, viewer, **options):
    told = story(match.running(), viewer, people=NAMES, table=match.table, **options)
    return [sentence.text for passage in told for sentence in passage.sentences]


@every_game
def test_the_whole_story_tells_every_event(game):
    log = read_log(finished(game).export())
    told = story(log)
    assert [(p.version, p.time, p.actor) for p in told] == [(r.version, r.time, r.actor) for r in log.records]
    for passage, record in zip(told, log.records, strict=True):
        events = finished(game).table.rules.tidied(record.events)
        assert sorted(map(repr, events)) == sorted(map(repr, record.events))
        # One sentence tells a run of alike events.
        runs = groupby((type_name(event), getattr(event, "seat", None)) for event in events)
        sentences = groupby((sentence.event, sentence.seat) for sentence in passage.sentences)
        assert [kind for kind, _ in sentences] == [kind for kind, _ in runs]
    assert all(name in told[-1].sentences[-1].text for name in NAMES)
    assert story(log, first=3, last=5) == told[2:5]


def test_a_running_story_tells_a_drawn_card_only_to_its_seat():
    match = Match(Tiny()).play(1)
    drawn = match.records[2].events[1].card
    assert tiny_story(match, 0, first=3)[1] == f"Ada draws the {drawn}."
    assert tiny_story(match, 1, first=3)[1] == tiny_story(match, SPECTATOR, first=3)[1] == "Ada draws a card."


def test_the_story_marks_moves_that_were_undone():
    match = Match().play(3).take_back().play(1)
    assert [passage.version for passage in story(match.running()) if passage.undone] == [5]


def test_a_join_is_told_of_the_seat_that_random_seating_gave_the_player():
    matches = (Match(seed=str(seed), settings=Settings(random_seating=True)) for seed in range(20))
    swapped = next(match for match in matches if match.table.seating == (1, 0))
    assert story(swapped.running())[1].actor.seat == 0


def test_a_seats_story_has_what_it_did_and_what_happened_to_it():
    match = Match(Tiny()).play(2)
    told = story(match.running(), table=match.table)
    assert [(p.version, [s.event for s in p.sentences]) for p in only(told, 0)] == [
        (2, ["card_drawn", "card_drawn"]),
        (3, ["card_played", "card_drawn"]),
    ]
    assert [passage.version for passage in only(told, 1, ["card_played"])] == [4]


def test_times_are_told_in_utc_and_never_fail():
    assert moment(1_800_000_000_999) == "2027-01-15 08:00:00"
    assert moment(2**53) == f"{2**53} ms"


@every_game
def test_the_lines_add_up_to_the_result_and_each_piece_has_its_version(game):
    table = finished(game).table
    found = explain(table, EVERYTHING)
    assert found.totals == table.result.scores
    assert [sum(line.points for line in seat.lines) for seat in found.seats] == list(found.totals)
    pieces = [piece for seat in found.seats for line in seat.lines for piece in line.pieces]
    assert pieces
    assert all(piece.version and 2 <= piece.version <= table.version for piece in pieces)


def test_a_piece_is_traced_to_the_move_that_stands_and_a_ruling_to_its_own_version():
    match = Match(Tiny()).play(1).take_back()
    assert explain(match.table, 0).seats[0].lines == ()
    played = match.send(0, match.records[2].command).table.version
    match.rule(m.AdjustScore(0, -2, "Too slow."))
    lines = explain(match.table, 1).seats[0].lines
    assert [(line.source, line.versions) for line in lines] == [
        ("card", (played,)),
        ("ruling", (played + 2,)),
    ]


@every_game
def test_an_explanation_names_no_piece_that_the_viewer_has_not_been_told_of(game):
    match = Match(game).play(len(finished(game).records) - 6)
    rules, found = match.table.rules, explain(match.table, 0)
    for seed in range(3):
        guessed = rules.guess(rules.view(match.table.game, 0), Shuffle(seed))
        assert list(found.totals) == rules.totals(guessed, 0)
    told = str([redact(match.table, record.events, 0) for record in match.records])
    pieces = [piece.id for seat in found.seats for line in seat.lines for piece in line.pieces]
    assert all(piece.removeprefix("card:") in told for piece in pieces if piece.startswith("card:"))


def test_before_the_deal_there_is_nothing_to_explain():
    assert explain(Match(join=False).table, 0).seats == ()


@every_game
def test_every_recorded_move_was_legal_for_its_seat_and_not_for_the_other(game):
    log = finished(game).running()
    for table, record in list(zip(log.tables(), log.records[1:], strict=False))[1:]:
        assert why(table, record.actor.seat, record.command).legal
        assert why(table, 1 - record.actor.seat, record.command).code == "not_your_turn"


def test_a_refusal_names_its_rule():
    table = Match(Tiny()).table
    answer = why(table, 0, PlayCard(99))
    assert (answer.legal, answer.code, answer.ruling) == (False, "not_in_hand", "T1")
    assert why(table, 1, m.Resign()).legal
    assert why(table, 1, m.VoidGame("I lost.")).code == "not_allowed"
    assert why(table, 7, m.Resign()).code == "not_seated"


def test_changes_name_each_value_by_its_path():
    before = {"seat": 0, "hand": [1, 2, 3], "pile": [], "by_seat": [{"n": 1}, {"n": 2}], "gone": 1, "flag": 1}
    after = {
        "seat": 1,
        "hand": [1, 3],
        "pile": [2],
        "by_seat": [{"n": 1}, {"n": 1}],
        "flag": True,
        "new": None,
    }
    assert changes(before, before) == []
    assert changes(before, after) == [
        Change("seat", "changed", 0, 1),
        Change("hand.1", "removed", before=2),
        Change("pile.0", "added", after=2),
        Change("by_seat.1.n", "changed", 2, 1),
        Change("gone", "removed", before=1),
        Change("flag", "changed", 1, True),
        Change("new", "added"),
    ]
