"""One service behind one address, while its Redis is full, hangs, fails over or withholds permissions."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.platform.launch.errors import CannotStart
from app.platform.settings import Settings
from app.platform.store import keys
from app.platform.store.backup.last import last_backup
from app.platform.store.connection import connect
from app.platform.store.outbox import Outbox
from app.upkeep.backups import Schedule, make_if_due
from app.upkeep.startup import check_store
from rig.checks import faults_of
from rig.client import Client
from rig.cutter import Cutter
from rig.servers import ROOT, RedisServer, Service, wait_until
from tests.helpers.operating import LEAN, new_game, turnbook
from tests.helpers.topologies import replicated


def acl_of_the_manual():
    [line] = [x for x in (ROOT / "docs/scaling.md").read_text().splitlines() if x.startswith("ACL SETUSER")]
    return line.split()


@pytest.fixture(scope="module")
def stage():
    """The service runs as the user that the manual describes."""
    with replicated() as servers, Cutter(servers[0].folder / "one.sock", servers[0].socket) as address:
        for server in servers:
            server.client().execute_command(*acl_of_the_manual())
        with Service(*LEAN, redis_url=address.url.replace("//", "//turnbook:PASSWORD@")) as service:
            yield service, address, list(servers)


def test_the_manuals_acl_line_is_enough_for_play_and_for_every_command(stage, tmp_path):
    service, _, (primary, _) = stage
    game = new_game(service.url)
    game.play_out()
    assert faults_of(game) == []
    for command in (["pack"], ["rebuild"], ["backup", tmp_path / "backup.gz"]):
        result = turnbook(*command, "--redis-url", service.redis_url)
        assert result.returncode == 0, result.stderr
    assert primary.client().execute_command("ACL", "LOG") == []


@pytest.mark.parametrize(
    ("taken", "needed"),
    [
        ("resetchannels", "&tb:*"),
        ("-@dangerous", "+info"),
        ("-@scripting", "+@scripting"),
        ("resetkeys ~tb:*", "~rq:*"),
        ("-@dangerous resetchannels resetkeys", "+info ~tb:* ~rq:* &tb:*"),
    ],
)
def test_a_user_who_lacks_a_permission_is_told_the_rule_to_add(stage, taken, needed):
    primary = stage[2][0]
    client, settings = primary.client(), Settings(primary.url.replace("//", "//other:PASSWORD@"))
    client.execute_command("ACL", "SETUSER", "other", "reset", *acl_of_the_manual()[3:], *taken.split())
    with pytest.raises(CannotStart) as refusal:
        check_store(settings)
    assert str(refusal.value).endswith(f"ACL SETUSER NAME {needed}")
    client.execute_command("ACL", "SETUSER", "other", *needed.split())
    check_store(settings)


def test_a_full_redis_is_not_ready(stage):
    service, _, (primary, _) = stage
    visitor = Client(service.url)
    primary.client().config_set("maxmemory", 1)
    try:
        wait_until(lambda: "maxmemory" in visitor.once("GET", "/readyz").json.get("detail", ""))
        assert visitor.once("GET", "/healthz").status == 200
    finally:
        primary.client().config_set("maxmemory", 0)
    assert visitor.get("/readyz") == {"status": "ok"}


def test_metrics_and_readiness_answer_while_redis_hangs(stage):
    service, _, (primary, _) = stage
    visitor, began = Client(service.url), time.monotonic()
    os.kill(primary.process.pid, signal.SIGSTOP)
    try:
        assert b"turnbook_store_up 0.0" in visitor.once("GET", "/metrics").body
        assert visitor.once("GET", "/readyz").json["detail"] == "Redis does not answer."
        assert time.monotonic() - began < 10  # the time that one request to Redis would take
    finally:
        os.kill(primary.process.pid, signal.SIGCONT)
    wait_until(lambda: b"turnbook_store_up 1.0" in visitor.once("GET", "/metrics").body)


def test_every_process_follows_a_failover_behind_one_address(stage, tmp_path):
    service, address, servers = stage
    old, new = servers
    game, visitor = new_game(service.url, moves=3), Client(service.url)
    game.wait_for_turn()
    seen = game.people[0].get(game.path)["version"]
    wait_until(lambda: new.client().xlen(keys.log(game.id)) == seen)
    # With no task due, the relay only reads. So does the maker of backups.
    soon = (time.time() + 600) * 1000
    wait_until(lambda: all(due > soon for due in Outbox(old.client()).earliest().values()), "the jobs")
    reader = connect(service.redis_url)
    reader.ping()
    new.client().replicaof("NO", "ONE")
    with RedisServer(tcp=True) as nowhere:
        pass
    old.client().replicaof("127.0.0.1", nowhere.port)  # so that it passes on no news either
    wait_until(lambda: "read-only" in visitor.once("GET", "/readyz").json.get("detail", ""))

    address.redis = new.socket
    servers.reverse()
    with ThreadPoolExecutor(1) as pool:
        heard = pool.submit(
            Client(service.url, game.people[0].token).get, f"{game.path}/events?after={seen}&wait=60"
        )
        wait_until(lambda: new.client().pubsub_numsub(keys.news(game.id))[0][1], "the waiter to follow")
        game.play_out()
        assert heard.result()["records"]
    assert faults_of(game) == []
    now = time.time_ns() // 10**6
    assert make_if_due(Schedule(tmp_path, 24, 1), reader, now)
    assert last_backup(new.client()).at == now
