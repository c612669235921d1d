"""Rate limits for each player and each address, counted in Redis so that all API processes share them."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from functools import cached_property
from threading import Lock
from typing import Any

from app.api.addresses import client_address
from app.platform.errors import Refused
from app.platform.settings import Settings
from app.platform.store.allowances import Allowances, Rate
from app.platform.store.connection import UNAVAILABLE, connect

PLAYER, ADDRESS = Rate(100, 2000), Rate(300, 6000)
_BATCHES_IN_A_BURST = 50
_MOST_KEYS = 100_000
_PATIENCE_SECONDS, _REST_SECONDS = 1.0, 5.0


class Buckets:
    """A token bucket for each key. A process takes tokens in batches, so few requests ask Redis."""

    def __init__(self, who: str, rate: Rate, shared: Callable[[], Allowances]) -> None:
        self._who, self._rate, self._shared = who, rate, shared
        self._in_hand: OrderedDict[str, int] = OrderedDict()
        self._ask_from = 0.0
        self._lock = Lock()

    def take(self, key: str, cost: int) -> None:
        with self._lock:
            held = self._in_hand.pop(key, 0)
            self._in_hand[key] = max(held - cost, 0)
            if len(self._in_hand) > _MOST_KEYS:
                self._in_hand.popitem(last=False)
        if held >= cost:
            return
        taken, wait_ms = self._fetch(key, cost - held)
        with self._lock:
            self._in_hand[key] = self._in_hand.get(key, 0) + held + (taken - cost if taken else 0)
        if not taken:
            wait = max(1, math.ceil(wait_ms / 1000))
            detail = f"Too many requests from this {self._who}. Wait {wait} s."
            raise Refused("too_many", "rate_limited", detail, retry_after=wait)

    def _fetch(self, key: str, least: int) -> tuple[int, int]:
        """While Redis is full or away, requests pass: what can still be read should stay readable."""
        most = least + self._rate.burst // _BATCHES_IN_A_BURST
        if time.monotonic() >= self._ask_from:
            try:
                now = time.time_ns() // 1_000_000
                return self._shared().take(f"{self._who}:{key}", self._rate, now, least, most)
            except UNAVAILABLE:
                self._ask_from = time.monotonic() + _REST_SECONDS
        return most, 0


class Limits:
    def __init__(self, settings: Settings) -> None:
        self.on = settings.rate_limit == "on"
        self.addresses = Buckets("address", ADDRESS, lambda: self._shared)
        self.players = Buckets("player", PLAYER, lambda: self._shared)
        self._settings = settings

    def address(self, environ: dict[str, Any]) -> str:
        return client_address(environ, self._settings.trusted_proxies)

    @cached_property
    def _shared(self) -> Allowances:
        """A client of its own that gives up early, so that a Redis that hangs holds up no route by this."""
        return Allowances(connect(self._settings.redis_url, timeout=_PATIENCE_SECONDS))
