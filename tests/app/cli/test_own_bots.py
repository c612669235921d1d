"""A bot of one's own in `turnbook arena` and `turnbook selfplay`, and the round robin."""

import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from app.cli import main
from domain import registry
from replays.arena import matches, ratings
from tests.helpers.parlour import Goofspiel
from tests.helpers.tiny.twelve import Twelve
from turnbook import replay

BOTS = """
import os, time
from turnbook.bots import Bot

class Lucky(Bot):
    def choose(self, view, legal):
        print("Thinking aloud")
        return self.random.choice(legal)

class Plain:
    def choose(self, view, legal):
        assert view.face_down is None
        return legal.pop()

class Faulty(Bot):
    def choose(self, view, legal):
        return self.go_wrong() if self.seat == 1 and view.round == 2 else legal[0]

class Raises(Faulty):
    def go_wrong(self):
        return 1 / 0

class Stalls(Faulty):
    def go_wrong(self):
        while True:
            try:
                time.sleep(60)
            except BaseException:
                pass

class Dies(Faulty):
    def go_wrong(self):
        os._exit(0)

class Cheats(Faulty):
    def go_wrong(self):
        return self.rules.commands[0]((0, 0))

class Idle(Bot):
    pass
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("app.py").write_text(BOTS)
    Path("domain.py").write_text("raise SystemExit('The wrong domain was imported.')")
    Path("unfinished.py").write_text("import no_such_library")


def run(line):
    return CliRunner().invoke(main, shlex.split(line))


def run_json(line):
    done = run(f"{line} --json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def test_a_match_of_own_bots_repeats_itself_on_any_number_of_cores(capfd):
    line = "arena shamazantha --bots app:Lucky,app:Plain --games 4"
    one, every = run_json(f"{line} --jobs 1"), run_json(line)
    assert one["mean_score"] == every["mean_score"]
    assert one["faults"] == {"app:Lucky": 0, "app:Plain": 0}
    assert one["cpu_seconds_a_decision"]["app:Lucky"] > 0
    printed = capfd.readouterr()
    assert ("Thinking aloud" in printed.err, printed.out) == (True, "")


@pytest.mark.parametrize(
    ("bot", "seconds", "told"),
    [
        ("Raises", 60, r"raised ZeroDivisionError.*app\.py\", line \d+, in go_wrong\n    return 1 / 0"),
        ("Stalls", 2, r"gave no answer in 2 s.*app\.py\", line \d+ in go_wrong"),
        ("Dies", 60, "ended its process"),
        ("Cheats", 60, r"chose Cut\(starts=\(0, 0\)\), which is not a legal command"),
    ],
)
def test_a_bot_that_fails_loses_that_game_and_the_match_goes_on(bot, seconds, told):
    done = run(f"arena shamazantha --bots app:{bot},random --games 3 --jobs 1 --seconds {seconds} --json")
    result = json.loads(done.stdout)
    assert (done.exit_code, result["games"], result["faults"][f"app:{bot}"]) == (0, 3, 1)
    assert re.search(f"Game 2: app:{bot} {told}", done.stderr, re.DOTALL)
    [file] = Path("bot-faults").iterdir()
    log = replay.load(file)
    assert log.verify().sound
    assert (log.at().result["ending"], log.at().result["winners"]) == ("resigned", (0,))
    shown = run_json(re.search("turnbook (replay .*)", done.stderr)[1])
    assert (shown["to_act"], shown["view"]["round"], shown["names"][1]) == ([1], 2, f"app:{bot}")


def test_at_a_larger_table_a_stand_in_plays_on_for_a_bot_that_failed():
    done = run("selfplay shamazantha --bots app:Raises,app:Raises,random --json")
    game = json.loads(done.stdout)
    log = replay.load(game["file"])
    assert (log.verify().sound, log.at().result["ending"]) == (True, "played")
    assert 1 not in game["winners"]
    assert done.stderr.count("It loses the game.") == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--bots nowhere:Bot,random", "no module 'nowhere'"),
        ("--bots app:Nobody,random", "no class 'Nobody'"),
        ("--bots app:Idle,random", "no method choose"),
        ("--bots app.py:Lucky,random", "as my_bot:MyBot"),
        ("--bots unfinished:Bot,random", "No module named 'no_such_library'"),
        ("--bots Lucky,random", "MODULE:CLASS"),
        ("--bots random,random --round-robin", "each named once"),
        ("--seconds nan", "0.01 to 86400"),
        ("--variant [1]", "JSON object"),
        ("""--variant '{"cards": 3}'""", "has no variants"),
    ],
)
def test_a_line_up_that_cannot_play_says_why_before_the_match(words, cause):
    done = run(f"arena shamazantha {words}")
    assert (done.exit_code, cause in done.stderr) == (2, True), done.stderr


def test_matches_take_variants_teams_and_games_for_one(monkeypatch):
    monkeypatch.setattr(registry, "_RULESETS", [Goofspiel(), Twelve()])
    variant = """--variant '{"cards": 3, "partners": true}'"""
    teams = run_json(f"arena goofspiel --bots greedy,random,greedy,random --games 8 --jobs 1 {variant}")
    assert 0 < sum(teams["win_share"].values()) <= 1
    assert max(teams["mean_score"].values()) <= 3
    assert 0 < run_json("arena twelve --bots random --games 60 --jobs 1")["win_share"]["random"] < 0.5
    assert "won by nobody" in "".join(run(f"selfplay twelve --seed {seed}").stdout for seed in range(4))


def test_a_round_robin_plays_each_pair_and_rates_the_bots():
    line = "arena shamazantha --round-robin --bots random,greedy,app:Lucky --games 8 --jobs 1"
    result = run_json(line)
    assert [(match["bots"], match["games"]) for match in result["matches"]] == [
        (["random", "greedy"], 8),
        (["random", "app:Lucky"], 8),
        (["greedy", "app:Lucky"], 8),
    ]
    assert next(iter(result["rating"])) == "greedy"
    for bot, (low, high) in result["interval_95"].items():
        assert low < result["rating"][bot] < high
    assert "greedy won 100.0% against app:Lucky" in run(line).stdout


def rated(shares, games):
    def match(pair, share):
        won = round(share * games)
        wins = [1] * won + [0] * (games - won)
        return matches.standings(
            "any", pair, 0, [[matches.Showing(w, 0, 1, 0, 0) for w in (win, 1 - win)] for win in wins]
        )

    return ratings.round_robin([match(pair, share) for pair, share in shares.items()])


def test_ratings_recover_the_strengths_behind_the_shares_and_narrow_with_more_games():
    shares = {"ab": 10 / 11, "bc": 10 / 11, "ac": 100 / 101}
    many, few = rated(shares, 5555), rated(shares, 55)
    assert many.rating == pytest.approx({"a": 400, "b": 0, "c": -400}, abs=2)
    widths = [result.interval_95["b"][1] - result.interval_95["b"][0] for result in (many, few)]
    assert 7 < widths[1] / widths[0] < 13
