"""The atomic append, the listings and the outbox, on a real server."""

import pytest

from app.club.store import Store
from app.games.store.listings import Listed
from app.games.store.streams import Conflict, Effects, Entry
from app.platform.idempotency import Answer, Attempt
from app.platform.store import keys
from app.platform.store.connection import UNAVAILABLE
from app.platform.store.outbox import LEASE_MS, Task
from rig.servers import RedisServer

NOTHING = Effects({}, {}, (), False)
KEY = Attempt("key", "request")
START = (0, "")
TASK = Task("bots", "bot_turn", "g", ("1",))
PREFIX = keys.partition("g")


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server, server.client() as client:
        yield client


@pytest.fixture
def store(redis):
    redis.flushall()
    return Store(redis)


def dump(redis):
    return {key: redis.dump(key) for key in redis.scan_iter()}


def test_the_layout_of_keys_never_changes():
    assert keys.log("0123456789abcdef") == "tb:{p03}:log:0123456789abcdef"
    assert keys.player("fedcba9876543210") == "tb:{p00}:player:fedcba9876543210"


def test_entry_n_has_the_id_n_0_and_its_bytes_are_kept_as_they_are(store, redis):
    entries = [Entry(b'{"a":[],"n":9007199254740991}', b"secret"), Entry("é".encode())]
    store.logs.append("g", START, entries, NOTHING)

    assert [entry_id for entry_id, _ in redis.xrange(keys.log("g"))] == [b"1-0", b"2-0"]
    assert (store.logs.read("g"), store.logs.read("g", 2), store.logs.read("g", 1, 1)) == (
        entries,
        entries[1:],
        entries[:1],
    )


@pytest.mark.parametrize("expected", [START, (1, "one"), (3, "two"), (2, "another")])
def test_a_wrong_version_or_hash_writes_nothing(store, redis, expected):
    store.logs.append("g", START, [Entry(b"one"), Entry(b"two")], NOTHING)
    before = dump(redis)
    with pytest.raises(Conflict):
        store.logs.append("g", expected, [Entry(b"x")], Effects({"l": 1}, {TASK: 1}, ["p"], True), KEY)

    assert dump(redis) == before


def test_a_repeated_key_gets_its_first_answer_and_adds_nothing(store, redis):
    first = Answer("request", first=1, last=1, repeated=True)
    assert store.logs.append("g", START, [Entry(b"one")], NOTHING, KEY) is None
    assert store.logs.append("g", (1, "one"), [Entry(b"two")], NOTHING, KEY) == first
    assert store.answers.find(KEY.in_log("g")) == first
    assert redis.hget(keys.beside("g", "answers"), "key") == b'{"first":1,"last":1,"request":"request"}'
    assert len(store.logs.read("g")) == 1
    assert 0 < redis.ttl(keys.beside("g", "answers")) <= 86_400


def test_a_long_import_is_one_append(store):
    store.logs.append("g", START, [Entry(b"%d" % number) for number in range(9000)], NOTHING)

    assert store.logs.read("g", 9000) == [Entry(b"8999")]


def test_a_full_server_refuses_the_append_whole(store, redis):
    redis.config_set("maxmemory", 1)
    try:
        with pytest.raises(UNAVAILABLE):
            store.logs.append("g", START, [Entry(b"one")], Effects({"l": 1}, {TASK: 1}, ["p"], True))
    finally:
        redis.config_set("maxmemory", 0)
    assert dump(redis) == {}


def test_the_append_survives_a_lost_script_cache(store, redis):
    store.logs.append("g", START, [Entry(b"one")], NOTHING)
    redis.script_flush()
    store.logs.append("g", (1, "one"), [Entry(b"two")], NOTHING)

    assert len(store.logs.read("g")) == 2


def test_pages_merge_the_partitions_in_order_even_through_equal_ranks(store):
    listed = sorted(Listed(-(number // 40), f"g{number}") for number in range(250))
    for rank, game in listed:
        store.logs.append(game, START, [Entry(b"one")], Effects({"lobby": rank}, {}, (), False))

    assert list(store.listings.each(["lobby"])) == listed
    assert store.listings.page(["lobby"], 3, listed[17]) == listed[18:21]


def test_relisting_leaves_a_game_alone_that_has_moved_on(store):
    store.logs.append("g", START, [Entry(b"one"), Entry(b"two")], Effects({"lobby": 5}, {}, (), False))

    assert not store.listings.relist("g", 1, {"lobby": None})
    assert list(store.listings.each(["lobby"])) == [Listed(5, "g")]
    assert store.listings.relist("g", 2, {"lobby": None})
    assert list(store.listings.each(["lobby"])) == []


def test_a_feed_gives_each_changed_game_once_however_many_there_are(store):
    _, marks = store.listings.feed("p", None)
    games = {f"g{number}" for number in range(1000)}
    for game in games:
        store.logs.append(game, START, [Entry(b"one")], Effects({}, {}, ["p"], False))

    heard = []
    while (found := store.listings.feed("p", marks))[0]:
        heard, marks = heard + found[0], found[1]
    assert sorted(heard) == sorted(games)
    store.logs.append("g7", (1, "one"), [Entry(b"two")], Effects({}, {}, ["p"], False))
    assert store.listings.feed("p", marks)[0] == ["g7"]


def test_a_claimed_task_comes_back_after_its_lease_until_it_is_finished(store):
    now, lease = 1_800_000_000_000, LEASE_MS["bots"]
    store.logs.append("g", START, [Entry(b"one")], Effects({}, {TASK: now}, (), True))

    def claim(at):
        return store.outbox.claim(PREFIX, "bots", at, 10)

    assert [claim(now - 1), claim(now), claim(now + lease - 1)] == [[], [(TASK, 1)], []]
    assert claim(now + lease) == [(TASK, 2)]
    store.outbox.finish([TASK])
    store.outbox.postpone(TASK, now)
    assert claim(now + 100 * lease) == []


def test_a_task_that_keeps_killing_its_worker_is_handed_out_ever_less_often(store):
    store.outbox.add(TASK, 0)
    waits, now = [], 0
    for _ in range(6):
        store.outbox.claim(PREFIX, "bots", now, 10)
        due = store.outbox.earliest()[PREFIX, "bots"]
        waits.append((due - now) // LEASE_MS["bots"])
        now = due

    assert waits == [1, 1, 1, 2, 4, 8]


def test_only_a_long_silence_is_an_outage(store):
    for now in (1000, 2000, 60_000, 61_000):
        store.uptime.beat(now, 0)
    store.uptime.beat(900_000, up_at=899_000)

    assert (store.uptime.outages(0), store.uptime.outages(60_000)) == ([(2000, 60_000)], [])


def test_the_first_signing_key_stays(store):
    assert [store.signing_keys.keep_first(key) for key in ("one", "two")] == ["one", "one"]
