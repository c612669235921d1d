"""The signing key: rotating it, and a store that has lost it."""

import pytest
from click.testing import CliRunner

from app.cli import main
from app.club.notices.store.channels import Addresses
from app.games.queries import exports
from app.platform.settings import Settings
from app.platform.store import keys
from app.wiring import wire
from replays.proof.evidence import from_receipts
from replays.proof.verify import verify
from rig.servers import RedisServer
from tests.helpers.inside import finished_game


@pytest.fixture(scope="module")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture
def turnbook(redis_server):
    return lambda *words: CliRunner().invoke(main, [*map(str, words), "--redis-url", redis_server.url])


@pytest.fixture(params=["begun by this release", "begun by 1.0.0"])
def service(redis_server, turnbook, request):
    redis_server.client().flushall()
    if request.param == "begun by 1.0.0":
        redis_server.client().mset({keys.FORMAT: 1, keys.SIGNING_KEY: "1f" * 32})
    assert turnbook("pack").exit_code == 0
    return wire(Settings(redis_server.url))


def receipt(service, game):
    return service.newest_signer().receipt(game.id, game.table.version, game.chain.hash)


def test_receipts_and_pinned_keys_from_before_a_rotation_hold_for_exports_after_it(service, turnbook):
    game = finished_game(service)
    receipts, derived = [receipt(service, game)], service.derived("link")
    for _ in range(2):
        old_key = service.key_ring().private_key
        said = turnbook("key", "rotate").output
        receipts.append(receipt(service, game))
        assert f"Public key: {receipts[-1].public_key}" in said and service.key_ring().private_key != old_key

    export = exports.sealed_export(service, game)
    assert len({each.public_key for each in receipts}) == 3
    assert all(
        verify(export, public_key=each.public_key, evidence=from_receipts(receipts)).sound
        for each in receipts
    )
    assert not verify(export, public_key="ab" * 32, evidence=from_receipts(receipts)).sound
    assert wire(service.settings).derived("link") == derived


def test_a_store_with_games_and_no_key_is_refused_until_a_backup_gives_it(service, turnbook, tmp_path):
    game = finished_game(service)
    turnbook("backup", tmp_path / "old.gz")
    turnbook("key", "rotate")
    turnbook("backup", tmp_path / "new.gz")
    before = service.key_ring()
    assert "has its signing key" in turnbook("key", "new").output
    service.store.redis.delete(keys.SIGNING_KEY)

    for command in (["serve", "--port", 0], ["doctor"], ["key", "rotate"]):
        refused = turnbook(*command)
        assert refused.exit_code == 1 and "turnbook key recover BACKUP" in refused.output
    assert "before the key's last rotation" in turnbook("key", "recover", tmp_path / "old.gz").output
    assert not service.store.redis.exists(keys.SIGNING_KEY)
    assert receipt_key(turnbook("key", "recover", tmp_path / "new.gz")) == receipt(service, game).public_key
    assert service.key_ring() == before


def test_a_lost_key_is_replaced_only_on_request(service, turnbook):
    game = finished_game(service)
    old = receipt(service, game)
    service.store.redis.delete(keys.SIGNING_KEY)
    assert receipt_key(turnbook("key", "new")) != old.public_key
    assert verify(
        exports.sealed_export(service, game), evidence=from_receipts([receipt(service, game)])
    ).sound


def test_addresses_are_indexed_afresh_if_the_secret_was_lost_with_the_key(service, turnbook):
    addresses = Addresses(service.store.redis)
    addresses.add("hashed under the old secret", "ada")
    addresses.set_complete()
    service.store.redis.delete(keys.SIGNING_KEY, keys.KEY_HISTORY)
    assert "no longer work" in turnbook("key", "new").output
    assert not addresses.is_complete() and addresses.players("hashed under the old secret") == []


def receipt_key(result):
    return result.output.split()[-1]
