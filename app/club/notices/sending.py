"""What every way of sending has in common."""

import ssl

EXCHANGE_SECONDS = 15.0
"""For one whole try, from looking up the name to the reply."""


class Undelivered(Exception):
    """Its sentence goes into the player's delivery log, so it holds nothing that a receiver sent."""

    def __init__(self, reason: str, code: int | None = None, *, final: bool = False, wait: float = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.code = code
        self.final = final
        """Trying again would not help."""
        self.wait = wait
        """The seconds that the receiver asked for before the next try."""


class MailRefused(Undelivered):
    """The mail server works, but will not take this address or this message."""


def tls_context() -> ssl.SSLContext:
    """Checks the chain and the name, alike on every Python."""
    context = ssl.create_default_context()
    # Python 3.13 sets this flag, which refuses private authorities that lack an optional extension.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
