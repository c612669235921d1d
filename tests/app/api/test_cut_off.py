"""Every writing operation, cut off at each of its Redis calls in turn and then sent again with its key.

The reply and the store must be those of one uncut request, made at the time of either try.

A new operation needs a case: a function that prepares what it needs and returns the request.
"""

import socket
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import pytest
from msgspec import to_builtins

from app.api.routing import all_routes
from app.club.notices import mail
from app.platform.settings import Settings
from replays.log.public import digest_of
from rig.servers import RedisServer
from tests.helpers.client import together
from tests.helpers.cutting import Bench, Caller

CUT = {"type": "cut", "starts": [0, 2, 4, 6]}
ADDRESS = "ada@post.test"
FIRST, SECOND, WORKERS = ("first", 1), ("second", 2), ("workers", 60)
# A rate limit counts tries, so a retry may use up one more.
UNCOMPARED = ("tb:allowance:", "tb:confirmations:")
CASES = []


class Request(NamedTuple):
    caller: Caller
    body: Any = None
    path: dict = {}  # noqa: RUF012


def case(operation, *, in_steps=False, gone=None):
    """`in_steps`: it writes to several partitions, each at the time of whichever try gets there. Both
    tries then have the same clock and luck.

    `gone`: the status for a retry that finds nothing left to delete.
    """

    def add(prepare):
        CASES.append(pytest.param(operation, prepare, in_steps, gone, id=prepare.__name__))
        return prepare

    return add


class Club:
    """Ada and Bo play, Cy looks on, and Op is an operator."""

    def __init__(self, bench, hook):
        self.bench, self.hook, self.nobody = bench, hook, bench.nobody
        self.ada, self.bo, self.cy, self.op = map(bench.nobody.register, ("Ada", "Bo", "Cy", "Op"))
        bench.service.store.players.mark(self.op.id, "operator", True)
        # Without a channel, a notice that was lost would leave no gap in the store.
        self.channel = self.bo.post("/v1/me/channels", {"kind": "webhook", "address": hook}, expect=201)["id"]

    def waiting(self):
        return self.ada.create(seats=["me", "open"])

    def playing(self, **options):
        return together([self.ada, self.bo], **options)

    def finished(self):
        return self.ada.send(self.playing(), {"type": "resign"})

    def mail_link(self, action):
        channel = self.ada.post("/v1/me/channels", {"kind": "email", "address": ADDRESS}, expect=201)
        return urlsplit(mail.link(self.bench.service, action, self.ada.id, channel["id"])).path

    def league_terms(self):
        players = [self.ada.id, self.bo.id]
        return {"title": "Cup", "ruleset": "shamazantha", "players": players, "table_size": 2, "rounds": 2}

    def league(self):
        return {"league": self.op.post("/v1/leagues", self.league_terms(), expect=201)["id"]}

    def offence(self):
        game = self.playing()
        self.ada.post(f"/v1/games/{game['id']}/chat", {"text": "Boo"}, expect=201)
        return {"player": self.ada.id, "reason": "Rude", "game": game["id"], "message": 1}

    def act(self, action, **more):
        report = self.bo.post("/v1/reports", self.offence(), expect=201)["id"]
        return Request(self.op, {"action": action, "reason": "Rude", "report": report, **more})


# Games


@case("POST /v1/games")
def create_game(club):
    return Request(club.ada, {"ruleset": "shamazantha", "seats": ["me", "open"]})


@case("POST /v1/games")
def challenge(club):
    return Request(club.ada, {"ruleset": "shamazantha", "seats": ["me", f"player:{club.bo.id}"]})


@case("POST /v1/games/{id}/join")
def join(club):
    game = club.waiting()
    return Request(club.bo, {"invite": game["invite"]}, game)


@case("POST /v1/games/{id}/leave")
def leave(club):
    game = club.ada.create(seats=["me", "open", "open"])
    club.bo.join(game)
    return Request(club.bo, path=game)


@case("POST /v1/games/{id}/cancel")
def cancel(club):
    return Request(club.ada, path=club.waiting())


@case("POST /v1/games/{id}/close")
def close(club):
    game, lost = club.playing(), {"events": [{"type": "game_ended"}]}
    receipt = club.bench.service.signer.receipt(game["id"], 3, digest_of(lost))
    return Request(club.ada, {"receipt": to_builtins(receipt), "public": lost}, game)


@case("POST /v1/games/{id}/commands")
def move(club):
    return Request(club.ada, {"expected_version": 2, "command": CUT}, club.playing())


@case("POST /v1/games/{id}/played")
def ask_whether_played(club):
    return move(club)


@case("POST /v1/games/{id}/preview")
def preview(club):
    return Request(club.ada, {"commands": [CUT]}, club.playing())


@case("POST /v1/games/{id}/why")
def why(club):
    return Request(club.ada, {"command": CUT}, club.playing())


@case("POST /v1/games/{id}/resign")
def resign(club):
    return Request(club.ada, path=club.playing())


@case("POST /v1/games/{id}/rematch")
def rematch(club):
    return Request(club.ada, {}, club.finished())


@case("POST /v1/games/{id}/fork")
def fork(club):
    return Request(club.ada, {"at": 2, "seats": ["me", "open"]}, club.finished())


@case("POST /v1/imports")
def import_log(club):
    log = club.ada.game(club.finished(), "/export")
    club.bench.restore("club")  # The server must not have the game already.
    club.bench.begin("import", 0)
    return Request(club.cy, log)


@case("DELETE /v1/games/{id}", gone=404)
def delete_import(club):
    return Request(club.cy, path=club.cy.post("/v1/imports", import_log(club).body, expect=201))


@case("POST /v1/me/vacation", in_steps=True)
def take_vacation(club):
    club.playing(clock={"turn_seconds": 86_400, "vacation_days": 5})
    return Request(club.ada, {"days": 2})


@case("DELETE /v1/me/vacation", in_steps=True)
def end_vacation(club):
    club.ada.post("/v1/me/vacation", take_vacation(club).body)
    return Request(club.ada)


# Accounts


@case("POST /v1/players")
def register(club):
    return Request(club.nobody, {"name": "Dee"})


@case("PATCH /v1/me")
def rename(club):
    return Request(club.ada, {"name": "Dee", "bot": True})


@case("DELETE /v1/me", in_steps=True, gone=401)
def be_forgotten(club):
    club.bo.post("/v1/reports", club.offence(), expect=201)
    club.nobody.post(club.mail_link("confirm"))
    return Request(club.ada)


@case("PUT /v1/me/blocks/{player}")
def block(club):
    return Request(club.ada, {"level": "block"}, {"player": club.bo.id})


@case("DELETE /v1/me/blocks/{player}")
def unblock(club):
    club.ada.call("PUT", f"/v1/me/blocks/{club.bo.id}", {"level": "block"})
    return Request(club.ada, path={"player": club.bo.id})


@case("POST /v1/me/devices")
def add_device(club):
    return Request(club.ada, {"name": "Phone"})


@case("POST /v1/me/devices")
def add_token_with_a_scope(club):
    return Request(club.ada, {"name": "Bridge", "scope": "play", "days": 30})


@case("DELETE /v1/me/devices/{device}", gone=404)
def revoke_device(club):
    club.ada.post("/v1/me/devices", expect=201)
    other = next(each for each in club.ada.get("/v1/me/devices")["devices"] if not each["current"])
    return Request(club.ada, path={"device": other["id"]})


@case("POST /v1/me/token")
def replace_token(club):
    club.mail_link("confirm")
    return Request(club.ada)


@case("POST /v1/me/recovery-code")
def make_recovery_code(club):
    return Request(club.ada)


@case("POST /v1/me/recovery-code/draft")
def draft_recovery_code(club):
    return Request(club.ada)


@case("PUT /v1/me/recovery-code")
def confirm_recovery_code(club):
    return Request(club.ada, club.ada.post("/v1/me/recovery-code/draft", expect=201))


@case("POST /v1/sign-in")
def sign_in(club):
    return Request(club.nobody, club.ada.post("/v1/me/recovery-code", expect=201))


@case("POST /v1/sign-in/mail")
def mail_sign_in_link(club):
    club.nobody.post(club.mail_link("confirm"))
    return Request(club.nobody, {"email": ADDRESS})


@case("POST /v1/invites")
def create_invite(club):
    return Request(club.op, {})


@case("DELETE /v1/invites/{code}", gone=404)
def revoke_invite(club):
    return Request(club.op, path=club.op.post("/v1/invites", {}, expect=201))


# Chat and moderation


@case("POST /v1/games/{id}/chat")
def say(club):
    return Request(club.ada, {"text": "Good luck"}, club.playing())


@case("PUT /v1/games/{id}/notes")
def write_notes(club):
    return Request(club.ada, {"text": "Cut small"}, club.playing())


@case("POST /v1/reports")
def report(club):
    return Request(club.bo, club.offence())


@case("POST /v1/moderation")
def dismiss_report(club):
    return club.act("dismiss_report")


@case("POST /v1/moderation")
def hide_message(club):
    return club.act("hide_message")


@case("POST /v1/moderation")
def rename_player(club):
    return club.act("rename", name="Dee")


@case("POST /v1/moderation", in_steps=True)
def suspend(club):
    return club.act("suspend")


@case("POST /v1/moderation", in_steps=True)
def delete_player(club):
    return club.act("delete")


@case("POST /v1/moderation")
def unrate(club):
    club.finished()
    return club.act("unrate")


# Leagues


@case("POST /v1/leagues", in_steps=True)
def create_league(club):
    return Request(club.op, club.league_terms())


@case("POST /v1/leagues/{league}/rounds", in_steps=True)
def begin_round(club):
    return Request(club.op, {"number": 2}, club.league())


@case("POST /v1/leagues/{league}/withdraw")
def substitute(club):
    return Request(club.op, {"player": club.ada.id, "substitute": club.cy.id}, club.league())


# Notice channels


@case("POST /v1/me/channels")
def add_webhook(club):
    return Request(club.ada, {"kind": "webhook", "address": club.hook})


@case("POST /v1/me/channels")
def add_address(club):
    return Request(club.ada, {"kind": "email", "address": ADDRESS})


@case("PATCH /v1/me/channels/{channel}")
def change_channel(club):
    return Request(club.bo, {"digest": True}, {"channel": club.channel})


@case("DELETE /v1/me/channels/{channel}", gone=404)
def delete_address(club):
    club.nobody.post(club.mail_link("confirm"))
    return Request(club.ada, path={"channel": club.ada.get("/v1/me/channels")["channels"][0]["id"]})


@case("POST /v1/me/channels/{channel}/test")
def try_channel(club):
    return Request(club.bo, path={"channel": club.channel})


@case("POST /v1/mail/confirm/{key}")
def confirm_address(club):
    return Request(club.nobody, path={"key": club.mail_link("confirm").rpartition("/")[2]})


@case("POST /v1/mail/unsubscribe/{key}")
def unsubscribe(club):
    return Request(club.nobody, path={"key": club.mail_link("unsubscribe").rpartition("/")[2]})


@pytest.fixture(scope="module")
def bench():
    # Nothing is sent. The port is held so that the addresses can be nobody else's.
    with RedisServer() as redis, socket.socket() as held, pytest.MonkeyPatch.context() as patch:
        held.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{held.getsockname()[1]}"
        settings = Settings(
            redis.url, rate_limit="off", smtp_url=f"smtp://{place}", webhook_allow="127.0.0.1/32"
        )
        bench = Bench(settings, patch)
        bench.club = Club(bench, f"http://{place}/hook")
        bench.save("club")
        yield bench


def test_every_writing_operation_has_a_case(bench):
    paths = bench.nobody.get("/openapi.json")["paths"]
    described = {f"{method.upper()} {path}" for path in paths for method in paths[path] if method != "get"}
    undescribed = {f"{r.method} {r.path}" for r in all_routes() if r.method != "GET" and not r.described}

    assert {each.values[0] for each in CASES} == described | undescribed


@pytest.mark.parametrize(("operation", "prepare", "in_steps", "gone"), CASES)
def test_a_request_that_is_cut_off_and_sent_again_counts_once(bench, operation, prepare, in_steps, gone):
    bench.restore("club")
    bench.begin("case", 0)
    caller, body, names = prepare(bench.club)
    bench.work()
    bench.save("case")
    method, path = operation.format_map(names).split()
    second = FIRST if in_steps else SECOND

    def send():
        reply = caller.request(method, path, body, {"Idempotency-Key": "the-same-key-for-each-try"})
        return reply.status, reply.data

    def outcome(moment):
        bench.begin(*moment)
        reply = send()
        bench.begin(*WORKERS)
        bench.work()
        stored = {key: value for key, value in bench.contents().items() if not key.startswith(UNCOMPARED)}
        return {"the reply": uncut[0]["the reply"] if uncut and reply[0] == gone else reply, **stored}

    uncut, seen = [], []
    for moment in dict.fromkeys((FIRST, second)):
        bench.restore("case")
        uncut.append(outcome(moment))
        assert uncut[-1]["the reply"][0] < 300, uncut[-1]["the reply"]
    for where, status in bench.each_cut(send, "case", FIRST):
        assert status == 503 or status < 300, where
        # A retry knows only the store, so cuts that leave the same behind need one retry between them.
        if (left := bench.contents()) not in seen:
            seen.append(left)
            found = outcome(second)
            faults = min((differences(found, each) for each in uncut), key=len)
            assert not faults, "\n".join([f"Cut {where}:", *faults])
    assert seen


def differences(found, wanted):
    keys = sorted(key for key in found | wanted if found.get(key) != wanted.get(key))
    return [f"{key}\n  is     {found.get(key)}\n  uncut  {wanted.get(key)}" for key in keys]
