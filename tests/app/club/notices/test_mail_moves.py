import re
import subprocess
import sys

import pytest

from app.club.mail_moves import receiving
from app.club.mail_moves.store import MailMoves
from app.platform.settings import BadSetting, from_environment
from tests.helpers.by_post import HOUR, Correspondent, finish_turn, moves_in, records, reply, text_of
from tests.helpers.client import Client, Keyed, together


class Table:
    """Ada is to move, and has the mail that says so."""

    def __init__(self, office):
        self.office, (self.ada, self.bo) = office, office.players("Ada", "Bo")
        self.post = Correspondent(office, self.ada, replies=True, notices=["your_turn"])
        self.game = together([self.ada, self.bo], "renature", seed="mail")
        self.letter = self.post.next()
        self.move = moves_in(self.letter)[0]

    def reply(self, words=None, **headers):
        return reply(self.letter, self.move if words is None else words, **headers)

    def take(self, raw):
        return receiving.receive(self.office.inside, raw)

    def by_mail(self):
        return [each for each in records(self.ada, self.game) if each["actor"].get("via") == "mail"]


@pytest.fixture
def table(office):
    return Table(office)


def turnbook(*arguments, given=b""):
    return subprocess.run(
        [sys.executable, "-m", "turnbook", *map(str, arguments)], input=given, capture_output=True
    )


def test_the_command_takes_a_reply_and_the_answer_follows_it_in_the_thread(table, tmp_path):
    raw = table.reply(table.move.upper(), **{"Message-ID": "<mine@post.test>"})
    assert turnbook("mail", "receive", "--data", tmp_path, given=raw).returncode == 75
    done = turnbook("mail", "receive", "--redis-url", table.office.redis_url, given=raw)
    assert (done.returncode, done.stdout) == (0, b"The message was played.\n")
    answer = table.post.next()
    assert (answer["In-Reply-To"], answer["Auto-Submitted"]) == ("<mine@post.test>", "auto-replied")
    assert text_of(answer).startswith("Your move in Renature is played") and table.by_mail()


@pytest.mark.parametrize(
    ("words", "reason"),
    [("zebra", "names no move"), ("", "no words of your own"), ("Hi Bo,\n\nend", "greeting below the move")],
)
def test_a_reply_without_a_move_gets_the_reason_and_another_try(table, words, reason):
    assert table.take(table.reply(words)) == "refused"
    answer = table.post.next()
    assert reason in text_of(answer) and not table.by_mail()
    assert table.take(reply(answer, moves_in(answer)[0])) == "played"


def test_a_repeated_or_late_reply_plays_nothing(table):
    first = table.reply()
    assert [table.take(first), table.take(first)] == ["played", "ignored: repeated"]
    played = table.by_mail()
    for player in (table.ada, table.bo):
        finish_turn(player, table.game)
    legal_now = table.ada.game(table.game, "/legal?describe=true")["notation"][0]
    assert (table.take(table.reply(legal_now)), table.by_mail()) == ("refused", played)


def test_a_reply_counts_only_from_the_confirmed_address_with_the_secret(table):
    address = table.post.address
    wrong = [
        {"From": "bo@post.test"},
        {"From": f'"{address}" <bo@post.test>'},
        {"From": f"{address}, bo@post.test"},
        {"To": "moves@turnbook.test"},
        {"To": f"moves+{'0' * 24}@turnbook.test"},
        {"Subject": "Fwd: Your turn in Renature"},
        {"Auto-Submitted": "auto-replied"},
    ]
    for raw in [*(table.reply(**each) for each in wrong), b"", b"\xff\0", b"From: <\nTo: (@\n\n"]:
        assert table.take(raw).startswith("ignored")
    table.ada.call("PATCH", table.post.path, {"replies": False})
    assert table.take(table.reply()) == "ignored: replies are switched off"
    table.office.settle()
    assert not table.by_mail() and not table.post.unread()


def test_deleting_an_address_ends_its_buttons_and_its_replies(table):
    guest = Client(table.office.url, re.search(r"pass=(\w+)", text_of(table.letter))[1])
    guest.get("/v1/me")
    table.ada.call("DELETE", table.post.path, expect=204)
    guest.get("/v1/me", expect=401)
    assert table.take(table.reply()).startswith("ignored")


def test_a_takeback_makes_the_earlier_mail_late_and_a_pause_does_not(table):
    for player in (table.ada, table.bo):
        player.send(table.game, {"type": "pause"})
    assert table.take(table.reply()) == "refused"
    table.bo.send(table.game, {"type": "resume"})
    assert table.take(table.reply()) == "played"
    played = table.by_mail()
    table.ada.send(table.game, {"type": "take_back"})
    assert table.move in table.ada.game(table.game, "/legal?describe=true")["notation"]
    assert (table.take(table.reply()), table.by_mail()) == ("refused", played)


def test_a_digest_has_an_address_for_each_waiting_game(table):
    hour = (table.office.now() // 1000 // HOUR + 2) % 24
    table.ada.call("PATCH", table.post.path, {"digest": True, "digest_hour": hour})
    table.office.skip(2 * HOUR)
    [address] = re.findall(r"moves\+\S+", text_of(table.post.next()))
    assert table.take(table.reply(To=address)) == "played"


def test_a_responder_that_hides_what_it_is_cannot_keep_up_an_exchange(table):
    letter, answers = table.letter, 0
    while table.take(reply(letter, "I am away")) == "refused":
        letter, answers = table.post.next(), answers + 1
        assert answers <= receiving.MOST_REFUSALS
    assert (answers, table.take(table.reply())) == (receiving.MOST_REFUSALS, "played")


def test_a_crash_after_the_move_neither_doubles_it_nor_loses_the_answer(table, monkeypatch):
    raw = table.reply()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(MailMoves, "keep_outcome", lambda *_: 1 / 0)
        table.take(raw)
    played = table.by_mail()
    assert played and (table.take(raw), table.by_mail()) == ("played", played)
    assert "is played" in text_of(table.post.next())


def test_a_game_of_signed_moves_says_at_its_start_that_it_takes_none_by_mail(office):
    players = office.players("Ada", "Bo")
    post = Correspondent(office, players[0], replies=True)
    together(list(map(Keyed, players)), signed_moves=True)
    letter = post.next()
    assert "takes none by mail" in text_of(letter) and "Reply-To" not in letter


def test_only_an_e_mail_channel_takes_replies(office):
    wish = {"kind": "webhook", "address": "http://127.0.0.1:1", "replies": True}
    assert "Only an e-mail" in office.players("Ada")[0].post("/v1/me/channels", wish, expect=422)["detail"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TURNBOOK_REPLY_ADDRESS", "moves"),
        ("TURNBOOK_REPLY_ADDRESS", "m" * 40 + "@turnbook.test"),
        ("TURNBOOK_IMAP_URL", "imaps://mail.test"),
        ("TURNBOOK_IMAP_URL", "imaps://me:hush@mail.test:99999"),
    ],
)
def test_a_malformed_setting_is_named(name, value):
    with pytest.raises(BadSetting, match=name) as fault:
        from_environment({name: value})
    assert "hush" not in str(fault.value)
