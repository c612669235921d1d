"""The operator's mail settings work in any script, and mail that fails is seen to fail."""

import re
import secrets
from copy import copy

import pytest
from aiosmtpd.smtp import AuthResult
from click.testing import CliRunner

from app.cli import main
from app.club.notices import mail
from app.club.notices.health import mail_problems
from app.club.notices.sending import Undelivered
from app.club.notices.store.channels import Channel
from app.platform.settings import BadSetting, Settings, from_environment
from rig.servers import RedisServer
from tests.helpers.by_post import HOUR, MailServer
from tests.helpers.client import Client


@pytest.mark.parametrize(
    ("written", "name", "address"),
    [
        ("Games, Inc. <games@post.test>", "Games, Inc.", "games@post.test"),
        ('"Games, Inc." <games@post.test>', "Games, Inc.", "games@post.test"),
        ("Club: A; B @ home <games@post.test> ", "Club: A; B @ home", "games@post.test"),
        ("Bücher, Spiele <games@bücher.test>", "Bücher, Spiele", "games@xn--bcher-kva.test"),
        ("games@straße.test", "", "games@xn--strae-oqa.test"),
        ("games@localhost (Games)", "Games", "games@localhost"),
    ],
)
def test_mail_comes_from_the_sender_as_it_was_written(office, written, name, address):
    service, channel = copy(office.inside), Channel("c1", "email", "ada@post.test", (), "active", 0)
    with MailServer() as server:
        service.settings = Settings(smtp_url=f"smtp://127.0.0.1:{server.port}", mail_from=written)
        mail.send(service.settings, mail.confirmation(service, "ab", channel, "msg_1"))
    [sender] = server.to("ada@post.test")[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec, server.senders) == (name, address, [address])


@pytest.mark.parametrize(
    "written", ["Games", "@", "a@", "A <@post.test>", "A <a b@post.test>", "jürgen@post.test", "a@ü..test"]
)
def test_a_sender_that_no_mail_could_have_stops_the_start(written):
    with pytest.raises(BadSetting, match="TURNBOOK_MAIL_FROM"):
        from_environment({"TURNBOOK_MAIL_FROM": written})


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("lacking", ["PLAIN", "LOGIN"])
def test_a_login_may_be_in_any_script(lacking):
    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == ("jörg".encode(), "grün".encode()), handled=False)

    with MailServer(authenticator=check, auth_require_tls=False, auth_exclude_mechanism=[lacking]) as server:
        mail.try_server(Settings(smtp_url=f"smtp://jörg:gr%C3%BCn@127.0.0.1:{server.port}?tls=off"))
        with pytest.raises(Undelivered, match="refused the login"):
            mail.try_server(Settings(smtp_url=f"smtp://jörg:weiß@127.0.0.1:{server.port}?tls=off"))
        assert not server.received


def doctor_on_mail(server, smtp_url=None):
    result = CliRunner().invoke(
        main, ["doctor", "--redis-url", server.url], env={"TURNBOOK_SMTP_URL": smtp_url}
    )
    return result.exit_code, result.output.partition("Mail: ")[2]


def test_doctor_finds_a_dead_mail_server_before_any_mail_is_tried():
    with RedisServer() as store:
        with MailServer() as server:
            url = f"smtp://127.0.0.1:{server.port}"
            assert doctor_on_mail(store, url)[1] == "the server takes our login and sender.\n"
        code, said = doctor_on_mail(store, url)
    assert code == 1 and "cannot be used (ConnectionRefusedError)" in said


def metric(office, name):
    return float(re.search(rf"\nturnbook_mail_{name} (\S+)", Client(office.url).get("/metrics").decode())[1])


@pytest.mark.parametrize(
    ("answer", "outcome", "status"), [("421 Down", "failed", "pending"), ("550 Nobody", "refused", "failed")]
)
def test_a_confirmation_that_was_not_taken_shows_to_the_player_and_the_operator(
    office, answer, outcome, status
):
    [ada], counter = office.players("Ada"), f'tries_total{{outcome="{outcome}"}}'
    before, wish = metric(office, counter), {"kind": "email", "address": f"{secrets.token_hex(6)}@post.test"}

    def confirmation():
        return ada.get("/v1/me/channels")["channels"][0]["confirmation"]

    office.mail.answer = answer
    try:
        ada.post("/v1/me/channels", wish, expect=201)
        error = office.until(lambda: confirmation()["tries"])[0]["error"]
        assert confirmation()["status"] == status and metric(office, counter) > before
        assert metric(office, "failing") == len(mail_problems(office.inside)) == (outcome == "failed")
        listing = ["account", "channel", "list", "--server", office.url, "--token", ada.token]
        assert f"was not sent. {error}" in CliRunner().invoke(main, listing).output
    finally:
        office.mail.answer = None
    office.skip(HOUR)
    office.settle()
    assert metric(office, "failing") == 0 and not mail_problems(office.inside)
