"""A game that a restore reopens after its end."""

import pytest

from app.games.commands import reopened
from domain.table import messages as m
from replays.log.public import public_part
from replays.proof.verify import verify
from rig.servers import RedisServer
from tests.helpers.club import Club


@pytest.fixture
def redis_url():
    with RedisServer() as server:
        yield server.url


@pytest.mark.parametrize("moves_since", [0, 3])
def test_a_receipt_for_the_lost_end_voids_the_game_once(redis_url, moves_since):
    club = Club(redis_url)
    game = club.start(*club.register("Ada", "Bo"))
    backup = {key: club.redis.dump(key) for key in club.redis.scan_iter()}
    club.act(game, 1, m.Resign())
    public = public_part(club.export(game).splitlines()[-1])
    receipt = club.service.signer.receipt(game, 3, club.service.games.load(game).chain.hash)
    club.redis.flushall()
    for key, value in backup.items():
        club.redis.restore(key, 0, value)

    club = Club(redis_url)
    for _ in range(moves_since):
        club.move(game)
    assert club.table(game).status == "playing"
    assert [len(reopened.close(club.service, game, receipt, public).records) for _ in range(2)] == [1, 0]
    assert club.table(game).result.ending == "voided"
    assert verify(club.export(game)).sound
