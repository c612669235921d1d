import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.store.connection import UNAVAILABLE, connect
from app.store.shortcut import shortcut
from tests.servers import RedisServer


@pytest.fixture
def server():
    with RedisServer() as server:
        yield server


def test_many_threads_share_few_connections_and_each_gets_its_own_reply(server):
    send = shortcut(connect(server.url, connections=4))
    words = [b"%d" % number for number in range(400)]
    with ThreadPoolExecutor(40) as threads:
        assert list(threads.map(lambda word: send("ECHO", word), words)) == words
    assert len(server.client().client_list()) <= 4 + 1


def test_the_first_command_after_a_restart_gets_through(server):
    send = shortcut(server.client())
    send("SET", "kept", "Äpfel")
    server.restart()
    assert send("GET", "kept") == "Äpfel".encode()


def test_a_silent_server_is_unavailable_and_its_late_reply_reaches_nobody(server):
    send = shortcut(connect(server.url, timeout=2))
    send("PING")
    server.process.send_signal(signal.SIGSTOP)
    with pytest.raises(UNAVAILABLE):
        send("ECHO", "late")
    server.process.send_signal(signal.SIGCONT)
    assert send("ECHO", "next") == b"next"


def test_a_full_server_is_unavailable(server):
    server.client().config_set("maxmemory", 1)
    with pytest.raises(UNAVAILABLE):
        shortcut(server.client())("SET", "more", "data")
