"""Hourly and daily limits on single actions, such as registering or renaming."""

import math
from typing import NamedTuple

from app.platform.errors import Refused
from app.platform.service import Platform
from app.platform.store.allowances import Rate
from domain.phrases import chained, phrase

_HOUR, _DAY = 3600, 86_400


class Allowance(NamedTuple):
    name: str
    rate: Rate
    excess: str
    """What to say when it is used up."""
    always: bool = False
    """Whether it holds with TURNBOOK_RATE_LIMIT=off too, because it protects people outside the server."""


REGISTRATIONS = Allowance(
    "register", Rate(60 / _HOUR, 100), phrase("This address has registered many players.")
)
RENAMES = Allowance("rename", Rate(10 / _DAY, 10), phrase("You have changed your name often."))
REPORTS = Allowance("report", Rate(20 / _DAY, 20), phrase("You have sent many reports."))
INTERRUPTIONS = Allowance(
    "interrupt", Rate(1 / 30, 10), phrase("You have often interrupted a bot that was to move.")
)
LINKS_ASKED = Allowance(
    "link-from", Rate(30 / _HOUR, 30), phrase("This address has asked for many sign-in links.")
)
LINKS_SENT = Allowance(
    "link-to", Rate(5 / _HOUR, 5), phrase("Several sign-in links were asked for this address."), always=True
)


def spend(service: Platform, allowance: Allowance, whose: str) -> None:
    if service.settings.rate_limit == "off" and not allowance.always:
        return
    # Under a keyed hash, as `whose` may be somebody's address.
    name = f"{allowance.name}:{service.derived('allowance', whose)[:32]}"
    taken = service.store.allowances.take(name, allowance.rate, service.clock.now())
    if not taken.tokens:
        wait = max(1, math.ceil(taken.wait_ms / 1000))
        detail = chained([allowance.excess, phrase("Try again in {n} min.", n=math.ceil(wait / 60))])
        raise Refused("too_many", "rate_limited", detail, retry_after=wait)
