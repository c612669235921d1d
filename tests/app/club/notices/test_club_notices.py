"""The notices beyond a turn and an end: who is told, what they read, and when it is no longer sent."""

import json
from hashlib import sha256

import pytest

from app.club.notices.store.channels import NOTICES
from domain.shuffle import digest
from replays.log.signing import Signer
from tests.helpers.by_post import DAY, HOUR, Hook, finish_turn
from tests.helpers.client import together


@pytest.fixture
def people(office):
    return office.players("Ada", "Bo", "Cy")


def told(office, hook, kind, count=1):
    """The data of the latest notice of a kind, once there are so many."""
    return office.until(lambda: hook.notices(kind)[count - 1 :], kind)[-1]["data"]


def kinds(office, hook):
    office.settle()
    return sorted(notice["type"] for notice in hook.notices())


def days_pass(office, seconds):
    office.beats()
    office.skip(seconds)


@pytest.mark.parametrize(
    ("on_timeout", "what", "way_back"),
    [
        ("bot_turn", "The greedy bot plays for Ada for this turn.", "play your next turn"),
        ("bot_seat", "The greedy bot plays for Ada until they return.", "take your seat back"),
        ("forfeit", "Ada forfeits.", "ask a referee"),
    ],
)
def test_whoever_runs_out_of_time_is_told_what_happened_and_how_to_come_back(
    office, people, on_timeout, what, way_back
):
    with Hook(people[0], notices=["timed_out"]) as hook, Hook(people[1], notices=["timed_out"]) as other:
        game = together(people[:2], clock={"turn_seconds": HOUR, "on_timeout": on_timeout})
        days_pass(office, HOUR + 60)
        notice = told(office, hook, "timed_out")
        assert notice["headline"] == "You ran out of time in Shamazantha"
        assert notice["story"][:2] == ["Ada runs out of time.", what] and way_back in notice["story"][-1]
        assert kinds(office, other) == []
        people[1].request("POST", f"/v1/games/{game['id']}/resign")


def test_referees_hear_of_a_dispute_and_players_of_a_ruling_with_its_reason(office, people):
    ada, bo, referee = people
    for each in (ada, referee):
        office.inside.store.players.set_referee(each.id, True)
    with Hook(referee) as desk, Hook(ada, notices=["dispute_opened", "dispute_ruled"]) as own:
        game = together([ada, bo], "renature", visibility="private")
        ada.send(game, {"type": "open_dispute", "version": 2, "reason": "A bad deal"})
        notice = told(office, desk, "dispute_opened")
        assert (notice["headline"], notice["seat"]) == ("A dispute in Renature waits for a referee", None)
        assert notice["story"] == ['Ada disputes step 2: "A bad deal".']
        referee.send(game, {"type": "dismiss_dispute", "reason": "It stands"})
        told(office, own, "dispute_ruled")
        referee.send(game, {"type": "adjust_score", "seat": 0, "points": -2, "reason": "Rude"})
        notice = told(office, own, "dispute_ruled", 2)
        assert notice["headline"] == "A referee has ruled in Renature"
        assert notice["story"] == ['The referee rules for a change of score: "Rude".', "Ada loses 2 points."]
        assert (kinds(office, desk), kinds(office, own)) == (["dispute_opened"], ["dispute_ruled"] * 2)
    for each in (ada, referee):
        office.inside.store.players.set_referee(each.id, False)


def test_a_challenge_its_start_and_a_rematch_are_told_to_those_who_did_not_cause_them(office, people):
    ada, bo, cy = people
    with Hook(ada) as host, Hook(bo) as early, Hook(cy) as last:
        wish = {
            "ruleset": "shamazantha",
            "seats": ["me", f"player:{bo.id}", f"player:{cy.id}"],
            "title": "Cup",
        }
        game = ada.post("/v1/games", wish | {"options": {"clock": {"turn_seconds": 90 * DAY}}}, expect=201)
        notice = told(office, early, "challenge")
        assert (notice["title"], notice["story"][0]) == ("Cup", "Ada keeps a seat for you.")
        assert "Each turn has 90 days." in notice["story"]
        told(office, last, "challenge")
        for guest in (bo, cy):
            guest.post(f"/v1/games/{game['id']}/join", {})
        assert "The game starts" in told(office, early, "game_started")["story"][1]
        assert (kinds(office, host), kinds(office, last)) == (["your_turn"], ["challenge"])
        for each in (bo, cy):
            each.send(game, {"type": "resign"})
        again = ada.post(f"/v1/games/{game['id']}/rematch", {}, expect=201)
        assert told(office, early, "rematch_asked")["game"] == again["id"]
        bo.post(f"/v1/games/{again['id']}/cancel")
        office.until(lambda: "Your game of Shamazantha is declined" in str(host.notices("game_over")))


@pytest.mark.parametrize(
    ("kind", "wish"),
    [
        ("pause_asked", {"type": "pause"}),
        ("call_off_asked", {"type": "call_off"}),
        ("seat_offered", {"type": "offer_seat", "seat": 0}),
    ],
)
def test_a_request_is_told_once_to_each_who_must_answer(office, people, kind, wish):
    ada, bo, cy = people
    with Hook(ada, notices=[kind]) as asker, Hook(cy, notices=[kind]) as asked:
        game = together(people)
        finish_turn(ada, game)
        ada.send(game, wish)
        assert told(office, asked, kind)["story"][0].startswith("Ada ")
        bo.send(game, wish)
        assert (kinds(office, asker), kinds(office, asked)) == ([], [kind])


def test_everyone_else_is_told_of_a_request_that_a_move_ends(office, people):
    ada, bo, cy = people
    game = together(people, "renature")
    with Hook(ada, notices=["request_lapsed"]) as mover, Hook(cy, notices=["request_lapsed"]) as asked:
        bo.send(game, {"type": "pause"})
        ada.move(game)
        assert told(office, asked, "request_lapsed")["story"][-1].startswith(
            "Bo's request for a pause lapses"
        )
        assert kinds(office, mover) == []


def test_whoever_holds_up_a_game_without_a_clock_is_warned_before_the_others_are_told(office, people):
    ada, bo, _ = people
    with Hook(ada, notices=["turn_overdue"]) as late, Hook(bo, notices=["turn_overdue"]) as waiting:
        game = together([ada, bo])
        days_pass(office, 11 * DAY)
        assert "the others can replace you" in told(office, late, "turn_overdue")["story"][0]
        assert kinds(office, waiting) == []
        days_pass(office, 3 * DAY)
        assert told(office, waiting, "turn_overdue")["story"][0] == "The game has waited 14 days for Ada."
        assert bo.game(game)["seats"][0]["overdue_at"] <= office.now()
        assert bo.send(game, {"type": "call_off"})["ending"] == "cancelled"


def test_only_a_person_who_chose_every_notice_of_release_1_1_0_gets_the_later_ones(office, people):
    ada, redis = people[0], office.inside.store.redis
    with Hook(ada, "slack", notices=NOTICES[:17]), Hook(ada, "discord", notices=NOTICES[:17]):
        [key] = redis.keys(f"*:channels:{ada.id}")
        for name, raw in redis.hgetall(key).items():
            if (old := json.loads(raw))["kind"] == "slack":
                del old["chosen_among"]
                redis.hset(key, name, json.dumps(old))
        chosen = {each["kind"]: len(each["notices"]) for each in ada.get("/v1/me/channels")["channels"]}
        assert chosen == {"slack": len(NOTICES), "discord": 17}


def test_a_sealed_deal_asks_for_the_share_of_whoever_is_away(office, people):
    ada, bo, _ = people
    with Hook(ada) as away, Hook(bo) as here:
        wish = {"ruleset": "shamazantha", "seats": ["me", "open"], "options": {"sealed_deal": True}}
        game = ada.post("/v1/games", wish | {"commitment": digest("share", "a")}, expect=201)
        bo.post(
            f"/v1/games/{game['id']}/join", {"invite": game["invite"], "commitment": digest("share", "b")}
        )
        bo.send(game, {"type": "reveal_share", "share": "b"})
        office.skip(10)
        assert "reveal your share" in told(office, away, "share_needed")["story"][0]
        ada.send(game, {"type": "reveal_share", "share": "a"})
        assert kinds(office, here) == ["game_started"]


def test_a_key_replaced_without_the_old_one_is_told_to_its_owner_too(office, people):
    ada, bo, _ = people
    with Hook(ada, notices=["key_replaced"]) as other, Hook(bo, notices=["key_replaced"]) as own:
        key = Signer(sha256(b"a new device").hexdigest()).public_key
        bo.send(together([ada, bo]), {"type": "replace_key", "key": key})
        [sentence] = told(office, other, "key_replaced")["story"]
        assert "Only the server vouches" in sentence
        assert "sign your other devices out" in told(office, own, "key_replaced")["story"][1]


def test_chat_is_told_at_once_then_in_bursts_and_never_quoted_in_a_shared_room(office, people):
    ada, bo, _ = people
    game = together([ada, bo])

    def say(text):
        ada.post(f"/v1/games/{game['id']}/chat", {"text": text}, expect=201)

    with Hook(bo, notices=["chat_message"]) as own, Hook(bo, "discord", notices=["chat_message"]) as room:
        # So that the ten minutes do not end during the test.
        office.skip(601 - office.now() // 1000 % 600)
        say("Good luck")
        assert told(office, own, "chat_message")["story"] == ["Ada: Good luck"]
        [message] = office.until(room.messages)
        assert "Ada writes" in message["content"] and "luck" not in message["content"]
        say("One")
        say("Two")
        assert kinds(office, own) == ["chat_message"]
        office.skip(600)
        assert told(office, own, "chat_message", 2)["story"][-2:] == ["Ada: One", "Ada: Two"]
        assert len(kinds(office, own)) == 2


def test_a_vacation_from_several_games_ends_with_one_notice(office, people):
    ada, bo, _ = people
    with Hook(bo, notices=["vacation_ending"]) as hook:
        for _ in range(2):
            together([ada, bo], clock={"turn_seconds": 90 * DAY, "vacation_days": 5})
        office.skip(HOUR + 1 - office.now() // 1000 % HOUR)
        bo.post("/v1/me/vacation", {"days": 2})
        office.skip(DAY)
        assert kinds(office, hook) == []
        office.skip(13 * HOUR)
        assert "Your clock runs again from" in told(office, hook, "vacation_ending")["story"][0]
        assert kinds(office, hook) == ["vacation_ending"]


def test_a_digest_comes_once_a_day_with_what_still_holds(office, people):
    ada, bo, cy = people
    with Hook(ada) as hook:
        hour = (office.now() // 1000 // HOUR + 3) % 24
        assert ada.call("PATCH", hook.path, {"digest": True, "digest_hour": hour})["notices"] == list(NOTICES)
        waiting, played, ended = together([ada, bo]), together([ada, cy]), together([bo, ada])
        office.settle()
        finish_turn(ada, played)
        bo.send(ended, {"type": "resign"})
        assert kinds(office, hook) == []
        office.skip(3 * HOUR)
        day = told(office, hook, "digest")
        assert {(each["game"], each["headline"]) for each in day["notices"]} == {
            (waiting["id"], "Your turn in Shamazantha"),
            (ended["id"], "Your game of Shamazantha is over"),
        }
        assert "Your turn in Shamazantha. For Ada, playing with Bo." in day["story"]
        office.skip(DAY)
        assert kinds(office, hook) == ["digest"] * 2
        assert [each["game"] for each in hook.notices()[1]["data"]["notices"]] == [waiting["id"]]
        finish_turn(ada, waiting)
        office.skip(DAY)
        assert kinds(office, hook) == ["digest"] * 2


def test_two_players_of_one_name_are_told_apart(office):
    first, second = office.players("Sam", "Sam")
    with Hook(first, notices=["game_over"]) as hook:
        second.send(together([first, second]), {"type": "resign"})
        notice = told(office, hook, "game_over")
        assert (notice["names"], notice["story"][0]) == (["Sam (1)", "Sam (2)"], "Sam (2) resigns.")


@pytest.mark.parametrize(
    ("kind", "status"), [("discord", "disabled"), ("slack", "disabled"), ("webhook", "active")]
)
def test_a_404_disables_a_rooms_deleted_webhook(office, people, kind, status):
    ada, bo, _ = people
    with Hook(ada, kind) as hook:
        hook.answer = 404
        together([ada, bo])
        office.until(lambda: (log := hook.log()) and log[0]["tries"])
        assert ada.get("/v1/me/channels")["channels"][0]["status"] == status
        agent = hook.tried[0].headers["User-Agent"]
        assert agent.startswith(f"DiscordBot ({office.url}, 1.") if kind == "discord" else agent == "Turnbook"


def test_a_person_who_chose_every_notice_of_release_1_0_0_gets_all_and_a_program_no_more(office, people):
    ada, redis = people[0], office.inside.store.redis
    with Hook(ada) as program, Hook(ada, "slack"), Hook(ada, "discord", notices=NOTICES[:6]):
        [key] = redis.keys(f"*:channels:{ada.id}")
        for name, raw in redis.hgetall(key).items():
            if b'"discord"' not in raw:
                old = json.loads(raw) | {"notices": NOTICES[:6]}
                del old["digest"], old["digest_hour"], old["chosen_among"]
                redis.hset(key, name, json.dumps(old))
        chosen = {each["kind"]: len(each["notices"]) for each in ada.get("/v1/me/channels")["channels"]}
        assert chosen == {"webhook": 6, "slack": len(NOTICES), "discord": 6}
        assert ada.call("PATCH", program.path, {"notices": []}, expect=422)["code"] == "wrong_shape"
