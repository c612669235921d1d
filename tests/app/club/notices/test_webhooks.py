from contextlib import ExitStack

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from app.club.notices import couriers, delivering, hooks
from app.club.notices.sending import Undelivered
from app.club.notices.store.channels import (
    MOST_CHANNELS,
    MOST_SETTLED,
    Channel,
    Channels,
    Delivery,
    Owed,
    Try,
)
from app.platform.idempotency import NO_KEY
from app.platform.store.connection import connect
from app.platform.store.outbox import Task
from rig.servers import wait_until
from tests.helpers.by_post import DAY, HOUR, Hook, Receiver, finish_turn
from tests.helpers.client import Client, together


@pytest.fixture
def ada(office):
    return office.players("Ada")[0]


@pytest.fixture
def bo(office):
    return office.players("Bo")[0]


def tried(office, hook, times):
    """The newest delivery, once it has been tried so often."""
    return office.until(lambda: (log := hook.log()) and len(log[0]["tries"]) >= times and log[0], "a try")


def test_a_turn_brings_a_signed_notice_with_the_news_and_the_link(office, ada, bo):
    with Hook(bo) as hook:
        game = together([ada, bo], clock={"turn_seconds": DAY})
        finish_turn(ada, game)
        [notice] = office.until(hook.notices)
        [waiting] = bo.get("/v1/me/inbox")["games"]
        data = notice["data"]
        assert (notice["type"], data["game"], data["seat"]) == ("your_turn", game["id"], 1)
        assert (data["story"], data["url"], data["deadline"]) == tuple(
            map(waiting.get, ("since", "url", "deadline"))
        )
        [post], delivery = hook.taken, tried(office, hook, 1)
        assert (delivery["id"], delivery["status"]) == (post.headers["webhook-id"], "delivered")
        with pytest.raises(WebhookVerificationError):
            Webhook(hook.channel["secret"]).verify(post.body.replace(b"Ada", b"Eve"), post.headers)


def test_a_turn_brings_one_notice_whatever_its_steps_and_however_often_the_job_runs(office, ada, bo):
    with Hook(ada) as hook:
        game = together([ada, bo], "renature")
        office.until(hook.notices)
        assert ada.move(game)["to_act"] == [0]
        again = Task("notices", "notify", game["id"], (ada.id, "your_turn", str(game["version"])))
        for _ in range(3):
            office.inside.store.outbox.add(again, 0)
            office.settle()
        for player, wish in ((ada, "pause"), (bo, "pause"), (bo, "resume")):
            player.send(game, {"type": wish})
        office.settle()
        assert len(hook.tried) == 1


def test_a_retry_keeps_its_id_and_the_log_shows_every_try(office, ada, bo):
    with Hook(ada) as hook:
        hook.answer = 500
        together([ada, bo])
        tried(office, hook, 1)
        office.skip(10)
        second = tried(office, hook, 2)
        assert second["status"] == "pending"
        assert second["next_try_at"] - second["tries"][-1]["time"] >= 24_000
        hook.answer = 200
        office.skip(HOUR)
        office.until(lambda: hook.log()[0]["status"] == "delivered")
        *failed, last = hook.log()[0]["tries"]
        assert ({each["code"] for each in failed}, last["code"], last["error"]) == ({500}, 200, None)
        assert len({post.headers["webhook-id"] for post in hook.tried}) == len(hook.notices()) == 1


def test_tries_back_off_with_jitter_for_days_and_then_stop():
    def times():
        delivery = Delivery("msg_1", "your_turn", "game", 0, "pending", 0, ())
        while delivery.status == "pending":
            attempt = Try(delivery.next_try_at, 500, "No.")
            delivery = delivering.after_try(delivery, attempt, Undelivered("No."), gone=False)
        assert delivery.status == "failed"
        return [each.time / 1000 for each in delivery.tries]

    first = times()
    assert first[1] <= 6
    assert 4 * DAY < first[-1] < 6.2 * DAY
    assert first != times()


def test_a_notice_of_a_turn_that_is_over_is_not_tried_again(office, ada, bo):
    with Hook(ada) as hook:
        hook.answer = 503
        game = together([ada, bo])
        tried(office, hook, 1)
        finish_turn(ada, game)
        office.skip(HOUR)
        office.until(lambda: hook.log()[0]["status"] == "dropped")
        hook.answer, before = 204, len(hook.tried)
        office.skip(DAY)
        office.settle()
        assert len(hook.tried) == before


def test_a_notice_that_a_pause_dropped_comes_when_play_goes_on(office, ada, bo):
    with Hook(ada) as hook:
        hook.answer = 503
        game = together([ada, bo])
        tried(office, hook, 1)
        for player in (ada, bo):
            player.send(game, {"type": "pause"})
        office.skip(HOUR)
        office.until(lambda: hook.log()[0]["status"] == "dropped")
        hook.answer = 204
        bo.send(game, {"type": "resume"})
        assert [notice["type"] for notice in office.until(hook.notices)] == ["your_turn"]


def test_410_disables_a_channel_until_a_test_gets_through(office, ada, bo):
    def status():
        return ada.get("/v1/me/channels")["channels"][0]["status"]

    with Hook(ada) as hook:
        hook.answer = 410
        together([ada, bo])
        assert (tried(office, hook, 1)["status"], status()) == ("failed", "disabled")
        hook.answer = 204
        together([ada, bo])
        office.settle()
        assert len(hook.tried) == 1
        ada.post(f"{hook.path}/test", expect=202)
        office.until(lambda: status() == "active")
        assert [notice["type"] for notice in hook.notices()] == ["test"]


def test_takebacks_disputes_and_the_end_are_told_to_the_others(office, ada, bo):
    [referee] = office.players("Ref")
    office.inside.store.players.set_referee(referee.id, True)
    wanted = ["takeback_asked", "dispute_opened", "dispute_ruled", "game_over"]
    with Hook(ada, notices=wanted) as asker, Hook(bo, notices=wanted) as other:
        game = together([ada, bo])
        finish_turn(ada, game)
        bo.move(game)
        for player, wish in (
            (ada, {"type": "take_back"}),
            (ada, {"type": "open_dispute", "version": 2, "reason": "A slip"}),
            (referee, {"type": "dismiss_dispute", "reason": "It stands"}),
            (ada, {"type": "open_dispute", "version": 2, "reason": "Again"}),
            (ada, {"type": "withdraw_dispute"}),
            (ada, {"type": "resign"}),
        ):
            player.send(game, wish)
            office.settle()
        assert [notice["type"] for notice in asker.notices()] == ["dispute_ruled", "game_over"]
        assert [(notice["type"], notice["data"]["story"][0]) for notice in other.notices()] == [
            ("takeback_asked", "Ada asks to take back their last move."),
            ("dispute_opened", 'Ada disputes step 2: "A slip".'),
            ("dispute_ruled", 'The referee dismisses the dispute: "It stands".'),
            ("dispute_opened", 'Ada disputes step 2: "Again".'),
            ("dispute_ruled", "The dispute is withdrawn."),
            ("game_over", "Ada resigns."),
        ]
        assert other.notices("game_over")[0]["data"]["result"]["winners"] == [1]


def test_a_notice_holds_only_what_its_reader_may_see(office, ada, bo):
    def dealt(player):
        story = player.game(game, "/story")["passages"][-1]["sentences"]
        return {sentence["text"] for sentence in story}

    with Hook(ada) as own, Hook(ada, "slack") as room:
        game = together([ada, bo], "renature")
        [notice], [message] = office.until(own.notices), office.until(room.messages)
        public = dealt(Client(office.url))
        hers, his = dealt(ada) - public, dealt(bo) - public
        assert hers and his
        assert set(notice["data"]["story"]) & (hers | his) == hers
        in_the_room = set(message["blocks"][1]["text"]["text"].splitlines()[1:])
        assert in_the_room and in_the_room <= public


def test_receivers_that_hang_hold_up_nobody_else(office, ada, bo):
    [cy] = office.players("Cy")
    with Hook(ada) as slow, Hook(bo) as quick:
        slow.answer = lambda request: slow.closing.wait(120)
        for _ in range(8):
            together([ada, cy])
        office.until(lambda: len(slow.tried) >= couriers.MOST_FOR_A_PLAYER)
        together([bo, cy])
        office.until(quick.notices)
        assert not any(delivery["tries"] for delivery in slow.log())
        assert len(slow.tried) == couriers.MOST_FOR_A_PLAYER


@pytest.mark.parametrize("kind", ["webhook", "discord", "slack"])
def test_a_server_that_allows_no_network_sends_nothing_to_loopback(server, nobody, kind):
    player = nobody.register()
    with Receiver() as receiver:
        refusal = player.post("/v1/me/channels", {"kind": kind, "address": receiver.url}, expect=422)
        assert refusal["code"] == "address_not_public"
        # As if it had been added while the operator still allowed it.
        with connect(server.redis_url) as redis:
            Channels(redis).add(
                player.id,
                Channel("c1", kind, receiver.url, (), "active", 0, hooks.new_secret()),
                None,
                NO_KEY,
            )
        path = "/v1/me/channels/c1"
        player.post(f"{path}/test", expect=202)
        [attempt] = wait_until(lambda: player.get(f"{path}/deliveries")["deliveries"][0]["tries"])
        assert "not a public one" in attempt["error"]
        assert not receiver.tried


def test_channels_are_capped_and_their_owners_alone(office, ada, bo):
    with ExitStack() as stack:
        first, *_ = [stack.enter_context(Hook(ada)) for _ in range(MOST_CHANNELS)]
        for address, code in ((first.url, "too_many_channels"), (first.channel["address"], "channel_exists")):
            assert (
                ada.post("/v1/me/channels", {"kind": "webhook", "address": address}, expect=409)["code"]
                == code
            )
        assert not any("secret" in channel for channel in ada.get("/v1/me/channels")["channels"])
        for method, tail in (("DELETE", ""), ("POST", "/test"), ("GET", "/deliveries")):
            assert bo.call(method, first.path + tail, expect=404)["code"] == "no_such_channel"
        ada.call("DELETE", first.path, expect=204)
        assert len(ada.get("/v1/me/channels")["channels"]) == MOST_CHANNELS - 1


def test_the_log_keeps_the_latest_deliveries_and_all_that_are_pending(office, ada):
    store, never = office.inside.store.channels, 10**13
    with Hook(ada) as hook:
        for number in range(MOST_SETTLED + 5):
            delivery = Delivery(str(number), "test", None, number, "pending", 0, ())
            task = Task("notices", "deliver", ada.id, (hook.channel["id"], delivery.id))
            store.queue(ada.id, hook.channel["id"], Owed(delivery, task, never))
            if number:
                store.record(
                    ada.id,
                    hook.channel["id"],
                    Delivery(str(number), "test", None, number, "failed", None, ()),
                )
        assert [int(each["id"]) for each in hook.log()] == [*range(MOST_SETTLED + 4, 4, -1), 0]


def test_a_player_gets_their_channels_with_their_data_and_leaves_none_behind(office, ada, bo):
    with Hook(ada) as hook:
        hook.answer = 500
        together([ada, bo])
        tried(office, hook, 1)
        [data] = ada.get("/v1/me/data")["notices"]
        assert (data["channel"]["address"], data["deliveries"][0]["notice"]) == (
            hook.channel["address"],
            "your_turn",
        )
        ada.call("DELETE", "/v1/me", expect=204)
        office.skip(HOUR)
        office.settle()
        left = [key.decode().split(":")[2] for key in office.inside.store.redis.scan_iter(f"*{ada.id}*")]
        assert not {"channels", "deliveries", "settled"} & set(left)
