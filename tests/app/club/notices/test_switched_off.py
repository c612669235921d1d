"""A notice that is switched off does not come, wherever on its way it was."""

from tests.helpers.by_post import HOUR, Hook
from tests.helpers.client import together


def test_one_that_waits_for_its_next_try_is_dropped(office):
    ada, bo = office.players("Ada", "Bo")
    with Hook(ada, notices=["your_turn"]) as hook:
        hook.answer = lambda request: request.wfile.write(b"HTTP/1.1 503 No\r\nRetry-After: 900\r\n\r\n")
        together([ada, bo])
        office.until(lambda: any(each["tries"] for each in hook.log()))
        ada.call("PATCH", hook.path, {"notices": ["game_over"]})
        hook.answer = 204
        office.skip(HOUR)
        office.settle()
        assert ([each["status"] for each in hook.log()], hook.taken) == (["dropped"], [])


def test_one_that_waits_in_a_digest_is_left_out(office):
    ada, bo = office.players("Ada", "Bo")
    with Hook(ada, digest=True, digest_hour=(office.now() // 1000 // HOUR + 2) % 24) as hook:
        together([ada, bo])
        bo.create(seats=["me", f"player:{ada.id}"])
        office.settle()
        ada.call("PATCH", hook.path, {"notices": ["challenge"]})
        office.skip(2 * HOUR)
        [digest] = office.until(hook.notices)
        assert [each["headline"] for each in digest["data"]["notices"]] == [
            "You are challenged to a game of Shamazantha"
        ]
