"""Rate limits for each player and address. Each API process counts for itself, so they cost no round trip."""

import ipaddress
import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

from app.service.errors import Refused
from app.settings import Settings

_MOST_BUCKETS = 100_000


class Buckets:
    """A token bucket for each key."""

    def __init__(self, who: str, a_second: float, burst: int) -> None:
        self._who, self._rate, self._burst = who, a_second, burst
        self._levels: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = Lock()

    def take(self, key: str, cost: int) -> None:
        with self._lock:
            now = time.monotonic()
            level, filled_at = self._levels.pop(key, (self._burst, now))
            level = min(self._burst, level + (now - filled_at) * self._rate)
            self._levels[key] = (level - cost if level >= cost else level, now)
            if len(self._levels) > _MOST_BUCKETS:
                self._levels.popitem(last=False)
        if level < cost:
            wait = math.ceil((cost - level) / self._rate)
            detail = f"Too many requests from {self._who}. Wait {wait} s."
            raise Refused("too_many", "rate_limited", detail, retry_after=wait)


class Limits:
    def __init__(self, settings: Settings) -> None:
        self.on = settings.rate_limit == "on"
        self.addresses = Buckets("this address", 300, 6000)
        self.players = Buckets("this player", 100, 2000)
        self._proxies = settings.trusted_proxies

    def address(self, environ: dict[str, Any]) -> str:
        """Each trusted proxy adds one address to X-Forwarded-For. Earlier ones are the client's claim."""
        address = str(environ.get("REMOTE_ADDR", ""))
        if self._proxies and (forwarded := environ.get("HTTP_X_FORWARDED_FOR")):
            address = forwarded.split(",")[-self._proxies :][0].strip()[:64]
        if ":" not in address:
            return address
        try:
            parsed = ipaddress.IPv6Address(address)
        except ValueError:
            return address
        # One household has a whole /64.
        return str(parsed.ipv4_mapped or parsed.packed[:8].hex())


class Waiting:
    """Each long poll or stream holds a thread, so some must stay free for moves."""

    MOST = 1500
    MOST_EACH = 250

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._held = Counter[str]()
        self._total = 0
        self._lock = Lock()

    @contextmanager
    def place(self, environ: dict[str, Any]) -> Iterator[None]:
        address = self._limits.address(environ)
        with self._lock:
            if self._total >= self.MOST:
                raise Refused("unavailable", "too_many_waiting", "Too many clients are waiting. Try again.")
            if self._limits.on and self._held[address] >= self.MOST_EACH:
                detail = f"This address has {self.MOST_EACH} polls or streams open. /v1/me/events needs one."
                raise Refused("too_many", "rate_limited", detail)
            self._total += 1
            self._held[address] += 1
        try:
            yield
        finally:
            with self._lock:
                self._total -= 1
                self._held[address] -= 1
                if not self._held[address]:
                    del self._held[address]
