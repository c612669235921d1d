"""Players' time zones, by their IANA names. An empty name is UTC."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from app.platform.errors import Refused
from domain.phrases import phrase

_UNKNOWN = phrase("There is no time zone {name}. Give an IANA name, such as Europe/Rome.")


@cache
def _names() -> dict[str, str]:
    # Some systems list their own setting as a zone, which another host would read differently.
    return {name.lower(): name for name in available_timezones() - {"localtime", "Factory"}}


def checked(name: str) -> str:
    """The name as IANA spells it."""
    if spelt := _names().get(name.strip().lower()):
        return spelt
    raise Refused("invalid", "unknown_time_zone", _UNKNOWN.format(name=repr(name[:80])))


def local(milliseconds: int, zone: str) -> datetime:
    return datetime.fromtimestamp(milliseconds // 1000, ZoneInfo(zone) if zone else UTC)
