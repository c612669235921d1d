import pytest

from app.platform.store import keys
from app.platform.store.connection import connect
from app.platform.store.outbox import Outbox, Task
from rig.servers import Service, wait_until
from tests.helpers.operating import LEAN, freeze, new_game, pass_turn_to_bot, turnbook, version


@pytest.fixture
def clock(tmp_path):
    (tmp_path / "clock").write_text("0")
    return {"TURNBOOK_CLOCK_FILE": str(tmp_path / "clock")}


@pytest.fixture
def service(clock):
    with Service(*LEAN, environment=clock) as own:
        yield own


def test_a_healthy_store_passes_whether_or_not_the_service_runs(service):
    new_game(service.url).play_out()
    new_game(service.url, moves=2)
    for _ in ("running", "stopped"):
        result = turnbook("doctor", "--data", service.data)
        assert result.returncode == 0 and "Logs: 2 verified." in result.stdout
        service.stop()
    assert not (service.data / "redis.sock").exists()


def test_it_names_a_risky_setting_and_a_changed_record(service):
    game, redis = new_game(service.url, people=2, bots=0, moves=4), connect(service.redis_url)
    redis.config_set("appendfsync", "everysec")
    entries = redis.xrange(keys.log(game.id))
    redis.delete(keys.log(game.id))
    for entry, fields in entries:
        if entry == b"4-0":
            fields[b"record"] = fields[b"record"].replace(b'"time":1', b'"time":2')
        redis.xadd(keys.log(game.id), fields, entry)
    result = turnbook("doctor", "--data", service.data)
    assert result.returncode == 1
    assert "`appendfsync everysec`" in result.stdout
    assert f"Game {game.id}: Version 4 was changed" in result.stdout


def test_it_names_games_whose_bot_does_not_move(service, clock, tmp_path):
    redis = connect(service.redis_url)
    late, forgotten = new_game(service.url), new_game(service.url)
    for game in (late, forgotten):
        game.wait_for_turn()
    freeze(service, "workers.")
    for game in (late, forgotten):
        pass_turn_to_bot(game)
    host = forgotten.people[0].get("/v1/me")["id"]
    Outbox(redis).finish([Task("bots", "bot_turn", forgotten.id, (str(version(forgotten)), host))])
    beaten = int(wait_until(lambda: redis.get(keys.HEARTBEAT)))
    (tmp_path / "later").write_text("600")
    (tmp_path / "later").replace(tmp_path / "clock")
    wait_until(lambda: int(redis.get(keys.HEARTBEAT)) > beaten + 500_000)

    lines = turnbook("doctor", "--data", service.data, **clock).stdout.splitlines()
    assert "Games: 2 problems." in lines
    assert any(late.id in line and "s late" in line for line in lines)
    assert any(forgotten.id in line and "not in the outbox" in line for line in lines)
