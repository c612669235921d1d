"""Takes replies from the mailbox in TURNBOOK_IMAP_URL."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote, urlsplit

from imapclient import ANSWERED, SEEN, IMAPClient

from app.club.mail_moves.receiving import LARGEST_MESSAGE, receive
from app.club.notices.sending import tls_context
from app.club.service import Service
from app.platform.settings import ascii_domain
from app.platform.store.connection import UNAVAILABLE
from app.platform.store.replicas import Unconfirmed

_log = logging.getLogger(__name__)
_TIMEOUT_SECONDS = 30
STORE_AWAY: tuple[type[Exception], ...] = (*UNAVAILABLE, Unconfirmed)


@contextmanager
def opened(imap_url: str) -> Iterator[IMAPClient]:
    url, tls = urlsplit(imap_url), tls_context()
    host, secure = ascii_domain(url.hostname or ""), url.scheme == "imaps"
    with IMAPClient(host, url.port, ssl=secure, ssl_context=tls, timeout=_TIMEOUT_SECONDS) as client:
        if not secure and url.query != "tls=off":
            client.starttls(tls)
        user, password = unquote(url.username or ""), unquote(url.password or "")
        # LOGIN takes only ASCII.
        (client.login if (user + password).isascii() else client.plain_login)(user, password)
        client.select_folder(unquote(url.path[1:]) or "INBOX")
        yield client


def take_new(service: Service, client: IMAPClient, failed: set[int]) -> None:
    """A message is flagged only once it is dealt with, so a crash leaves it for the next look.

    The flag is Answered, which a person who only reads the mailbox does not set. A message that raises
    is added to `failed` and left, so that it holds up no other.
    """
    client.noop()
    for uid in sorted(set(client.search(["UNANSWERED", "UNDELETED"])) - failed):
        # One byte past the limit shows that a message is too large.
        raw = client.fetch([uid], [f"BODY.PEEK[]<0.{LARGEST_MESSAGE + 1}>"]).get(uid, {}).get(b"BODY[]<0>")
        try:
            outcome = receive(service, raw or b"")
        except STORE_AWAY:
            raise
        except Exception as error:
            # Only its type: its text might quote the message.
            _log.error("a reply could not be taken", extra={"uid": uid, "error": type(error).__name__})
            failed.add(uid)
            continue
        _log.info("a message was taken", extra={"uid": uid, "outcome": outcome})
        client.add_flags([uid], [ANSWERED, SEEN], silent=True)
