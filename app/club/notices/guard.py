"""Which addresses a player's URL may lead to."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from app.platform.errors import Refused
from app.platform.settings import networks
from domain.phrases import phrase

LONGEST_URL = 2000
NOT_PUBLIC = phrase("The address is not a public one, and the operator has not allowed it.")

_UNICAST_V6 = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# What some releases of Python count as global.
_SPECIAL = [
    ip_network(network)
    for network in (
        "168.63.129.16/32",  # Azure's host agent
        "192.0.0.0/24",
        "192.88.99.0/24",
        "224.0.0.0/4",
        "2001::/23",  # with Teredo, which carries an IPv4 address
        "2002::/16",  # 6to4, likewise
        "3fff::/20",
    )
]
_HOST = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?|[0-9a-f.]*:[0-9a-f:.]+")


def may_reach(address: str, allow: str) -> bool:
    """`allow` is the operator's list of networks."""
    found = ip_address(address)
    if isinstance(found, IPv6Address) and found.ipv4_mapped:
        found = found.ipv4_mapped
    if any(found in network for network in networks(allow)):
        return True
    if found in _NAT64:
        found = IPv4Address(found.packed[-4:])
    special = any(found in network for network in _SPECIAL)
    return found.is_global and not special and (found.version == 4 or found in _UNICAST_V6)


def check_url(url: str, allow: str) -> None:
    """Refuses at once what could never be sent to. Where a name leads is judged when connecting."""
    if len(url) > LONGEST_URL or not re.fullmatch(r"[!-\[\]-~]*", url):
        raise _bad(
            phrase("A URL is at most {n} ASCII characters, without spaces or backslashes.", n=LONGEST_URL)
        )
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise _bad(phrase("The URL's host or port cannot be read.")) from None
    if parts.scheme not in ("http", "https") or not _HOST.fullmatch(host) or port == 0:
        raise _bad(phrase("A URL begins with https:// or http:// and a host."))
    if parts.username is not None:
        raise _bad(phrase("A URL cannot hold a user name or password. Check the signature instead."))
    with suppress(ValueError):
        if not may_reach(host, allow):
            raise Refused("invalid", "address_not_public", NOT_PUBLIC)


def _bad(detail: str) -> Refused:
    return Refused("invalid", "bad_address", detail)
