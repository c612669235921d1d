import re
import secrets
import socket
import ssl
from copy import copy
from email.message import EmailMessage

import pytest
from aiosmtpd.smtp import AuthResult

from app.club.notices import letters, mail, sign_in_mail
from app.club.notices.notice import Notice
from app.club.notices.sending import Undelivered, tls_context
from app.club.notices.store.channels import Channel, Delivery
from app.platform.settings import Settings
from tests.helpers.by_post import DAY, HOUR, MailServer, text_of
from tests.helpers.client import Client, together


@pytest.fixture
def address():
    return f"{secrets.token_hex(6)}@post.test"


def add(player, address, expect=201):
    return player.post("/v1/me/channels", {"kind": "email", "address": address}, expect=expect)


def link_in(office, message, action):
    return re.search(rf"{office.url}(/v1/mail/{action}/\S+)", text_of(message))[1]


def invited(office, player, address):
    """The channel's path, and the path that confirms it."""
    channel = add(player, address)
    [message] = office.until(lambda: office.mail.to(address), "a confirmation")
    return f"/v1/me/channels/{channel['id']}", link_in(office, message, "confirm")


def statuses(player):
    return [channel["status"] for channel in player.get("/v1/me/channels")["channels"]]


def test_notices_go_only_to_an_address_that_was_confirmed_with_the_button(office, address):
    (ada, bo), reader = office.players("Buy my pills", "Bo"), Client(office.url)
    path, confirm = invited(office, ada, address)
    assert "pills" not in office.mail.to(address)[0].as_string()
    assert b'<form method="post">' in reader.get(confirm)
    together([ada, bo])
    assert ada.post(f"{path}/test", expect=409)["code"] == "not_confirmed"
    office.settle()
    assert (statuses(ada), len(office.mail.to(address))) == (["unconfirmed"], 1)
    reader.post(confirm)
    game = together([ada, bo])
    [letter] = office.until(lambda: office.mail.to(address)[1:])
    assert (letter["Subject"], letter["From"]) == ("Your turn in Shamazantha", "Games <games@turnbook.test>")
    assert f"{office.url}/#/games/{game['id']}" in text_of(letter)


def test_one_click_unsubscribes_and_looking_does_not(office, address):
    (ada, bo), reader = office.players("Ada", "Bo"), Client(office.url)
    reader.post(invited(office, ada, address)[1])
    together([ada, bo])
    [letter] = office.until(lambda: office.mail.to(address)[1:])
    leave = link_in(office, letter, "unsubscribe")
    assert f"\r\nList-Unsubscribe: <{office.url}{leave}>\r\n".encode() in office.mail.received[-1][1]
    assert b"<button>Unsubscribe" in reader.get(leave)
    assert statuses(ada) == ["active"]
    for _ in range(2):
        reader.post(leave, b"List-Unsubscribe=One-Click")
    together([ada, bo])
    office.settle()
    assert (statuses(ada), len(office.mail.to(address))) == (["active"], 2)

    reader.post("/v1/sign-in/mail", {"email": address}, expect=202)
    [link] = office.until(lambda: office.mail.to(address)[2:])
    assert link["Subject"] == "Sign in to Turnbook"


def test_a_link_that_is_altered_misused_or_old_does_nothing(office, address):
    [ada], reader = office.players("Ada"), Client(office.url)
    _, confirm = invited(office, ada, address)
    for path in (confirm[:-1], confirm + "%C3%A9", confirm.replace("confirm", "unsubscribe")):
        assert reader.request("POST", path).status == 404
    office.skip(8 * DAY)
    assert b"expired" in reader.request("POST", confirm).data
    assert statuses(ada) == ["unconfirmed"]


def test_nobody_can_pester_an_address_with_confirmations(office, address):
    spellings = [address, address.upper(), address.replace("@", "+a@"), f"{address[0]}.{address[1:]}"]
    *first, last = zip(office.players(*"ABCD"), spellings, strict=True)
    for player, spelling in first:
        add(player, spelling)
    assert add(*last, expect=429)["code"] == "too_many_confirmations"


def test_one_player_cannot_write_to_many_addresses(office, address):
    [ada] = office.players("Ada")
    for number in range(10):
        ada.call("DELETE", f"/v1/me/channels/{add(ada, f'{number}{address}')['id']}", expect=204)
    assert add(ada, address, expect=429)["retry_after"] > HOUR


@pytest.mark.parametrize(
    "wrong",
    [
        "",
        "a",
        "a@b",
        "a@post.test\r\nBcc: b@post.test",
        "a@post.test\n",
        "a@post.test, b@post.test",
        "A <a@post.test>",
    ],
)
def test_only_one_plain_address_is_taken(office, wrong):
    assert add(office.players("Ada")[0], wrong, expect=422)["code"] == "bad_address"


def test_a_name_or_reason_stays_in_the_body(office, address):
    ada, bo = office.players("Ada", "Бо =?utf-8?q?=0ABcc:?=")
    Client(office.url).post(invited(office, ada, address)[1])
    game = together([bo, ada])
    bo.send(game, {"type": "open_dispute", "version": 1, "reason": "No\r\n.\r\nBcc: eve@post.test"})
    [letter] = office.until(lambda: office.mail.to(address)[1:])
    assert 'Бо =?utf-8?q?=0ABcc:?= disputes step 1: "No . Bcc: eve@post.test".' in text_of(letter)
    assert "Bcc" not in str(letter.items()) and not office.mail.to("eve@post.test")


@pytest.mark.parametrize("answer, outcome", [("451 Later", "delivered"), ("550 Nobody", "failed")])
def test_mail_is_tried_again_unless_the_address_is_refused_for_good(office, address, answer, outcome):
    [ada] = office.players("Ada")
    office.mail.answer = answer
    try:
        log = f"/v1/me/channels/{add(ada, address)['id']}/deliveries"
        assert office.until(lambda: ada.get(log)["deliveries"][0]["tries"])[0]["code"] == int(answer[:3])
    finally:
        office.mail.answer = None
    office.skip(HOUR)
    office.settle()
    assert ada.get(log)["deliveries"][0]["status"] == outcome


def test_a_server_without_smtp_says_so(ada, address):
    assert ada.get("/v1/me/channels")["kinds"] == ["webhook", "discord", "slack", "push"]
    assert add(ada, address, expect=422)["code"] == "no_mail_server"


def send(url, **options):
    message = EmailMessage()
    message["From"], message["To"] = "games@turnbook.test", "ada@post.test"
    return mail.send(Settings(smtp_url=url, mail_from="games@turnbook.test"), message, **options)


class Logins(list):
    def __call__(self, server, session, envelope, mechanism, login):
        self.append((login.login, login.password))
        return AuthResult(success=True)


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("scheme, option", [("smtp", "tls_context"), ("smtps", "ssl_context")])
def test_a_login_goes_over_tls_to_a_trusted_server_only(certificate, monkeypatch, scheme, option):
    logins = Logins()
    with MailServer(authenticator=logins, auth_require_tls=False, **{option: certificate[0]}) as server:
        url = f"{scheme}://me%40post.test:p%2Fw@127.0.0.1:{server.port}"
        with pytest.raises(Undelivered, match="CertVerification"):
            send(url)
        monkeypatch.setenv("SSL_CERT_FILE", certificate[1])
        send(url)
        assert (logins, len(server.received)) == ([(b"me@post.test", b"p/w")], 1)


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_a_password_goes_in_the_clear_only_if_the_operator_says_so():
    logins = Logins()
    with MailServer(authenticator=logins, auth_require_tls=False) as server:
        with pytest.raises(Undelivered):
            send(f"smtp://me:pw@127.0.0.1:{server.port}")
        assert not logins
        send(f"smtp://me:pw@127.0.0.1:{server.port}?tls=off")
        assert logins == [(b"me", b"pw")]


def test_a_silent_mail_server_is_given_up_on():
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(Undelivered, match="cannot be used"):
        send(f"smtp://127.0.0.1:{silent.getsockname()[1]}", seconds=0.3)


def letter_from(office, public_url, *story):
    service = copy(office.inside)
    service.settings = Settings(public_url=public_url)
    channel = Channel("c1", "email", "ada@post.test", (), "active", 0)
    return letters.letter(
        service,
        channel,
        Delivery("msg_1", "test", None, 0, "pending", 0, ()),
        Notice("ab", "Your turn", public_url, story),
    )


def test_base64_lines_keep_to_76_characters(office):
    message = letter_from(office, "http://games.test", "Бо moves. " * 200)
    for part in message.iter_parts():
        body = part.as_bytes().partition(b"\r\n\r\n")[2]
        assert part["Content-Transfer-Encoding"] == "base64" and max(map(len, body.split(b"\r\n"))) == 76


@pytest.mark.parametrize(
    ("public_url", "sender", "one_click"),
    [
        ("https://games.test", "turnbook@games.test", True),
        ("https://spiele.bücher.test./", "turnbook@spiele.xn--bcher-kva.test", True),
        ("http://127.0.0.1:8000", "turnbook@[127.0.0.1]", False),
        ("http://[::1]:8000", "turnbook@[IPv6:::1]", False),
        ("http://my_box:8000", "turnbook@localhost", False),
    ],
)
def test_the_default_sender_is_an_address_and_one_click_needs_https(office, public_url, sender, one_click):
    message = letter_from(office, public_url)
    assert (message["From"].addresses[0].addr_spec, message["From"].defects) == (sender, ())
    assert message["List-Unsubscribe"] and ("List-Unsubscribe-Post" in message) == one_click
    with MailServer() as server:
        mail.send(Settings(public_url=public_url, smtp_url=f"smtp://127.0.0.1:{server.port}"), message)
        assert server.senders == [sender]


@pytest.mark.parametrize(
    ("answer", "final"), [("550 Spam", True), ("451 Later", False), ("530 Log in", False)]
)
def test_a_refusal_after_the_data_is_final_if_it_is_permanent(answer, final):
    with MailServer() as server, pytest.raises(Undelivered) as fault:
        server.answer_to_data = answer
        send(f"smtp://127.0.0.1:{server.port}")
    assert (fault.value.code, fault.value.final) == (int(answer[:3]), final)


def test_a_private_authority_is_not_held_to_the_strict_checks_of_newer_pythons(monkeypatch):
    strict = ssl.create_default_context()
    strict.verify_flags |= ssl.VERIFY_X509_STRICT
    monkeypatch.setattr(ssl, "create_default_context", lambda: strict)
    context = tls_context()
    assert context.check_hostname and not context.verify_flags & ssl.VERIFY_X509_STRICT


def test_a_sign_in_link_goes_only_to_a_confirmed_address_even_one_from_before_the_index(office, address):
    (ada, eve), inside = office.players("Ada", "Eve"), copy(office.inside)
    inside.settings = Settings(office.redis_url, smtp_url="smtp://mail.test")
    path, confirm = invited(office, ada, address)
    Client(office.url).post(confirm)
    add(eve, address)
    office.until(lambda: office.mail.to(address)[1:])
    inside.store.redis.delete("tb:addresses-indexed", *inside.store.redis.keys("tb:*:address:*"))
    hashed, until = sign_in_mail.hash_of(inside, address.upper()), inside.clock.now() + 900_000
    sign_in_mail.send(inside, hashed, lambda player: f"https://games.test/#/in/{player}", until)
    [letter] = office.until(lambda: office.mail.to(address)[2:])
    assert letter["Subject"] == "Sign in to Turnbook" and f"/#/in/{ada.id}" in text_of(letter)
    ada.call("DELETE", path, expect=204)
    assert not any(
        ada.id.encode() in inside.store.redis.smembers(key)
        for key in inside.store.redis.keys("tb:*:address:*")
    )
    sign_in_mail.send(inside, hashed, pytest.fail, until + 1)


def test_a_digest_by_mail_has_each_games_link(office, address):
    ada, bo = office.players("Ada", "Bo")
    path, confirm = invited(office, ada, address)
    Client(office.url).post(confirm)
    ada.call("PATCH", path, {"digest": True, "digest_hour": (office.now() // 1000 // HOUR + 2) % 24})
    games = [together([ada, bo]) for _ in range(2)]
    office.settle()
    office.skip(2 * HOUR)
    [letter] = office.until(lambda: office.mail.to(address)[1:])
    assert letter["Subject"] == "Your day in Turnbook: 2 notices"
    assert all(f"/#/games/{game['id']}" in text_of(letter) for game in games)
