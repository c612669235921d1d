"""Release 1.0.0 hashed a default that its exports left out. The fixtures were made with that release."""

import json

import pytest

from replays.log.reader import read_log
from replays.log.signing import Receipt
from replays.proof.evidence import from_receipts
from replays.proof.verify import verify
from rig.servers import ROOT, Service
from tests.helpers.client import Client, together
from tests.helpers.operating import LEAN, turnbook
from tests.helpers.replays import check_log
from tests.helpers.replays.logs import exported, holder, parsed, paths, written

FOLDER = ROOT / "tests/fixtures/unlisted-1.0.0"
MANIFEST = json.loads((FOLDER / "manifest.json").read_text())
RECEIPTS = [Receipt(**receipt) for receipt in MANIFEST["receipts"]]
DOWNLOADED = (FOLDER / "downloaded.jsonl").read_bytes()
AS_HASHED = DOWNLOADED.replace(b'"settings":{}', b'"settings":{"visibility":"unlisted"}')


@pytest.mark.parametrize("spell", [exported, written])
@pytest.mark.parametrize("file", [DOWNLOADED, AS_HASHED], ids=["downloaded", "as hashed"])
def test_the_file_verifies_and_exports_as_it_was_hashed(file, spell):
    assert verify(spell(parsed(file)), evidence=from_receipts(RECEIPTS)).sound
    assert read_log(spell(parsed(file))).export() == AS_HASHED != DOWNLOADED
    check_log.check_chain(parsed(file))


def test_any_real_change_to_the_downloaded_first_record_still_fails():
    changes = [(path, 7_777) for path in paths(parsed(DOWNLOADED)[0])]
    for settings in (("command", "settings"), ("events", 0, "settings")):
        changes += [((*settings, "visibility"), "public"), ((*settings, "rated"), False)]
    for path, value in changes:
        records = parsed(DOWNLOADED)
        if path != ("header", "format"):
            holder(records[0], path)[path[-1]] = value
            assert verify(exported(records)).first_bad_version == 1, path


def test_the_stored_games_export_verify_and_play_on(tmp_path):
    assert turnbook("restore", FOLDER / "backup.gz", "--data", tmp_path / "data").returncode == 0
    with Service(*LEAN, data=tmp_path / "data") as service:
        ada, bo = (Client(service.url, token) for token in MANIFEST["tokens"])
        finished, playing = ({"id": MANIFEST[name]} for name in ("finished", "playing"))
        assert ada.game(finished, "/export") == AS_HASHED
        assert ada.game(finished, "/verification")["sound"]
        receipt = Receipt(**bo.post(f"/v1/games/{playing['id']}/resign")["receipt"])
        assert verify(ada.game(playing, "/export"), evidence=from_receipts([receipt])).sound
        doctor = turnbook("doctor", "--data", service.data)
        assert doctor.returncode == 0, doctor.stdout


def test_the_downloaded_file_can_be_imported(ada):
    game = ada.post("/v1/imports", DOWNLOADED, expect=201)
    assert ada.game(game, "/export") == AS_HASHED


def test_a_new_game_with_its_defaults_spelt_out_verifies(ada, bo):
    game = together([ada, bo], visibility="unlisted", random_seating=False, rated=True, clock=None)
    receipt = Receipt(**bo.post(f"/v1/games/{game['id']}/resign")["receipt"])
    assert verify(ada.game(game, "/export"), evidence=from_receipts([receipt])).sound
