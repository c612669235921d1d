"""`turnbook export`, and a player's download of their own games."""

import io
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.games import packing
from app.games.game import Private
from app.games.queries import exports, stored
from app.games.store.packed import Entry
from app.platform.settings import Settings
from app.platform.store import keys
from app.wiring import wire
from domain.table import messages as m
from domain.table.setup import Settings as Chosen
from replays.log.record import canonical
from rig.client import Client
from rig.games import Game
from rig.servers import Service
from tests.helpers.operating import LEAN, turnbook
from tests.helpers.replays.logs import Match


def resign(game):
    assert game.send(0, game.body(0, {"type": "resign"}))
    return game


@pytest.fixture(scope="module")
def club():
    with Service(*LEAN) as server:
        ada, bo, cy = (Client(server.url).sign_up(name) for name in ("Ada", "Bo", "Cy"))
        club = SimpleNamespace(
            server=server, ada=ada, bo=bo, service=wire(Settings(redis_url=server.redis_url))
        )
        club.packed = resign(Game([ada, bo], "shamazantha", 0))
        club.private = resign(Game([bo, cy], "renature", 0, visibility="private"))
        club.running = Game([ada, bo], "dartmoor", 0)
        club.waiting = ada.insist("POST", "/v1/games", {"ruleset": "renature", "seats": ["me", "open"]}).json
        assert packing.pack(club.service, club.packed.id)
        yield club


def export(club, folder, *options, status=0):
    done = turnbook("export", folder, "--redis-url", club.server.redis_url, *options)
    assert done.returncode == status, done.stderr
    return done


def held(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def exports_of(*games):
    return {f"{game.id}.jsonl": game.export() for game in games}


def test_finished_games_are_written_as_their_exports_and_a_second_run_goes_on(club, tmp_path):
    assert "Wrote 2 games" in export(club, tmp_path).stdout
    assert held(tmp_path) == exports_of(club.packed, club.private)
    kept, cut = (tmp_path / f"{game.id}.jsonl" for game in (club.packed, club.private))
    cut.write_bytes(cut.read_bytes()[:100])
    before = kept.stat().st_ino, kept.stat().st_mtime_ns
    assert "Wrote 1 game" in export(club, tmp_path).stdout
    assert held(tmp_path) == exports_of(club.packed, club.private)
    assert (kept.stat().st_ino, kept.stat().st_mtime_ns) == before


def test_running_games_come_only_when_asked_for(club, tmp_path):
    assert "Keep those logs from the players" in export(club, tmp_path, "--status", "playing").stderr
    [log] = tmp_path.iterdir()
    assert (log.stem, log.stat().st_mode & 0o777) == (club.running.id, 0o600)


def test_filters_narrow_the_games(club, tmp_path):
    export(club, tmp_path / "a", "--player", "ada", "--since", "2020-01-01")
    assert held(tmp_path / "a") == exports_of(club.packed)
    export(club, tmp_path / "b", "--ruleset", "renature", "--until", "9999-12-31")
    assert held(tmp_path / "b") == exports_of(club.private)
    export(club, tmp_path / "c", "--until", "2020-01-01")
    assert held(tmp_path / "c") == {}
    assert "Nobody is called 'Di'" in export(club, tmp_path / "d", "--player", "Di", status=2).stderr


def test_a_damaged_game_is_named_and_the_rest_are_written(club, tmp_path):
    club.service.store.redis.set(keys.log("broken"), b"1 x y\nz")
    try:
        assert "Left out game broken" in export(club, tmp_path, status=1).stderr
    finally:
        club.service.store.redis.delete(keys.log("broken"))
    assert held(tmp_path) == exports_of(club.packed, club.private)


def test_a_player_downloads_their_own_finished_games_and_the_tools_read_the_zip(club, tmp_path):
    with zipfile.ZipFile(io.BytesIO(club.ada.insist("GET", "/v1/me/games/export").body)) as logs:
        assert {name: logs.read(name) for name in logs.namelist()} == exports_of(club.packed)
    file = tmp_path / "games.zip"
    turnbook("account", "download", file, "--server", club.server.url, "--token", club.bo.token)
    assert "2 logs: 2 sound" in turnbook("verify", file).stdout


def test_reading_without_a_fold_agrees_with_the_fold_at_every_version(club, monkeypatch):
    people = tuple(each.get("/v1/me")["id"] for each in (club.ada, club.bo))
    matches = (Match(seed=f"{n:02}" * 32, settings=Chosen(random_seating=True)) for n in range(20))
    match = next(each for each in matches if each.table.seating == (1, 0)).play(2).take_back().play()
    match.rule(m.Rewind(3, "Again."), '"type":"game_ended"').play(1).send(0, m.Resign())
    entries = [Entry(canonical(record)) for record in match.records]
    entries[0] = Entry(entries[0].record, canonical(Private(match.chain.seed, "", people[0], people)))
    for version in range(1, len(entries) + 1):
        monkeypatch.setattr(
            club.service.store.logs,
            "read",
            lambda _, first=1, last=None, n=version: entries[:n][first - 1 : last],
        )
        folded, read = club.service.games.load_cold("g1"), stored.read(club.service, "g1")
        assert read.status == folded.table.status
        assert read.export(club.service) == exports.sealed_export(club.service, folded)
