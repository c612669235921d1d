from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import ConnectionError, ResponseError

from app.store.batches import Batches
from app.store.connection import connect
from tests.servers import RedisServer


@pytest.fixture
def redis():
    with RedisServer() as server:
        yield server


def test_each_thread_gets_its_own_reply_or_refusal_and_each_command_runs_once(redis):
    client = connect(redis.url)
    batches = Batches(client)

    def ask(number):
        if number % 7 == 0:
            with pytest.raises(ResponseError, match=f"no {number}$"):
                batches.send("EVAL", "return redis.error_reply('ERR no ' .. ARGV[1])", 0, number)
        batches.send("INCR", "count")
        return int(batches.send("ECHO", number))

    with ThreadPoolExecutor(32) as pool:
        assert list(pool.map(ask, range(1000))) == list(range(1000))
    assert client.get("count") == b"1000"


def test_everyone_is_told_when_redis_is_away_and_served_when_it_is_back(redis):
    batches = Batches(connect(redis.url))
    batches.send("PING")
    redis.kill()
    with ThreadPoolExecutor(8) as pool:
        faults = [each.exception() for each in [pool.submit(batches.send, "PING") for _ in range(40)]]
    assert all(isinstance(fault, ConnectionError) for fault in faults)
    redis.start()
    assert batches.hash_at("nothing") == {}
