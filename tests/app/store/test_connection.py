import contextlib
import os
import signal
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import DataError, Redis, ResponseError

from app.club.store import Store
from app.platform.store.connection import (
    UNAVAILABLE,
    BadUrl,
    cause,
    connect,
    is_cluster,
    is_unavailable,
    primaries,
    without_password,
)
from app.platform.store.keys import PLAIN_PARTITIONS, use_tags
from app.platform.store.replicas import Confirmed
from rig.servers import RedisServer, free_port, wait_until
from tests.helpers.topologies import cluster, joining, with_sentinels

WRITE = "#!lua\nreturn redis.call('INCR', KEYS[1])"


@pytest.fixture
def server():
    with RedisServer() as running:
        yield running


def test_a_url_cannot_change_the_shape_of_replies(server):
    client = connect(f"{server.url}?protocol=3&decode_responses=true&legacy_responses=false")
    client.xadd("log", {"record": "one"}, "1-0")
    assert client.xread({"log": 0}) == [[b"log", [(b"1-0", {b"record": b"one"})]]]
    assert not is_cluster(client)


@pytest.mark.parametrize(
    "value", ["", "два слова\r\n", b"\0\xff", -(2**70), 0.1, float("inf"), memoryview(b"a")]
)
def test_a_value_is_stored_as_redis_py_itself_would_store_it(server, value):
    ours, usual = connect(server.url), Redis.from_url(server.url)
    ours.set("ours", value)
    usual.set("usual", value)
    assert usual.get("ours") == usual.get("usual")
    for no_value in (None, True, [value]):
        with pytest.raises(DataError):
            ours.set("ours", no_value)


def test_a_write_whose_reply_never_comes_is_not_sent_again(server):
    client = connect(f"{server.url}?retry_on_timeout=true", timeout=0.5)
    wait_until(server.answers)
    connection = client.connection_pool.get_connection()
    connection.send_command("CLIENT", "REPLY", "SKIP")
    client.connection_pool.release(connection)
    with pytest.raises(UNAVAILABLE):
        client.incr("writes")
    assert server.client().get("writes") == b"1"


def test_a_failure_to_connect_costs_the_pool_no_connection(server):
    client = connect(f"{server.url}?timeout=0.1", connections=1)
    server.kill()
    for _ in range(3):
        with pytest.raises(UNAVAILABLE, match="connecting"):
            client.ping()
    server.restart()
    assert client.ping()


def test_a_forked_process_opens_a_connection_of_its_own(server):
    client = connect(server.url)
    ours = client.client_id()
    if not (child := os.fork()):
        try:
            client.set("child", client.client_id())
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    assert int(client.get("child")) != ours == client.client_id()


def test_many_threads_share_a_few_connections(server):
    client = connect(f"{server.url}?timeout=60", connections=4)
    with ThreadPoolExecutor(200) as threads:
        counted = list(threads.map(lambda _: client.incr("count"), range(600)))
    assert sorted(counted) == list(range(1, 601))
    assert len(client.client_list()) <= 4


def test_those_who_wait_for_a_connection_fail_with_it_and_wait_out_no_timeout_of_their_own(server):
    client = connect(f"{server.url}?timeout=60", connections=1, timeout=0.2)
    pool = client.connection_pool
    held = pool.get_connection()
    os.kill(server.process.pid, signal.SIGSTOP)
    with ThreadPoolExecutor(5) as threads:
        waiting = [threads.submit(client.ping) for _ in range(5)]
        wait_until(lambda: len(pool.pool._waiting) == 5)
        held.send_command("PING")
        with pytest.raises(UNAVAILABLE, match="Timeout"):
            held.read_response()
        pool.release(held)
    assert {str(each.exception()) for each in waiting} == {"No connection available."}
    os.kill(server.process.pid, signal.SIGCONT)
    wait_until(server.answers)
    assert client.connection_pool.get_connection().is_connected


def test_tls_takes_a_plain_private_authority_on_every_python_and_no_other(tmp_path, monkeypatch):
    new_key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    for command in (
        f"req -x509 {new_key} -subj /CN=ours -keyout ca.key -out ca.crt",
        f"req {new_key} -subj /CN=localhost -keyout redis.key -out redis.csr",
        "x509 -req -in redis.csr -CA ca.crt -CAkey ca.key -set_serial 1 -out redis.crt",
    ):
        subprocess.run(["openssl", *command.split()], cwd=tmp_path, check=True, capture_output=True)

    def as_from_python_3_13(usual=ssl.create_default_context):
        context = usual()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_from_python_3_13)
    port, files = (
        free_port(),
        ("--tls-cert-file", tmp_path / "redis.crt", "--tls-key-file", tmp_path / "redis.key"),
    )
    with RedisServer("--tls-port", port, "--tls-auth-clients", "no", *files):
        assert connect(f"rediss://localhost:{port}?ssl_ca_certs={tmp_path}/ca.crt").ping()
        with pytest.raises(UNAVAILABLE, match="CERTIFICATE_VERIFY_FAILED"):
            connect(f"rediss://localhost:{port}").ping()


def test_a_client_fails_while_redis_is_away_and_works_once_it_is_back(server):
    client = server.client()
    client.set("kept", 1)
    server.kill()
    with pytest.raises(UNAVAILABLE):
        client.get("kept")
    server.restart()
    assert client.get("kept") == b"1"


@pytest.mark.parametrize(
    "trouble",
    [("CONFIG", "SET", "maxmemory", 1), ("CONFIG", "SET", "min-replicas-to-write", 1)],
    ids=["full", "too few replicas"],
)
def test_a_redis_that_refuses_writes_for_now_is_unavailable(server, trouble):
    client = server.client()
    client.execute_command(*trouble)
    for write in (lambda: client.incr("n"), lambda: client.eval(WRITE, 1, "n")):
        with pytest.raises(UNAVAILABLE) as refusal:
            write()
        assert is_unavailable(refusal.value)
    with pytest.raises(UNAVAILABLE):
        client.pipeline().incr("n").execute()
    assert client.get("n") is None


def test_a_replica_is_unavailable_for_writes(server):
    with RedisServer(tcp=True) as primary:
        client = server.client()
        client.replicaof("127.0.0.1", primary.port)
        with pytest.raises(UNAVAILABLE):
            client.eval(WRITE, 1, "n")


def test_a_wrong_command_is_a_fault_and_not_an_outage(server):
    client = server.client()
    client.set("text", "a")
    with pytest.raises(ResponseError) as refusal:
        client.xlen("text")
    assert not is_unavailable(refusal.value)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "localhost:6379",
        "http://localhost",
        "redis://localhost:port",
        "redis+ring://localhost:1",
        "redis+sentinel://localhost:1",
        "redis+cluster://localhost",
    ],
)
def test_a_bad_url_is_refused_with_the_forms_that_work(url):
    with pytest.raises(BadUrl, match="redis://HOST:PORT"):
        connect(url)


def test_a_url_is_shown_without_its_password():
    assert without_password("rediss://me:p@ss@host:1/0?password=x") == "rediss://host:1/0"
    assert without_password("unix:///run/redis.sock?password=x") == "unix:///run/redis.sock"


def test_a_cluster_spreads_the_partitions_over_its_shards():
    with cluster() as (url, _), connect(url) as client:
        for prefix in PLAIN_PARTITIONS:
            assert client.eval(WRITE, 1, f"{prefix}:n") == 1
        sizes = [server.dbsize() for server in primaries(client)]
        assert is_cluster(client)
        assert len(sizes) == 3 and sum(sizes) == 16 and min(sizes) >= 4


def test_a_cluster_is_writable_after_a_planned_failover(request):
    request.addfinalizer(lambda: use_tags(even=False))
    with cluster() as (url, shards), joining(shards[0], replica_of=shards[0]) as replica:
        store = Store(connect(url), 0)
        store.check_writable()
        # They vote, and only for a server that they know as a replica.
        wait_until(
            lambda: all(b"slave" in each.client().execute_command("CLUSTER", "NODES") for each in shards)
        )
        replica.client().execute_command("CLUSTER", "FAILOVER")
        wait_until(lambda: shards[0].client().info("replication")["role"] == "slave", "the failover")

        def writable():
            with contextlib.suppress(*UNAVAILABLE):
                store.check_writable()
                return True

        wait_until(writable, "the new primary to be found", 30)


def test_a_confirmed_write_follows_its_slot_to_a_new_shard():
    with cluster() as (url, (old, *_)), joining(old) as new, joining(old, replica_of=new) as replica:
        client, key = connect(url), "{b}:n"
        slot, write = client.keyslot(key), Confirmed(client, 1, WRITE)
        assert client.get_node_from_key(key).port == old.port
        for server, way, other in ((new, "IMPORTING", old), (old, "MIGRATING", new)):
            name = other.client().execute_command("CLUSTER", "MYID")
            server.client().execute_command("CLUSTER", "SETSLOT", slot, way, name)
        assert [write([key], []), write([key], [])] == [1, 2]
        assert client.get(key) == b"2"
        assert (old.client().dbsize(), replica.client().dbsize()) == (0, 1)


def test_a_sentinel_client_follows_a_failover():
    with with_sentinels() as (url, (primary, *_)), connect(url) as client:
        write = client.pipeline(transaction=False)
        wait_until(lambda: write.set("n", 1).wait(2, 1000).execute()[1] == 2)
        primary.kill()

        def counted():
            with contextlib.suppress(*UNAVAILABLE):
                return client.incr("n")

        assert wait_until(counted, "a new primary") == 2


def test_a_logged_cause_says_why_redis_is_away_but_quotes_no_command(server):
    client = server.client()
    client.config_set("maxmemory", 1)
    with pytest.raises(UNAVAILABLE) as full:
        client.pipeline(transaction=False).set("key", "a secret").execute()
    assert "a secret" in str(full.value)
    assert "a secret" not in cause(full.value) and "OutOfMemory" in cause(full.value)
    server.kill()
    with pytest.raises(UNAVAILABLE) as away:
        server.client().ping()
    assert "refused" in cause(away.value)
