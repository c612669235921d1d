from itertools import count

import pytest
from msgspec.structs import replace

from benchmarks import soak
from domain import registry
from domain.messages import Event
from replays.log.reader import read_log
from tests.helpers.tiny.game import Tiny


class Crashes(Tiny):
    def decide(self, state, seat, command):
        return super().decide(state, seat, command) if state.deck else [1 / 0]


class DeadEnd(Tiny):
    def legal(self, state, seat):
        return super().legal(state, seat) if state.deck else []


class Endless(Tiny):
    def decide(self, state, seat, command):
        return []


class LosesACard(Tiny):
    def census(self, state):
        return super().census(replace(state, played=state.played[1:]))


class Forgetful(Tiny):
    calls = count()

    def points(self, card, previous):
        return next(self.calls)


class Eclipsed(Event, frozen=True):
    pass


class HasAnEventThatNeverHappens(Tiny):
    events = (*Tiny.events, Eclipsed)


@pytest.fixture
def run(monkeypatch, tmp_path, capsys):
    def run(rules):
        monkeypatch.setattr(registry, "_RULESETS", [rules])
        status = soak.main(["--games", "2", "--jobs", "1", "--out", str(tmp_path)])
        return status, capsys.readouterr().out

    return run


def test_a_sound_game_passes_and_leaves_no_file(run, tmp_path):
    status, said = run(Tiny())
    assert (status, list(tmp_path.iterdir())) == (0, [])
    assert "tiny: 2 games, 26 records, 0 failed" in said


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (Crashes(), "The legal command was PlayCard"),
        (DeadEnd(), "has 0 legal commands"),
        (Endless(), "has not ended"),
        (LosesACard(), "Components lost: {'"),
        (Forgetful(), "FAILED"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_faulty_game_fails_the_soak_and_is_kept_as_a_log(run, tmp_path, rules, cause):
    status, said = run(rules)
    assert status == 1
    assert cause in said and "2 failed" in said
    tables = [read_log(path.read_bytes()).table() for path in sorted(tmp_path.iterdir())]
    assert [len(table.chairs) for table in tables] == [2, 3]


def test_a_part_of_a_game_that_never_came_up_fails_the_soak(run):
    status, said = run(HasAnEventThatNeverHappens())
    assert status == 1
    assert "0 failed" in said and "NEVER: eclipsed" in said


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("dartmoor", {"event", "species", "effect", "cave"}),
        ("renature", {"event", "plant", "buy-back", "joker"}),
        ("shamazantha", {"event", "majority"}),
    ],
)
def test_the_real_games_soak_in_other_processes_and_their_parts_are_all_expected(name, kinds, tmp_path):
    tally = soak.soak(name, games=4, seed=0, jobs=2, out=tmp_path)
    expected = soak.expected_parts(registry.find(name))
    assert (tally.games, tally.failures) == (4, [])
    assert {kind for kind, _ in expected} == kinds
    assert {part for part in tally.parts if part[0] != "event"} <= expected
