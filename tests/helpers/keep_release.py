"""`python -m tests.helpers.keep_release` keeps a release's data under tests/fixtures, for later ones to open.

A kept release is never made again. Its tokens and its signing key are for these tests alone.
"""

import gzip
import json
import sys
import tarfile
import time
from importlib.metadata import version

from app.platform.store import keys
from app.platform.store.connection import connect
from app.platform.store.outbox import Outbox
from domain import registry
from domain.shuffle import Shuffle
from replays.log.log import Log
from replays.log.record import Seal
from rig.client import Client
from rig.games import Game
from rig.servers import ROOT, Service, wait_until
from tests.helpers.domain.table.facts import facts
from tests.helpers.domain.table.sitting import Sitting
from tests.helpers.domain.table.throwing import CLOCKS, throw_something
from tests.helpers.games import BUILT_IN
from tests.helpers.operating import LEAN, freeze, pass_turn_to_bot, turnbook
from turnbook.client import Client as OurClient

RELEASES = ROOT / "tests/fixtures/releases"


def play(service, ada, ben):
    """The finished games by ruleset, and the games in play."""
    finished = {name: Game([ada, ben], name, bots=int(name == "shamazantha")) for name in BUILT_IN}
    finished["sealed"] = Game([ada, ben], "shamazantha", bots=0, signed_moves=True, sealed_deal=True)
    for game in finished.values():
        game.play_out()
    playing = [Game([ada, ben], name, bots=0, clock={"turn_seconds": 86_400}) for name in BUILT_IN]
    for game in playing:
        for _ in range(8):
            game.move()
    ada.insist("POST", f"{playing[0].path}/chat", {"text": "Good luck, Bén"})
    ada.insist("PUT", f"{playing[0].path}/notes", {"text": "Keep the heather."})
    wish = {"ruleset": "renature", "seats": ["me", "open"], "options": {"visibility": "public"}}
    ada.insist("POST", "/v1/games", wish)
    ids = [each.get("/v1/me")["id"] for each in (ada, ben)]
    terms = {"title": "Cup", "ruleset": "shamazantha", "players": ids, "table_size": 2, "rounds": 2}
    ada.insist("POST", "/v1/leagues", terms)
    ada.insist("POST", "/v1/me/devices", {"name": "Phone"})
    outbox = Outbox(connect(service.redis_url))
    # A league's hourly look is always owed.
    wait_until(lambda: outbox.owed("projections") + outbox.owed("analysis") == 1, "the workers", 600)
    assert turnbook("pack", "--data", service.data).returncode == 0
    return finished, playing


def play_with_our_client(service, kept):
    """A player with a language and a limited token, a sealed game that is over, and one that goes on."""
    di = OurClient(service.url, keep=kept)
    di.register("Di")
    over, playing = (di.create("shamazantha", ["me", "bot:random"], signed_moves=True)["id"] for _ in "ab")
    di.play(over, lambda game: game["legal"][0])
    plain = Client(service.url, di.token)
    plain.insist("PATCH", "/v1/me", {"language": "ru", "time_zone": "Europe/Rome"})
    reader = plain.insist("POST", "/v1/me/devices", {"name": "Bridge", "scope": "read"}).json["token"]
    plain.once("POST", f"/v1/games/{playing}/commands", {"expected_version": 0, "command": {"type": "pause"}})
    return {"token": di.token, "reader": reader, "over": over, "playing": playing}


def answers(client, finished, playing):
    me = client.get("/v1/me")["id"]
    paths = ["/v1/key", "/v1/me", "/v1/me/inbox", "/v1/lobby", f"/v1/players/{me}/statistics"]
    paths += [f"/v1/rulesets/{name}/leaderboard" for name in BUILT_IN]
    paths += ["/v1/me/devices", "/v1/me/leagues"]
    paths += [game.path for game in (*finished.values(), *playing)]
    paths += [f"{playing[0].path}/{part}" for part in ("chat", "notes", "events")]
    return {path: client.get(path) for path in paths}


def keep(folder):
    with Service(*LEAN, environment={"TURNBOOK_PUBLIC_URL": "http://127.0.0.1:8000"}) as service:
        ada, ben = (Client(service.url).sign_up(name) for name in ("Ada", "Bén"))
        folder.mkdir(parents=True)
        ours = play_with_our_client(service, folder / "client")
        finished, playing = play(service, ada, ben)
        freeze(service, "workers.")
        owed = Game([Client(service.url).sign_up("Cy")], "shamazantha", bots=1)
        pass_turn_to_bot(owed)

        for name, game in finished.items():
            (folder / f"{name}.jsonl").write_bytes(game.export())
        manifest = {
            "time": round(time.time()),
            "players": [
                {"token": each.token, "answers": answers(each, finished, playing)} for each in (ada, ben)
            ],
            "receipts": {name: game.moves[-1].receipt for name, game in finished.items()},
            "playing": [game.id for game in playing],
            "client": ours,
            "bot_to_move": owed.moves[-1].receipt,
        }
        (folder / "manifest.json").write_text(json.dumps(manifest) + "\n")
        assert turnbook("backup", folder / "backup.gz", "--data", service.data).returncode == 0

        redis = connect(service.redis_url)
        freeze(service, "app.cli api")
        # They name this host, and are made again by themselves.
        redis.delete(*redis.keys("rq:*"), *redis.keys(f"{keys.HOST_CLOCKS}*"))
        redis.bgrewriteaof()
        wait_until(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])
        service.kill()
        with tarfile.open(folder / "data.tar.gz", "w:gz") as packed:
            packed.add(service.data / "appendonlydir", "appendonlydir")


def keep_tables(file):
    """Random table commands, with how the table stood after each."""
    kept = []
    for seed in range(24):
        chance = Shuffle(f"kept {seed}")
        seats = " ".join(chance.choice(["open"] * 3 + ["bot:random"]) for _ in range(2 + chance.below(3)))
        rules, timing = registry.find(chance.choice(BUILT_IN[1:])), chance.choice(CLOCKS[1:])
        game = Sitting(seats, rules, join=False, seed=str(seed), clock=timing, sealed_deal=seed % 3 == 0)
        noted = {}
        for _ in range(500):
            if len(game.records) < 70:
                throw_something(game, chance)
                noted[game.table.version] = facts(game.table)
        log = Log(game.chain.header, game.records, Seal(str(seed)))
        kept.append({"log": log.export().decode(), "facts": list(noted.values())})
    file.parent.mkdir()
    file.write_bytes(gzip.compress(json.dumps(kept).encode(), mtime=0))


if __name__ == "__main__":
    release = RELEASES / version("turnbook")
    if release.exists():
        sys.exit(f"{release} is kept already.")
    keep(release)
    keep_tables(RELEASES.parent / f"table-{release.name}" / "tables.json.gz")
