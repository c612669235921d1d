import sys

from app.api.switching import USUAL_SECONDS, Switching, interval


def test_threads_switch_quickly_only_while_a_request_may_compute_for_long():
    before, switching = sys.getswitchinterval(), Switching()
    try:
        seen = []
        for change, may_be_long in ((1, False), (1, True), (-1, True)):
            switching.count(change, may_be_long)
            seen.append(round(sys.getswitchinterval(), 3))
    finally:
        sys.setswitchinterval(before)
    assert seen == [USUAL_SECONDS, 0, USUAL_SECONDS]


def test_a_crowd_of_waiting_threads_never_wakes_more_often_than_a_core_can_bear():
    wakings = [requests / interval(requests, True) for requests in range(1, 16_384)]
    assert max(wakings) < 42_000
