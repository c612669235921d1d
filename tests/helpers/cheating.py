"""What the tests of a dishonest operator share: careful players, short games and the operator's tools."""

from app.platform.store import keys
from replays.log.signing import Signer
from turnbook.client import Client

RESIGN = {"type": "resign"}
THIEF = Signer("66" * 32)


class Player(Client):
    def __init__(self, office, name):
        self.warnings, self.folder = [], office.folder
        super().__init__(office.url, keep=False, warn=self.warnings.append)
        self.register(name)

    def move(self, game, choice=0):
        now = self.game(game)
        return self.send(now, now["legal"][choice])

    def resign(self, game):
        return self.send(self.game(game), RESIGN)

    def evidence(self, game):
        self.save_evidence(game, path := self.folder / "evidence.json")
        return path.read_bytes()


def begun(ada, bo, **options):
    game = ada.create("shamazantha", **{"sealed_deal": False, **options})
    bo.join(game["id"], game["invite"])
    return ada.game(game["id"])["id"]


def played(ada, bo, **options):
    """Ada cuts, Bo takes a portion, and Bo resigns."""
    game = begun(ada, bo, **options)
    ada.move(game)
    bo.move(game)
    bo.resign(game)
    return game


def turn_back(office, game, version):
    """Drops the records after this version from Redis."""
    redis, key = office.inside.store.redis, keys.log(game)
    entries = redis.xrange(key, max=f"{version}-0")
    pipeline = redis.pipeline().delete(key)
    for place, fields in entries:
        pipeline.xadd(key, fields, place)
    pipeline.execute()
