"""The commands that need no server."""

import gzip
import json
import re
import subprocess
import sys
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest
from click.testing import CliRunner

from app.cli import main
from domain.shuffle import Shuffle
from domain.table import messages as m
from replays.log.changes import plain
from replays.log.files import Unreadable
from tests.helpers.replays.logs import (
    GAMES,
    SERVER,
    STRANGER,
    Match,
    finished,
    forged,
    holder,
    parsed,
    paths,
    short,
    written,
)

every_game = pytest.mark.parametrize("game", GAMES)
HOSTILE = "\x1b[2J\x9b\r\n\u202e<script>alert(1)</script>"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("short.jsonl").write_bytes(short().export())


def run(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(
        main, list(map(str, arguments)), input=stdin, catch_exceptions=False, color=True
    )
    assert status is None or result.exit_code == status, result.output
    return result


def run_json(*arguments, status=0):
    return json.loads(run(*arguments, "--json", status=status).stdout)


def saved(data, name="game.jsonl"):
    Path(name).write_bytes(data if isinstance(data, bytes) else msgspec.json.encode(data))
    return name


def tampered(version=4):
    records = parsed(short().export())
    records[version - 1]["time"] += 1
    return records


def test_selfplay_repeats_itself_and_its_logs_verify_on_all_cores():
    def turnbook(*arguments):
        command = [sys.executable, "-m", "app.cli", *arguments]
        return subprocess.check_output(command, text=True, cwd=Path(__file__).parents[3])

    for out in ("a", "b"):
        turnbook(
            "selfplay",
            "shamazantha",
            "--players",
            "3",
            "--games",
            "20",
            "--seed",
            "5",
            "--out",
            Path(out).resolve(),
        )
    first, second = ({file.name: file.read_bytes() for file in Path(out).iterdir()} for out in "ab")
    assert first == second
    assert len(set(first.values())) == 20
    assert turnbook("verify", Path.cwd()) == "41 logs: 41 sound, 0 not sound, 0 unreadable.\n"


def test_workers_end_when_the_command_is_killed():
    command = [sys.executable, "-m", "app.cli", "selfplay", "shamazantha", "--games", "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[3]) as playing:
        assert playing.stdout.readline().startswith(b"Game 1:")
        playing.kill()
        # The output ends only once every worker has let go of it.
        playing.communicate(timeout=120)


def test_selfplay_seats_the_bots_in_turn():
    game = run_json("selfplay", "shamazantha", "--players", 3, "--bots", "greedy,random", "--out", "logs")
    assert run_json("replay", game["file"])["names"] == ["Greedy bot (1)", "Random bot", "Greedy bot (3)"]


def test_verify_exits_with_0_1_or_2():
    assert "signatures passed" in run("verify", "short.jsonl").stdout
    run("verify", "-", stdin=gzip.compress(short().export()))
    assert "first at version 4" in run("verify", saved(written(tampered())), status=1).stdout
    assert run_json("verify", "game.jsonl", status=1)["first_bad_version"] == 4
    assert "cut off in line 8" in run("verify", saved(short().export()[:-9]), status=2).stderr
    assert "cut off in line 8" in run_json("verify", "game.jsonl", status=2)["unreadable"]


def test_a_folder_names_each_log_that_is_not_sound():
    Path("deep").mkdir()
    saved(gzip.compress(written(tampered())), "deep/bad.jsonl.gz")
    saved(b"hello", "notes.txt")
    first, summary = run("verify", ".", status=1).stdout.splitlines()
    assert first.startswith("./deep/bad.jsonl.gz: NOT SOUND, first at version 4.")
    assert summary == "2 logs: 1 sound, 1 not sound, 0 unreadable."
    lines = run("verify", "short.jsonl", "notes.txt", "--json", status=2).stdout.splitlines()
    assert [json.loads(line)["sound"] for line in lines] == [True, False]


@pytest.mark.parametrize(
    "kept",
    [
        lambda r: r,
        lambda r: [short().receipt(2), r],
        lambda r: {"id": "g1", "receipt": r},
        lambda r: [{"receipt": r}],
    ],
    ids=["alone", "list", "reply", "replies"],
)
def test_a_receipt_catches_a_rewritten_log(kept):
    receipts = (
        "--receipt",
        saved(kept(short().receipt(5)), "r.json"),
        "--receipt",
        saved(short().receipt(1), "s.json"),
    )
    run("verify", "short.jsonl", *receipts)
    assert "rewritten" in run("verify", saved(forged(tampered())), *receipts, status=1).stdout


def test_among_several_logs_a_receipt_binds_its_own_game_and_must_find_it():
    saved(Match(game="g2").export())
    run("verify", ".", "--receipt", saved(short().receipt(5), "r.json"))
    missing = run("verify", ".", "--receipt", saved(Match(game="g3").receipt(1), "r.json"), status=2)
    assert "no log for game g3" in missing.stderr


def test_a_pinned_key_must_have_signed():
    run("verify", "short.jsonl", "--public-key", SERVER.public_key)
    run("verify", "short.jsonl", "--public-key", STRANGER.public_key, status=1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("verify absent.jsonl", "No such file"),
        ("verify empty", "holds no .jsonl"),
        ("verify short.jsonl --receipt short.jsonl", "no receipt"),
        ("verify short.jsonl --public-key abc", "64 hexadecimal"),
        ("verify short.jsonl --rules-version 99", "no version 99"),
        ("replay short.jsonl --at 0", "versions 1 to 8"),
        ("replay short.jsonl --seat -2", "seats 0 to 1"),
        ("replay short.jsonl --at 1 --svg", "nothing has been dealt"),
        ("explain empty", "Is a directory"),
        ("log short.jsonl --type nope", "portion_taken"),
        ("log short.jsonl --from 9", "versions 1 to 8"),
        ("log short.jsonl --from 5 --to 4", "comes before"),
        ("log short.jsonl --piece Zoulnde", "Did you mean Zoulande"),
        ("log short.jsonl --piece Monts --type disc_cut", "whole way"),
        ("why short.jsonl {", "A command is JSON"),
        ("why short.jsonl --at 2 fly", "names no move. Did you mean"),
        ('why short.jsonl {"type":"fly"}', "no Shamazantha command"),
        ("diff short.jsonl", "Give two logs"),
        ("debug -", "standard input"),
        ("report short.jsonl --out short.jsonl", "the log itself"),
        ("report short.jsonl --out absent/x.html", "cannot be written"),
        ("selfplay chess", "no ruleset"),
        ("selfplay renature --players 9", "2 to 4 players"),
        ("selfplay renature --bots clever", "no bot"),
        ("selfplay renature --players 2 --bots random,random,random", "3 bots for 2 seats"),
        ("selfplay renature --out short.jsonl/x", "cannot be written"),
    ],
)
def test_bad_input_is_named(line, words):
    Path("empty").mkdir()
    assert words in run(*line.split(), status=2).stderr


@every_game
def test_replay_shows_a_version_whole_or_as_a_seat_saw_it(game):
    file, then = saved(finished(game).export()), Match(game).play(10)
    table = then.table
    whole, mover, other = (
        run_json("replay", file, "--at", 12, *seat)
        for seat in ((), ("--seat", table.seat), ("--seat", 1 - table.seat))
    )
    assert whole["legal"] == mover["legal"] == plain(list(then.legal))
    assert other["legal"] == []
    assert whole["view"] != mover["view"] == plain(table.rules.view(table.game, table.seat))
    assert run("replay", file, "--at", 12, "--all-moves").stdout.count('{"type"') == len(then.legal)
    assert run_json("replay", file)["result"]["scores"] == list(finished(game).table.result.scores)
    assert ElementTree.fromstring(run("replay", file, "--svg").stdout).tag.endswith("svg")


def test_the_log_is_filtered_by_version_seat_and_type():
    def versions(*options):
        return [passage["version"] for passage in run_json("log", "short.jsonl", *options)["story"]]

    assert versions("--from", 3, "--to", 5) == [3, 4, 5]
    assert versions("--type", "player_resigned", "--type", "disc_cut") == [3, 8]
    assert versions("--seat", 1, "--type", "player_resigned") == []
    assert run("log", "short.jsonl", "--from", 8).stdout.startswith(
        "   8  2027-01-15 08:07:00  Ada resigns.  (unsigned)\n"
    )
    assert "put in order" in run("log", "short.jsonl").stdout
    assert "put in order" not in run("log", "short.jsonl", "--seen-by", 0).stdout


@every_game
def test_the_printed_explanation_adds_up(game):
    file, scores = saved(finished(game).export()), list(finished(game).table.result.scores)
    seats = run("explain", file).stdout.split("\n\n")[1:]
    assert [sum(map(int, re.findall(r"^ {1,4}(-?\d+)  ", seat, re.MULTILINE))) for seat in seats] == scores
    assert run_json("explain", file)["totals"] == scores


def test_log_follows_a_piece_and_why_gives_reasons():
    assert run("log", "short.jsonl", "--piece", "zoulande").stdout.startswith("3 pieces go by that name.")
    [way] = run_json("log", "short.jsonl", "--piece", "parcel:1", "--to", 2, "--seen-by", 1)["pieces"]
    assert [stop["place"] for stop in way["stops"]] == ["It is parcel 1 of the disc."]
    played = json.dumps(plain(short().records[2].command))
    assert "\n  The cut makes" in run("why", "short.jsonl", "--at", 2, played).stdout
    report = run("report", "short.jsonl", "-o", "-").stdout
    assert all(words in report for words in ("The cut makes", "Counted: ", "It is parcel 1 of the disc."))


def test_why_answers_with_the_rule():
    played = json.dumps(plain(short().records[2].command))
    assert run("why", "short.jsonl", "--at", 2, played).stdout.startswith("Legal for Ada at version 2: Cut")
    assert run_json("why", "short.jsonl", "--at", 2, f'{{"command": {played}}}')["legal"]
    assert run_json("why", "short.jsonl", "--at", 2, "--seat", 1, played, status=1)["code"] == "not_your_turn"
    assert "Rule: S13" in run("why", "short.jsonl", "--at", 3, "end_turn", status=1).stdout


def test_diff_finds_where_two_logs_part():
    def parts(data):
        found = run_json("diff", "short.jsonl", saved(data), status=1)
        assert (
            f"part at version {found['version']}."
            in run("diff", "game.jsonl", "short.jsonl", status=1).stdout
        )
        return found["version"], [change["path"] for change in found["changes"]]

    run("diff", "short.jsonl", saved(written(parsed(short().export()))))
    assert parts(written(tampered())) == parts(forged(tampered())) == (4, ["time"])
    assert parts(Match().play(3).export()) == (6, [])
    assert parts(Match().play(5).send(1, m.Resign()).export())[0] == 8
    assert parts(short().export().replace(b'"version":3}', b'"version":3,"x":1}')) == (3, [])
    assert parts(short().export(names=("Ada", None))) == (8, ["seal.names.1", "seal.signature"])


def test_diff_shows_what_changed_between_two_versions():
    assert 'phase: "cut" -> ' in run("diff", "short.jsonl", "--from", 2, "--to", 3, status=1).stdout
    assert "face_down" not in run("diff", "short.jsonl", "--from", 1, "--seat", 0, status=1).stdout
    run("diff", "short.jsonl", "--from", 3, "--to", 3)


def test_the_stepper_moves_as_told():
    steps = {"next": 2, "": 3, "n 2": 5, "back 9": 1, "until disc_cut": 3, "watch status": 8, "g 2": 2}
    steps |= dict.fromkeys(["goto 99", "watch nothing.here", "until nope", "b x", "fly"], 2)
    steps |= {"goto end": 8, "next 1": 8, "b 5": 3}
    steps |= dict.fromkeys(["show", "print face_down", "seat 1", "p face_down", "legal", "changes"], 3)
    steps |= dict.fromkeys(["explain", "why end_turn", "help"], 3)
    shown = run("debug", "short.jsonl", stdin="\n".join([*steps, "quit", "next"])).stdout
    assert [int(version) for version in re.findall(r"^\(v(\d+)\)", shown, re.MULTILINE)] == [
        1,
        *steps.values(),
    ]
    for words in (
        'status: "playing" -> "finished"',
        "print face_down\n[",
        "p face_down\n(absent)",
        "Rule: S13",
    ):
        assert words in shown


def test_answers_from_an_unsound_log_come_with_a_warning():
    assert "not sound. Version 4" in run("explain", saved(written(tampered()))).stderr
    assert run("explain", "short.jsonl").stderr == ""


def hostile_log():
    match = Match(game=HOSTILE).play(5).rule(m.AdjustScore(0, 3, HOSTILE), HOSTILE).send(0, m.Resign())
    return saved(match.export(names=(HOSTILE, "Bo")))


@pytest.mark.parametrize(
    "line",
    [
        "verify",
        "log",
        "log --json",
        "replay",
        "replay --svg",
        "explain",
        "why resign",
        "diff short.jsonl",
        "debug",
    ],
)
def test_no_control_character_of_a_log_reaches_the_terminal(line):
    command, *rest = line.split()
    shown = run(command, hostile_log(), *rest, status=None, stdin="goto 8\nshow\nexplain\nseat 0\n").output
    assert "[2J" in shown
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]|\n\\\\u202e", shown)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids, self.text = set(), [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self.ids |= {f"#{value}" for name, value in attributes if name == "id"}

    def handle_data(self, data):
        self.text += data


@every_game
def test_a_report_is_one_file_with_verdicts_pictures_scores_and_story(game):
    run("report", saved(finished(game).export()))
    page = Page(Path("game.html").read_text(encoding="utf-8"))
    assert all(link in page.ids or link.startswith("data:image/svg+xml") for link in page.links)
    assert "img" in page.tags
    for words in ("This log is sound.", "Final scores", "The game is over", "Zoë 🦊", SERVER.public_key):
        assert words in page.text


def test_names_and_reasons_stay_text_in_a_report():
    page = Page(run("report", hostile_log(), "--out", "-").stdout)
    assert "script" not in page.tags
    assert "<script>alert(1)</script>" in page.text
    run("report", "-", stdin=Match(game="../up").export())
    assert Path("up.html").exists()


@pytest.mark.parametrize("version", [1, 2, 8])
def test_a_report_of_an_unsound_log_says_so_and_stops_there(version):
    page = Page(run("report", saved(written(tampered(version))), "-o", "-").stdout)
    assert f"not sound, first at version {version}" in page.text
    assert {name for name in page.ids if name[2:].isdigit()} == {f"#v{n}" for n in range(1, version)}


@every_game
def test_no_forgery_makes_a_command_crash(game):
    dice, export = Shuffle(game), Match(game).play(6).export()
    saved(export, "true.jsonl")
    for _ in range(12):
        records = parsed(export)
        path = dice.choice([path for path in paths(records) if path[1:2] == ("events",) and len(path) > 3])
        inside = holder(records, path)
        inside[path[-1]] = 99 if isinstance(inside[path[-1]], int) else "nonsense"
        with suppress(Unreadable):
            records = parsed(forged(records))
        del records[-1]["seal"]
        file = saved(written(records))
        for line in ("log", "replay", "explain", "why resign", "diff true.jsonl", "debug", "report -o -"):
            command, *rest = line.split()
            shown = run(command, file, *rest, status=None, stdin="goto end\nshow\n").output
            assert re.search("not sound|well-formed", shown)
