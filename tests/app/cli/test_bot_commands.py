"""`turnbook arena` and `turnbook analyse`."""

import json

import pytest
from click.testing import CliRunner

from app.cli import main
from domain import registry
from domain.table import messages as m
from languages import ENGLISH
from replays.analysis.review import analyse
from replays.arena import matches, selfplay
from tests.helpers.replays.logs import Match, short

RULES = registry.find("shamazantha")


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words])


def match(bots, games, *more):
    done = run("arena", "shamazantha", "--bots", bots, "--games", games, "--json", *more)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


@pytest.fixture
def saved(tmp_path):
    def save(export):
        (tmp_path / "game.jsonl").write_bytes(export)
        return tmp_path / "game.jsonl"

    return save


def test_a_match_gives_shares_intervals_and_times_by_bot():
    result = match("greedy,random", 20, "--jobs", 1)
    assert result["win_share"] == {"greedy": 1, "random": 0}
    assert result["interval_95"] == {"greedy": [0.8389, 1], "random": [0, 0.1611]}
    assert result["cpu_seconds_longest"]["greedy"] >= result["cpu_seconds_a_decision"]["greedy"] > 0


def test_a_match_depends_on_its_seed_and_not_on_the_cores():
    one, every = match("greedy,random", 8, "--jobs", 1), match("greedy,random", 8)
    assert one["mean_score"] == every["mean_score"] != match("greedy,random", 8, "--seed", 1)["mean_score"]


def test_a_bot_named_twice_adds_up_its_seats():
    assert match("random,greedy,random,greedy", 8, "--jobs", 1)["win_share"] == {"random": 0, "greedy": 1}
    assert match("random,random", 4, "--jobs", 1)["win_share"] == {"random": 1}


def test_each_deal_is_played_with_every_bot_in_every_seat(monkeypatch):
    openings = []

    def first_legal(bot, rules, view, seat, legal, seed):
        if view.round == 1 and view.phase == "cut":
            openings.append((bot, view.disc))
        return legal[0]

    monkeypatch.setattr(matches, "choose", first_legal)
    games = [matches.play(RULES, "abc", 0, number) for number in range(6)]
    assert "".join(bot for bot, _ in openings) == "abcabc"
    assert len({disc for _, disc in openings}) == 2
    # All play alike here, so each entry gets each seat's score once.
    assert len({sum(game[entry].score for game in games) for entry in range(3)}) == 1


def test_a_shared_win_is_split():
    shared = [matches.Showing(0.5, 9, 1, 0, 0)] * 2
    won = [matches.Showing(1, 9, 1, 0, 0), matches.Showing(0, 1, 1, 0, 0)]
    assert matches.standings("any", "ab", 0, [shared, won]).win_share == {"a": 0.75, "b": 0.25}


def test_a_match_as_text_warns_of_an_uneven_rotation():
    text = run("arena", "shamazantha", "--bots", "greedy,random", "--games", 3, "--jobs", 1).stdout
    assert "100.0%   43.9% to 100.0%" in text
    assert "multiple of 2 games" in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chess"], "no ruleset 'chess'"),
        (["renature", "--bots", "greedy,clever"], "no bot 'clever'"),
        (["renature", "--bots", "greedy"], "takes 2 to 4 players, not 1"),
        (["renature", "--games", "0"], "--games"),
        (["renature", "--jobs", "0"], "--jobs"),
    ],
)
def test_a_match_that_cannot_be_played_says_why(words, cause):
    done = run("arena", *words)
    assert (done.exit_code, cause in done.stderr) == (2, True)


def test_analyse_prints_the_review_as_text_or_json(saved):
    path, analysis = saved(short().export()), analyse(short().running())
    assert json.loads(run("analyse", path, "--json").stdout) == json.loads(ENGLISH.encode(analysis))
    text = run("analyse", path).stdout
    assert "Won by Zoë 🦊, as the others were out of the game." in text
    assert f"better: {analysis.seats[0].costliest_decisions[0].better.text}" in text
    assert analysis.note in text


def test_analyse_says_when_a_game_never_started(saved):
    path = saved(Match(join=False).send(m.HOST, m.Cancel()).export())
    assert "never started" in run("analyse", path).stdout


def test_reproducing_passes_a_bots_own_moves(saved):
    path = saved(selfplay.selfplay(RULES, ["greedy", "random"], 0)[0].export())
    one, every = run("analyse", path, "--reproduce", 2), run("analyse", path, "--reproduce", "all", "--json")
    assert (one.exit_code, "Version 2 is greedy's own move: Cut" in one.stdout) == (0, True)
    assert (every.exit_code, json.loads(every.stdout)["same"]) == (0, True)


def test_reproducing_catches_moves_made_in_a_bots_name(saved, monkeypatch):
    monkeypatch.setattr(selfplay, "choose", lambda bot, rules, view, seat, legal, seed: legal[0])
    path = saved(selfplay.selfplay(RULES, ["greedy", "greedy"], 0)[0].export())
    done = run("analyse", path, "--reproduce", "all")
    assert (done.exit_code, "Version 2 differs." in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("version", "cause"),
    [
        ("3", "from the player, not from a bot"),
        ("0", "versions 1 to"),
        ("99", "versions 1 to"),
        ("x", "or all"),
    ],
)
def test_reproducing_what_is_no_bots_move_says_why(saved, version, cause):
    done = run("analyse", saved(short().export()), "--reproduce", version)
    assert (done.exit_code, cause in done.stderr) == (2, True)


def test_analyse_refuses_a_file_that_is_no_log(saved):
    assert run("analyse", saved(b"hello\n")).exit_code == 2
