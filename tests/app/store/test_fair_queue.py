from concurrent.futures import ThreadPoolExecutor
from queue import Empty

import pytest

from app.platform.store.fair_queue import FairQueue
from rig.servers import wait_until


def test_waiters_are_served_in_order_and_no_newcomer_overtakes_them():
    queue, waiters = FairQueue(5), []
    with ThreadPoolExecutor(5) as threads:
        for _ in range(5):
            waiters.append(threads.submit(queue.get, timeout=120))
            wait_until(lambda: len(queue._waiting) == len(waiters))
        for item in range(5):
            queue.put_nowait(item)
            with pytest.raises(Empty):
                queue.get_nowait()
    assert [waiter.result() for waiter in waiters] == [0, 1, 2, 3, 4]


def test_a_waiter_that_gives_up_takes_nothing_with_it():
    queue = FairQueue(1)
    with pytest.raises(Empty):
        queue.get(timeout=0.01)
    queue.put_nowait("connection")
    assert queue.get_nowait() == "connection"
