"""Replies fetched from Debian's Dovecot, on loopback."""

import grp
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from imapclient import IMAPClient

from app.club.mail_moves import mailbox
from app.platform.launch.service import workers
from rig.servers import free_port, wait_until
from tests.helpers.by_post import Correspondent, moves_in, records, reply, text_of
from tests.helpers.client import together

DOVECOT = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
pytestmark = pytest.mark.skipif(not DOVECOT, reason="Dovecot is missing: apt-get install dovecot-imapd")

# In the words of Dovecot 2.3, which Debian 12 has.
CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{certificate}
ssl_key = <{key}
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{folder}/mail/%n
passdb {{
  driver = static
  args = password=p/w
}}
userdb {{
  driver = static
  args = uid={user} gid={group}
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {imap}
  }}
  inet_listener imaps {{
    port = {imaps}
  }}
}}
"""


@pytest.fixture(scope="module")
def ports(certificate):
    """By scheme."""
    chosen = {"imap": free_port(), "imaps": free_port()}
    user = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
    # Dovecot's user cannot enter pytest's folders.
    with tempfile.TemporaryDirectory() as folder:
        shutil.chown(folder, user.pw_uid)
        files = {"certificate": certificate[1], "key": Path(certificate[1]).with_name("key.pem")}
        owner = {"user": user.pw_name, "group": grp.getgrgid(user.pw_gid).gr_name}
        (path := Path(folder, "conf")).write_text(
            CONFIGURATION.format(folder=folder, **files, **owner, **chosen)
        )

        def listens():
            assert server.poll() is None, "Dovecot stopped"
            with socket.socket() as line:
                return not line.connect_ex(("127.0.0.1", chosen["imap"]))

        with subprocess.Popen([DOVECOT, "-F", "-c", path]) as server:
            try:
                wait_until(listens, "Dovecot")
                yield chosen
            finally:
                server.terminate()


@pytest.fixture
def waiting(office, ports):
    """A mailbox that holds junk and Ada's move: its URL, Ada's post, and what tells her moves by mail."""
    ada, bo = office.players("Ada", "Bo")
    post = Correspondent(office, ada, replies=True)
    game, letter = together([ada, bo]), post.next()
    url = f"imap://{ada.id}:p%2Fw@127.0.0.1:{ports['imap']}?tls=off"
    with mailbox.opened(url) as client:
        client.append("INBOX", b"Subject: Pills\r\n\r\nBuy some")
        client.append("INBOX", reply(letter, moves_in(letter)[0]), flags=["\\Seen"])
    return url, post, lambda: [each for each in records(ada, game) if each["actor"].get("via") == "mail"]


def test_the_worker_plays_what_is_in_the_mailbox(office, waiting):
    url, post, by_mail = waiting
    environment = os.environ | {"TURNBOOK_IMAP_URL": url, "TURNBOOK_REDIS_URL": office.redis_url}
    [child] = [each for each in workers(["notices"], environment) if each.name == "mailbox"]
    with subprocess.Popen(
        child.command, env=environment | {"TURNBOOK_CLOCK_FILE": office.environment["TURNBOOK_CLOCK_FILE"]}
    ) as worker:
        try:
            assert "is played" in text_of(post.next())
        finally:
            worker.kill()
    assert len(by_mail()) == 1


def test_a_crash_before_the_flag_neither_loses_nor_doubles_the_move(office, waiting, monkeypatch):
    url, post, by_mail = waiting
    flag = IMAPClient.add_flags
    with monkeypatch.context() as patch, pytest.raises(SystemExit), mailbox.opened(url) as client:
        patch.setattr(
            IMAPClient, "add_flags", lambda *given, **more: sys.exit() if by_mail() else flag(*given, **more)
        )
        mailbox.take_new(office.inside, client, set())
    with mailbox.opened(url) as client:
        assert len(client.search("UNANSWERED")) == 1
        mailbox.take_new(office.inside, client, set())
        assert not client.search("UNANSWERED")
    office.settle()
    assert (len(by_mail()), len(post.unread())) == (1, 1)


@pytest.mark.parametrize("scheme", ["imap", "imaps"])
def test_the_password_goes_over_tls_to_a_trusted_server_only(ports, certificate, monkeypatch, scheme):
    url = f"{scheme}://me:p%2Fw@127.0.0.1:{ports[scheme]}/INBOX"
    with pytest.raises(ssl.SSLCertVerificationError), mailbox.opened(url):
        pass
    monkeypatch.setenv("SSL_CERT_FILE", certificate[1])
    with mailbox.opened(url) as client:
        assert client.search("ALL") == []
