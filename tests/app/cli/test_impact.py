"""`turnbook verify --rules-version`, with versions of Tiny that each change one thing."""

import json
import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

from app.cli import cores, main
from domain import registry
from domain.table import messages as m
from domain.table.setup import Setup
from tests.helpers.replays.logs import Match, finished, short
from tests.helpers.tiny.game import CardDrawn, Tiny, TinyV2
from turnbook.game import RuleBroken, ScoreLine, replace


class Rescored(Tiny):
    rules_version = 3

    def score(self, state, viewer):
        first, *rest = super().score(state, viewer)
        return [[*first, ScoreLine(100, "head_start", "A head start", "")], *rest]


class Stricter(Tiny):
    rules_version = 4

    def decide(self, state, seat, command):
        if command.card == 7:
            raise RuleBroken("no_sevens", "A seven cannot be played.")
        return super().decide(state, seat, command)


class Renamed(Tiny):
    """Other events, and the same points."""

    rules_version = 5

    def decide(self, state, seat, command):
        played, *rest = super().decide(state, seat, command)
        return [replace(played, points=-played.points), *rest]

    def score(self, state, viewer):
        return [[replace(each, points=-each.points) for each in own] for own in super().score(state, viewer)]


class Longer(Tiny):
    rules_version = 6

    def to_act(self, state):
        return len(state.played) % len(state.hands)


class Shorter(Tiny):
    rules_version = 7

    def to_act(self, state):
        return super().to_act(state) if len(state.played) < 4 else None


class Buggy(Tiny):
    rules_version = 8

    def evolve(self, state, event):
        return 1 / 0 if isinstance(event, CardDrawn) and state.played else super().evolve(state, event)


class Alike(Tiny):
    rules_version = 9


ALL = [Tiny, TinyV2, Rescored, Stricter, Renamed, Longer, Shorter, Buggy, Alike]
SEEDS = [f"{number:02}" * 32 for number in range(6)]


@pytest.fixture(autouse=True)
def logs(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "_RULESETS", [*registry.versions(), *(kind() for kind in ALL)])
    monkeypatch.setattr(cores, "usable_cores", lambda: 1)  # Only this process knows Tiny.
    monkeypatch.chdir(tmp_path)
    Path("logs").mkdir()
    matches = {}
    for number, seed in enumerate(SEEDS):
        matches[f"g{number}"] = match = Match(Tiny(), seed, f"g{number}").play(2).take_back().play()
        Path(f"logs/g{number}.jsonl").write_bytes(match.export(names=('Ada\n"""', "Bo")))
    return matches


def verify(*arguments, status=0):
    result = CliRunner().invoke(main, ["verify", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def report(version, *arguments, source="logs", status=0):
    lines = verify(source, "--rules-version", version, "--json", *arguments, status=status).stdout
    return {Path(line["file"]).stem: line for line in map(json.loads, lines.splitlines())}


@pytest.mark.parametrize(
    ("version", "impact", "cause"),
    [
        (2, "result_changes", "card_played differs in points"),
        (3, "result_changes", "the points for head_start change"),
        (4, "cannot_continue", "play_card is refused as no_sevens"),
        (5, "events_change", "card_played differs in points"),
        (6, "cannot_continue", "nothing comes in place of game_ended"),
        (7, "cannot_continue", "game_ended comes in place of nothing"),
        (8, "cannot_continue", "the rules raise ZeroDivisionError"),
    ],
)
def test_an_honest_game_stays_sound_and_is_told_its_impact(version, impact, cause):
    found = report(version, "--ruleset", "tiny").values()
    assert {(line["sound"], line["impact"], line["first_difference"]["cause"]) for line in found} == {
        (True, impact, cause)
    }
    assert f"1. In 6 games of tiny, {cause}." in verify("logs", "--rules-version", version).stdout


def test_the_new_result_is_that_of_the_same_game_played_under_the_new_rules(logs):
    for game, line in report(2).items():
        old = logs[game].table.result
        new = Match(TinyV2(), logs[game].chain.seed).play(2).take_back().play().table.result
        for told, result in ((line["old_result"], old), (line["new_result"], new)):
            assert told == {"scores": list(result.scores), "winners": list(result.winners), "over": True}
        assert line["winners_change"] == (old.winners != new.winners)
    assert {line["winners_change"] for line in report(3).values()} == {True, False}


def test_other_rulesets_and_unsound_logs_are_skipped():
    Path("logs/other.jsonl").write_bytes(short().export())
    found = report(9)
    assert found.pop("other")["skipped_because"] == "There is no version 9 of shamazantha."
    assert {line["impact"] for line in [*found.values(), *report(1).values()]} == {"same"}
    assert report(1, "--ruleset", "tiny")["other"]["impact"] == "skipped"
    log = Path("logs/g0.jsonl")
    log.write_bytes(log.read_bytes().replace(b'"time":1800000180000', b'"time":1800000180001'))
    assert (report(2, status=1)["g0"]["sound"], report(2, status=1)["g0"]["impact"]) == (False, "skipped")
    log.write_text("nothing")
    assert report(2, status=2)["g0"]["impact"] == "skipped"


def test_a_group_shows_its_shortest_example():
    first = min((line["first_difference"]["version"], game) for game, line in report(4).items())
    said = verify("logs", "--rules-version", 4).stdout
    assert f"Shortest: logs/{first[1]}.jsonl, version {first[0]}. " in said
    assert 'move "play card 7" is refused: A seven cannot be played.' in said


def test_a_running_game_is_compared_by_its_scores_so_far():
    Path("running.jsonl").write_bytes(Match(Tiny()).play(3).export())
    line = report(3, source="running.jsonl")["running"]
    assert line["new_result"]["scores"][0] == line["old_result"]["scores"][0] + 100
    assert (line["impact"], line["new_result"]["over"]) == ("result_changes", False)


@pytest.mark.parametrize("version", [2, 3, 4, 5, 6, 7])
def test_the_written_case_passes_under_the_new_rules_and_fails_under_the_old(version, monkeypatch):
    verify("logs", "--rules-version", version, "--write-tests", "test_it.py")
    [case] = [each for name, each in runpy.run_path("test_it.py").items() if name.startswith("test_")]
    case()
    monkeypatch.setattr(registry, "find", lambda *_: Tiny())
    with pytest.raises((AssertionError, pytest.fail.Exception)):
        case()


def test_a_case_keeps_a_fixed_deal_and_leaves_out_the_table_s_commands():
    match = Match(Tiny(), setup=Setup(deal={"cards": tuple(range(1, 13))})).play(3).send(1, m.Resign())
    Path("fixed.jsonl").write_bytes(match.export())
    verify("fixed.jsonl", "--rules-version", 3, "--write-tests", "test_it.py")
    assert f"game.scores == {[match.table.result.scores[0] + 100, match.table.result.scores[1]]}" in (
        Path("test_it.py").read_text()
    )


def test_renature_s_second_version_reports_on_a_game_of_its_first():
    Path("old.jsonl").write_bytes(Match(registry.find("renature", 1)).play().export())
    Path("new.jsonl").write_bytes(finished("renature").export())
    assert report(2, source="old.jsonl")["old"]["impact"] in ("same", "events_change")
    assert report(2, source="new.jsonl")["new"]["impact"] == "same"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--rules-version 99", "no version 99"),
        ("--rules-version 3 --ruleset dartmoor", "no version 3 of dartmoor"),
        ("--write-tests test_it.py", "go with --rules-version"),
        ("--rules-version 2 --write-tests logs/g0.jsonl", "never replaces"),
        ("--rules-version 2 --write-tests no/test_it.py", "no folder"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused_at_once(arguments, words):
    assert words in verify("logs", *arguments.split(), status=2).stderr
