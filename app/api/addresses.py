"""Which network address a request counts as coming from."""

import ipaddress
import re
from typing import Any

_WITH_PORT = re.compile(r"\[([^\]]*)\](?::[0-9]+)?|([0-9.]+):[0-9]+")


def client_address(environ: dict[str, Any], proxies: int) -> str:
    """Each trusted proxy adds one address to X-Forwarded-For. Earlier ones are the client's claim."""
    address = str(environ.get("REMOTE_ADDR", ""))
    # Werkzeug's ProxyFix drops the whole header if the client's part has a stray quote.
    if proxies and (forwarded := environ.get("HTTP_X_FORWARDED_FOR")):
        address = forwarded.split(",")[-proxies:][0].strip()[:64]
    if ":" not in address:
        return address
    # Some proxies add the client's port, which is another for each connection.
    if with_port := _WITH_PORT.fullmatch(address):
        address = with_port[1] or with_port[2] or ""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    # One household has a whole /64.
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
