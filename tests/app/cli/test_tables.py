"""`turnbook tables`, and the manual's examples."""

import csv
import re
import zipfile
from itertools import count
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

from app.cli import main
from domain.table import messages as m
from domain.table.notation import read_at
from replays.log.reader import read_log
from replays.tables.schema import SCHEMA
from rig.servers import ROOT
from tests.helpers.replays.logs import GAMES, Match, forged, parsed

MANUAL = (ROOT / "docs/many-games.md").read_text()
FORMULA, AWKWARD = "=HYPERLINK(1)", 'Zoë, "🦊"\n;@x'


def tables(*arguments, status=0):
    result = CliRunner().invoke(main, ["tables", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def rows(folder, name, game=None):
    with open(folder / f"{name}.csv", newline="", encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if game in (None, row["game"])]


@pytest.fixture(scope="module")
def matches():
    played = {name: Match(name, game=name).play(4).take_back().play() for name in GAMES}
    return played | {
        "dartmoor-2": Match("dartmoor", "77" * 32, "dartmoor-2").play(),
        "renature-2": Match("renature", "03" * 32, "renature-2").play(),
        "ruled": Match(game="ruled").play().rule(m.AdjustScore(0, -500, "=1+1")),
        "running": Match(game="running").play(3),
        "waiting": Match(game="waiting", join=False),
        "void": Match(game="void").play(2).rule(m.VoidGame("No.")),
    }


@pytest.fixture(scope="module")
def out(matches, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "logs").mkdir()
    for game, match in matches.items():
        (home / f"logs/{game}.jsonl").write_bytes(match.export(names=(FORMULA, AWKWARD)))
    tables(home / "logs", "--out", home / "tables")
    return home / "tables"


def test_scores_add_up_and_are_those_of_the_games(out, matches):
    assert {row["game"] for row in rows(out, "games")} == set(matches)
    for game, match in matches.items():
        if result := match.table.result:
            seats, lines = rows(out, "seats", game), rows(out, "score_lines", game)
            sums = [
                sum(int(line["points"]) for line in lines if line["seat"] == row["seat"]) for row in seats
            ]
            assert [int(row["score"]) for row in seats] == sums == list(result.scores)
            assert tuple(int(row["seat"]) for row in seats if row["won"] == "true") == result.winners
    assert {row["won"] for game in ("running", "void", "waiting") for row in rows(out, "seats", game)} == {""}


@pytest.mark.parametrize("game", GAMES)
def test_each_move_s_notation_reads_back_as_the_move(out, matches, game):
    log, moves = read_log(matches[game].export()), rows(out, "moves", game)
    before = list(log.tables())
    for row in moves:
        version = int(row["version"])
        assert read_at(before[version - 2], int(row["seat"]), row["notation"]) == [
            log.records[version - 1].command
        ]
    standing = [int(row["version"]) for row in moves if row["undone"] == "false"]
    assert standing == [step.version for step in before[-1].line()[1:]] and len(standing) < len(moves)


def test_score_lines_give_their_pieces_by_name(out):
    pieces = [
        piece
        for game in GAMES
        for row in rows(out, "score_lines", game)
        for piece in row["pieces"].split("; ")
    ]
    assert any(pieces) and not [piece for piece in pieces if re.match(r"\w+:", piece)]


def test_users_text_stays_text(out):
    assert [row["name"] for row in rows(out, "seats", "ruled")] == [f"'{FORMULA}", AWKWARD.replace("@", "'@")]
    [ruling] = [row for row in rows(out, "score_lines", "ruled") if row["source"] == "ruling"]
    assert (ruling["text"], ruling["points"]) == ("'=1+1", "-500")


def test_parquet_holds_the_same_rows_with_their_types(out):
    tables(out.parent / "logs", "--out", out, "--format", "parquet")
    for name, columns in SCHEMA.items():
        found = duckdb.read_parquet(str(out / f"{name}.parquet"))
        assert (found.columns, len(found)) == (list(columns), len(rows(out, name)))
    seats = duckdb.read_parquet(str(out / "seats.parquet")).filter("game = 'ruled' AND seat = 0")
    assert seats.select("name, won, place").fetchall() == [(FORMULA, False, 2)]


def test_the_manual_names_every_column():
    for name, columns in SCHEMA.items():
        section = MANUAL.partition(f"#### {name}\n")[2].partition("\n#")[0]
        cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
        assert ["game", *re.findall(r"`(\w+)`", " ".join(cells))] == list(columns)


def test_the_manual_s_examples_answer_their_questions(out, matches, monkeypatch):
    monkeypatch.chdir(out.parent)
    queries = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)
    first_seat, cards, situation = (duckdb.sql(query).fetchall() for query in queries)
    logs = [read_log(matches[game].export()) for game in ("dartmoor", "dartmoor-2")]
    ends = [log.table() for log in logs]
    wins = [log.table(2).seat in end.result.winners for log, end in zip(logs, ends, strict=True)]
    assert first_seat[0] == ("dartmoor", 2, 2, sum(wins) / 2)
    won = {}
    for end in ends:
        for seat in (0, 1):
            for feature in end.rules.features(end.game, seat):
                won.setdefault(feature, []).append(seat in end.result.winners)
    assert {name: (times, rate) for name, times, rate in cards} == {
        feature.removeprefix("species:"): (len(each), round(sum(each) / len(each), 2))
        for feature, each in won.items()
        if feature.startswith("species:")
    }
    expected, steps = [], matches["renature-2"].table.line()[1:]
    for turn in count(1):
        if not steps:
            break
        length = next((n for n, step in enumerate(steps, 1) if step.ended_turn), len(steps))
        own, steps = steps[:length], steps[length:]
        if {"JokerChanged", "AreaScored"} <= {type(event).__name__ for step in own for event in step.events}:
            expected.append((str(out.parent / "logs/renature-2.jsonl"), turn, own[-1].version))
    assert situation == expected != []


def test_bad_and_repeated_logs_are_named_and_the_rest_are_written(matches, tmp_path):
    good = matches["shamazantha"].export()
    nonsense = parsed(good)
    nonsense[1]["events"] = []
    with zipfile.ZipFile(tmp_path / "logs.zip", "w") as logs:
        for name, data in {"a": good, "b": good, "c": b"hello", "d": forged(nonsense)}.items():
            logs.writestr(f"{name}.jsonl", data)
    said = tables(tmp_path / "logs.zip", "--out", tmp_path, status=2).stderr
    assert all(each in said for each in ("b.jsonl: left out", "c.jsonl: unreadable", "d.jsonl: unreadable"))
    assert len(rows(tmp_path, "games")) == 1
    assert "No log could be read" in tables(tmp_path / "logs.zip/c.jsonl", "--out", tmp_path, status=2).stderr
    assert len(rows(tmp_path, "games")) == 1
    assert not list(Path(tmp_path).glob(".*"))
