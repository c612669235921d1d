"""Watches the mailbox that players' replies arrive in. Any number may run."""

import logging
import time

from imapclient.exceptions import IMAPClientError, LoginError

from app.club.mail_moves import mailbox
from app.platform import logs
from app.platform.settings import from_environment
from app.platform.store.connection import cause
from app.wiring import wire

_log = logging.getLogger(__name__)
_LOOK_SECONDS = 2
_LOOKS_A_SESSION = 300
"""A message that failed is tried again in the next session."""
_LONGEST_WAIT_SECONDS = 60


def main() -> None:
    settings = from_environment()
    logs.configure(settings)
    # At the debug level, the library would log the messages.
    logging.getLogger("imapclient").setLevel(logging.WARNING)
    wait = 1
    while True:
        try:
            service, failed = wire(settings), set[int]()
            with mailbox.opened(settings.imap_url) as client:
                for _ in range(_LOOKS_A_SESSION):
                    mailbox.take_new(service, client, failed)
                    wait = 1
                    time.sleep(_LOOK_SECONDS)
        except mailbox.STORE_AWAY as error:
            _log.warning("the mailbox's worker is waiting for Redis", extra={"error": cause(error)})
        except LoginError:
            _log.warning("the mailbox refused the login in TURNBOOK_IMAP_URL")
        except (IMAPClientError, OSError) as error:
            _log.warning("the mailbox in TURNBOOK_IMAP_URL cannot be read", extra={"error": str(error)[:200]})
        time.sleep(wait)
        wait = min(2 * wait, _LONGEST_WAIT_SECONDS)


if __name__ == "__main__":
    main()
