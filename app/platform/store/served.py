"""The settings that the API last started with, for an operator's command that runs without them."""

from contextlib import suppress

from msgspec.structs import replace
from redis import RedisError

from app.platform.settings import Settings
from app.platform.store import keys
from app.platform.store.connection import UNAVAILABLE, connect

# Only those that change what a command prints, and none that can hold a password.
_SHARED = ("public_url", "allowances")


def note_served(settings: Settings) -> None:
    # A Redis that is full must not keep the API from starting.
    with suppress(RedisError, *UNAVAILABLE), connect(settings.redis_url) as redis:
        redis.hset(keys.SERVED, mapping={name: getattr(settings, name) for name in _SHARED})


def as_served(settings: Settings) -> Settings:
    """A setting that is at its default gets the API's value."""
    with connect(settings.redis_url) as redis:
        noted = zip(_SHARED, redis.hmget(keys.SERVED, _SHARED), strict=True)
    unset = {name for name in _SHARED if getattr(settings, name) == getattr(Settings(), name)}
    return replace(settings, **{name: value.decode() for name, value in noted if value and name in unset})
