"""Each notice is in its reader's language, on every kind of channel."""

import json
import re
from email import message_from_bytes, policy

import pytest

import languages
from app.club.mail_moves.receiving import receive
from app.club.mail_moves.store import Outcome
from app.club.notices import mail, push
from app.club.notices.notice import Notice, when
from app.club.notices.store.channels import Channel
from app.platform.settings import Settings
from app.platform.store import keys
from domain.phrases import phrase
from domain.renature.words import ANIMAL
from tests.helpers.by_post import DAY, HOUR, Correspondent, Hook, moves_in, reply, text_of
from tests.helpers.client import Client, together


def choose(player, code):
    player.call("PATCH", "/v1/me", {"language": code})


def test_a_mail_is_in_the_players_setting_and_else_in_the_language_that_added_its_channel(office):
    [ada] = office.players("Ada")
    wish = {"kind": "email", "address": f"{ada.id}@post.test"}
    made = ada.post("/v1/me/channels", wish, expect=201, headers={"Accept-Language": "fr-CA"})

    def sent(number):
        return office.until(lambda: office.mail.to(wish["address"])[number:], "a mail")[0]

    assert (sent(0)["Subject"], sent(0)["Content-Language"]) == (
        "Confirmez votre adresse pour Turnbook",
        "fr",
    )
    confirm, browser = re.search(r"/v1/mail/confirm/\S+", text_of(sent(0)))[0], Client(office.url)
    assert re.search('(?s)<html lang="fr">.*<button>Confirmer<', browser.get(confirm).decode())
    assert (
        "Ссылка неполная"
        in browser.request("GET", f"{confirm}0", headers={"Accept-Language": "ru"}).data.decode()
    )
    browser.post(confirm)

    choose(ada, "it")
    browser.post("/v1/sign-in/mail", {"email": wish["address"]}, expect=202)
    link = re.search(r"\S+/#/me/arrive\?language=it&code=\w+", text_of(sent(1)))[0]
    assert sent(1)["Subject"] == "Accedi a Turnbook"
    browser.post("/v1/sign-in", {"code": link}, expect=201)

    choose(ada, "en")
    ada.post(f"/v1/me/channels/{made['id']}/test", expect=202)
    assert (sent(2)["Subject"], sent(2)["Content-Language"]) == ("A test from Turnbook", "en")


def test_a_turns_mail_its_answers_and_a_digest_follow_a_change_of_language(office):
    ada, bo = office.players("Ada", "Bo")
    choose(ada, "ru")
    post = Correspondent(office, ada, replies=True, notices=["your_turn"])
    game = together([ada, bo], "renature", seed="mail", clock={"turn_seconds": 2 * DAY})
    raw, letter = office.until(post.unread)[0], post.next()
    deadline = ada.get("/v1/me/inbox")["games"][0]["deadline"]
    assert letter["Subject"] == "Ваш ход в Renature" and raw.partition(b"\r\n\r\n")[0].isascii()
    assert f"Сделайте ход до {languages.find('ru').say(when(deadline))}." in text_of(letter)
    assert re.search(rf'(?s)<html lang="ru">.*/{game["id"]}\?language=ru&amp;pass=', text_of(letter, "html"))

    choose(ada, "fr")
    assert receive(office.inside, reply(letter, "zzz", **{"Message-ID": "<mine@post.test>"})) == "refused"
    answer = post.next()
    assert answer["Subject"] == "Re: À vous de jouer dans Renature"
    assert answer["References"].split() == [letter["References"], letter["Message-ID"], "<mine@post.test>"]
    assert "Seul le premier paragraphe est lu\xa0:" in text_of(answer)

    ada.call("PATCH", post.path, {"digest": True, "digest_hour": (office.now() // 1000 // HOUR + 2) % 24})
    office.skip(2 * HOUR)
    assert post.next()["Subject"] == "Votre journée sur Turnbook\xa0: 1 notification"


def test_a_long_subject_in_another_script_is_folded_as_mail_programs_expect():
    subject = "Вам предлагают отменить партию в Shamazantha, и это очень длинная тема"
    raw = mail.compose(Settings(), Channel("c", "email", "a@post.test", (), "active", 0), "m", subject, [""])
    raw = raw.as_bytes()
    assert max(len(line) for line in raw.split(b"\r\n") if b"=?utf-8?" in line) <= 76
    assert message_from_bytes(raw, policy=policy.default)["Subject"] == subject


def test_a_webhook_and_the_rooms_are_told_in_the_players_language(office):
    ada, bo = office.players("Ada", "Bo")
    choose(ada, "it")
    turns = {"notices": ["your_turn"]}
    with (
        Hook(ada, **turns) as hook,
        Hook(ada, "discord", **turns) as discord,
        Hook(ada, "slack", **turns) as slack,
    ):
        together([ada, bo], clock={"turn_seconds": DAY})
        [notice], [chat], [blocks] = map(office.until, (hook.notices, discord.messages, slack.messages))
    assert (notice["type"], notice["data"]["headline"]) == ("your_turn", "Tocca a te in Shamazantha")
    assert hook.taken[0].headers["Content-Language"] == "it"
    assert chat["content"].startswith("**Tocca a te in Shamazantha** (scadenza: <t:")
    assert chat["embeds"][0]["image"]["url"].endswith("&language=it")
    assert blocks["blocks"][1]["text"]["text"].startswith("Per Ada, che gioca con Bo.")


def test_a_push_is_in_the_players_language():
    notice = Notice("p", phrase("A test from Turnbook"), "https://a.test/", seat=0, names=("Ada",))
    shown = json.loads(push.message(notice, languages.find("fr")))
    assert (shown["title"], shown["body"]) == ("Un test de Turnbook", "Pour Ada, qui joue en solo.")


def test_a_stored_fault_is_read_in_the_language_of_each_request(office):
    [ada] = office.players("Ada")
    with Hook(ada) as hook:
        hook.answer = 500
        ada.post(f"{hook.path}/test", expect=202)
        assert office.until(lambda: hook.log()[0]["tries"])[0]["error"] == "The receiver answered 500."
        choose(ada, "ru")
        [delivery] = hook.log()
        assert delivery["tries"][0]["error"] == "Получатель ответил кодом 500."

        delivery["tries"][0]["error"] = "As release 1.1.0 kept it."
        log = keys.deliveries(ada.id, hook.channel["id"])
        office.inside.store.redis.hset(log, delivery["id"], json.dumps(delivery))
        assert hook.log() == [delivery]


@pytest.mark.parametrize(
    ("refusal", "said"),
    [
        (phrase("The game has ended since."), "Nel frattempo la partita è finita."),
        ("A plug-in's.", "A plug-in's."),
    ],
)
def test_a_stored_outcome_can_still_be_translated(office, refusal, said):
    store = office.inside.store.mail_moves
    store.keep_outcome("msg_1", Outcome("<a@post.test>", 0, refusal, ("pass",)))
    assert languages.find("it").said(store.outcome("msg_1")) == Outcome("<a@post.test>", 0, said, ("pass",))


@pytest.mark.parametrize(
    ("written_in", "read_in", "outcome"),
    [("fr", "ru", "played"), ("ru", "fr", "played"), ("fr", "it", "refused")],
)
def test_a_reply_may_name_pieces_in_the_players_language_or_the_mails(office, written_in, read_in, outcome):
    ada, bo = office.players("Ada", "Bo")
    choose(ada, written_in)
    post = Correspondent(office, ada, replies=True, notices=["your_turn"])
    together([ada, bo], "renature", seed="mail")
    letter, say = post.next(), languages.find("ru").say
    move = moves_in(letter)[0]
    typed = re.sub("[a-z]+", lambda word: say(ANIMAL.get(word[0], word[0])), move)
    choose(ada, read_in)
    assert typed != move and receive(office.inside, reply(letter, typed)) == outcome
