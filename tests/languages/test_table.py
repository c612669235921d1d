"""The table, typed moves and the tools that read a log, in other languages."""

import html
import json
import os
import re
import shutil
import subprocess
import sys

import msgspec
import pytest
from click.testing import CliRunner

from app.cli import main
from domain.messages import Command
from domain.notation.base import Notation
from domain.notation.words import words_of
from domain.phrases import phrase
from domain.table.story import seat_names
from languages import find
from replays.log.forks import Line
from replays.log.reader import read_log
from tests.helpers import parlour
from tests.helpers.replays.logs import Match, short
from turnbook import replay
from turnbook.client import Client as Signing

RUSSIAN = find("ru")


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_bytes(short().export())
    return path


def run(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


class Throw(Command, frozen=True):
    what: str


class Typist:
    """Stands for a language, with names chosen to clash."""

    def spellings(self, name):
        return {
            "Hedgehog": ["Ёж", "ежа"],
            "Ox": ["Bœuf", "le Bœuf"],
            "Pine": ["Pin sylvestre"],
            "Magpie": ["Pie"],
            "Owl": ["Ox"],
        }.get(name, [])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ЕЖ", ["hedgehog"]),
        ("ежа", ["hedgehog"]),
        ("hedge", ["hedgehog"]),
        ("boeuf", ["ox"]),
        ("le bœuf", ["ox"]),
        ("le", []),
        ("ox", ["ox"]),
        ("pie", ["magpie"]),
        ("pi", ["pine", "magpie"]),
        ("sylv", ["pine"]),
    ],
)
def test_a_name_is_read_in_the_typists_language_and_a_clash_is_not_settled(typed, meant):
    names = {name.lower(): phrase(name) for name in ("Hedgehog", "Ox", "Pine", "Magpie", "Owl")}
    notation = Notation([Throw], None, 0)
    notation.language, notation.names = Typist(), {name: id for id, name in names.items()}
    assert notation.called(words_of(typed), {id: [name] for id, name in names.items()}) == meant
    legal = list(map(Throw, names))
    assert {
        move.what for move in notation.meanings(words_of(f"throw {typed}"), legal) if move in legal
    } == set(meant)


def test_a_nameless_seat_is_translated_and_a_person_of_that_name_is_not():
    table = Match().table
    assert RUSSIAN.said(seat_names(table)) == ["Игрок 1", "Игрок 2"]
    assert RUSSIAN.said(seat_names(table, ["Player 1", "Player 2"])) == ["Player 1", "Player 2"]
    assert RUSSIAN.said(seat_names(table, ["Player 2", None])) == ["Player 2 (1)", "Игрок 2 (2)"]
    assert RUSSIAN.said(seat_names(table, ["Player 2", "Player 2"])) == ["Player 2 (1)", "Player 2 (2)"]


def test_a_fork_of_a_log_without_names_can_be_written():
    match = Match()
    unsealed = read_log(match.export(names=(None, None)))
    assert read_log(Line.forked(unsealed, match.table.version).log.export()).records


@pytest.mark.parametrize(
    ("command", "wanted"),
    [
        (["log"], "Партия начинается. Порядок хода: Ada и Zoë"),
        (["explain"], "Итоговый счёт на шаге"),
        (["replay"], "ничего не скрыто"),
        (["why", "--turn", "1"], "был допустим."),
        (["analyse"], "оценка шансов"),
        (["debug"], "Список команд: help."),
    ],
)
def test_each_tool_answers_in_the_language_and_the_next_command_in_english(log, command, wanted):
    assert wanted in run(*command, log, "--language", "ru", stdin="")
    assert not re.search("[а-я]", run(*command, log, stdin=""))


def test_json_and_errors_follow_the_language_but_codes_do_not(log):
    english, french = (json.loads(run("log", log, "--json", "--language", code)) for code in ("en", "fr-CA"))
    told = [[each for passage in it["story"] for each in passage["sentences"]] for it in (english, french)]
    assert [each["event"] for each in told[0]] == [each["event"] for each in told[1]]
    assert told[1][0]["text"].startswith("Une partie à 2 est créée")
    assert "Errore: Questa partita ha i passi da 1" in run(
        "log", log, "--from", 999, "--language", "it", status=2
    )
    assert "There is no language 'xx'. Choose en, " in run("log", log, "--language", "xx", status=2)


def test_the_report_says_its_language_and_keeps_its_links(log):
    page = run("report", log, "-o", "-", "--language", "fr")
    assert '<html lang="fr">' in page and "Ce journal est intègre." in page
    assert re.search(r'À l’<a href="#v\d+">étape \d+</a>', html.unescape(page))
    assert "<code>turnbook verify</code>" in page


@pytest.mark.parametrize(("code", "start"), [("en", "A game of"), ("it", "Viene creata")])
def test_the_replay_library_gives_plain_data(log, code, start):
    game = replay.load(log, language=code)
    results = [game.story(), game.explain(), game.verify(), game.names, game.at()]
    assert json.loads(msgspec.json.encode(results))[0][0]["sentences"][0]["text"].startswith(start)


def test_the_terminal_and_the_client_follow_the_players_setting(ada, tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("TURNBOOK_TOKEN", ada.token)
    assert "Language: ru" in run("account", "change", "--server", ada.url, "--language", "ru")
    client = Signing(ada.url, ada.token)
    game = client.create("shamazantha", ["me", "bot:random"])
    shown = run("play", f"{ada.url}/#/games/{game['id']}", stdin="1\n1\n1\ny\nt\nсдаться\n1\ny\n")
    assert "Случайный бот" in shown and "Ada сдаётся." in shown and "Warning" not in shown
    assert client.check(game["id"]).sound


def test_a_plug_in_brings_catalogues_and_another_stays_english(tmp_path):
    def turnbook(*arguments):
        environment = os.environ | {"PYTHONPATH": parlour.installed(tmp_path), "PYTHONUTF8": "1"}
        command = [sys.executable, "-m", "app.cli", *map(str, arguments)]
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout.decode()

    told = {}
    for game in (parlour.Goofspiel(), parlour.LiarsDice()):
        (path := tmp_path / f"{game.name}.jsonl").write_bytes(Match(game).play().export())
        told[game.name] = turnbook("log", path, "--language", "ru")
    assert "Ada ставит карту" in told["goofspiel"] and " bids " not in told["goofspiel"]
    assert " bids " in told["liars_dice"] and "Партия окончена" in told["liars_dice"]


def test_words_finds_the_example_up_to_date_and_notices_a_new_message(tmp_path):
    package = shutil.copytree(parlour.PACKAGE / "turnbook_parlour", tmp_path / "turnbook_parlour")
    before = {path: path.read_bytes() for path in package.rglob("*.po")}
    run("words", package)
    assert len(before) == 3 and before == {path: path.read_bytes() for path in before}
    (package / "more.py").write_text('PASS = phrase("Pass this round")\n')
    assert run("words", package, status=1).count("'Pass this round': It is not translated.") == 3
    assert "no Python package" in run("words", tmp_path, status=2)
