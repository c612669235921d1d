"""Whatever a release has stored or exported, later ones open whole. See tests/helpers/keep_release.py."""

import json
import shutil
import tarfile
import time

import pytest

from app.platform.store import keys
from app.platform.store.connection import connect
from replays.log.signing import Receipt
from replays.proof.evidence import from_receipts
from replays.proof.verify import verify
from rig.client import Client
from rig.servers import Service, wait_until
from tests.helpers.keep_release import RELEASES
from tests.helpers.operating import LEAN, turnbook
from turnbook.client import Client as OurClient

each_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)

# What a release said, and what is said now. CHANGELOG.md tells of the change under "Stories".
RETOLD = {
    (
        "Ada disintegrates a kept Nouveaux Territoires (7) for 1 point.",
        "Ada disintegrates a kept Solarenz (8) for 3 points.",
        "Ada disintegrates a kept Lonochenn (4) for 2 points.",
    ): "Ada disintegrates their kept Nouveaux Territoires (7), Solarenz (8) and Lonochenn (4) for 6 points.",
}


def manifest_of(release):
    text = json.dumps(json.loads((release / "manifest.json").read_text()))
    for sentences, sentence in RETOLD.items():
        text = text.replace(", ".join(map(json.dumps, sentences)), json.dumps(sentence))
    return json.loads(text)


def as_known_then(now, then):
    """A later release may add fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_known_then(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_known_then, now, then))
    return now


def from_folder(release, data):
    with tarfile.open(release / "data.tar.gz") as packed:
        for file in filter(tarfile.TarInfo.isfile, packed):
            (data / file.name).parent.mkdir(parents=True, exist_ok=True)
            (data / file.name).write_bytes(packed.extractfile(file).read())


def from_backup(release, data):
    assert turnbook("restore", release / "backup.gz", "--data", data).returncode == 0


def go_on_with_our_client(url, kept, token, reader, over, playing):
    di = OurClient(url, token, keep=kept, warn=pytest.fail)
    assert Client(url, reader).get("/v1/me")["language"] == "ru"
    [refusal] = Client(url, token).get(f"/v1/games/{playing}/refusals")["refusals"]
    assert not refusal["detail"].isascii()
    di.play(playing, lambda game: game["legal"][0])
    assert di.check(over).strict and di.check(playing).strict


@each_release
def test_its_exports_verify_against_its_receipts(release):
    for name, receipt in manifest_of(release)["receipts"].items():
        verification = verify(
            (release / f"{name}.jsonl").read_bytes(), evidence=from_receipts([Receipt(**receipt)])
        )
        assert {verdict.status for verdict in verification.verdicts.values()} == {"passed"}


@each_release
@pytest.mark.parametrize("unpack", [from_folder, from_backup])
def test_its_data_gives_the_same_answers_and_its_games_go_on(release, unpack, tmp_path):
    manifest = manifest_of(release)
    unpack(release, tmp_path / "data")
    (tmp_path / "clock").write_text(str(manifest["time"] + 60 - time.time()))
    then = {"TURNBOOK_CLOCK_FILE": str(tmp_path / "clock"), "TURNBOOK_PUBLIC_URL": "http://127.0.0.1:8000"}
    with Service(*LEAN, data=tmp_path / "data", environment=then) as service:
        people = [Client(service.url, player["token"]) for player in manifest["players"]]
        for person, player in zip(people, manifest["players"], strict=True):
            for path, answer in player["answers"].items():
                now = person.get(path)
                if unpack is from_backup and "rematch_id" in answer:
                    # A rematch that the backup lacks may have had that id.
                    assert now["rematch_id"] != answer["rematch_id"]
                    now["rematch_id"] = answer["rematch_id"]
                assert as_known_then(now, answer) == answer, path
        for name, receipt in manifest["receipts"].items():
            export = people[0].insist("GET", f"/v1/games/{receipt['game']}/export").body
            assert export == (release / f"{name}.jsonl").read_bytes()

        for path in (f"/v1/games/{game}" for game in manifest["playing"]):
            mover = people[people[0].get(path)["to_act"][0]]
            legal = mover.get(f"{path}/legal")
            move = {"expected_version": legal["version"], "command": legal["commands"][0]}
            assert mover.insist("POST", f"{path}/commands", move).json["version"] == legal["version"] + 1
        owed, redis = manifest["bot_to_move"], connect(service.redis_url)
        wait_until(lambda: redis.xlen(keys.log(owed["game"])) > owed["version"], "the bot that was to move")

        if "client" in manifest:
            kept = shutil.copytree(release / "client", tmp_path / "client")
            go_on_with_our_client(service.url, kept, **manifest["client"])

        doctor = turnbook("doctor", "--data", service.data, **then)
        assert doctor.returncode == 0, doctor.stdout
