"""What the operator sets, from TURNBOOK_* environment variables. docs/operating.md lists them."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Annotated, Literal
from urllib.parse import urlsplit

import idna
import msgspec

_SMTP_URL = re.compile(r"smtps?://([^/?#\s]+@)?([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]{1,5})?/?(\?tls=off)?")
_IMAP_URL = re.compile(
    r"imaps?://[^/?#\s:]+:[^/?#\s]+@([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]{1,5})?(/[^?#\s]*)?(\?tls=off)?"
)
REPLY_SECRET_DIGITS = 24
_LONGEST_MAILBOX = 64 - len("+") - REPLY_SECRET_DIGITS
_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")
QUOTAS = {"tables": 100, "games": 500, "imports": 200, "forks": 200}
_METERED = "requests|processor|storage|workers|notices"


class BadSetting(Exception):
    pass


class Settings(msgspec.Struct, frozen=True, rename=lambda name: f"TURNBOOK_{name.upper()}"):
    redis_url: str = ""
    queue_url: str = ""
    """The Redis that holds RQ's queues, if not the same one."""
    replicas: Annotated[int, msgspec.Meta(ge=0)] = 0
    """How many replicas must have a move before it is acknowledged."""
    public_url: str = "http://127.0.0.1:8000"
    rate_limit: Literal["on", "off"] = "on"
    registration: Literal["open", "closed"] = "open"
    """While it is closed, registering takes an invite code."""
    quotas: str = ""
    """Those that differ from `QUOTAS`, as in `tables=20,games=100`."""
    allowances: str = ""
    """Factors for the meter's allowances, as in `storage=4,workers=0.5`."""
    cors_origins: str = ""
    """The origins, with commas between, whose pages may call the API."""
    trusted_proxies: Annotated[int, msgspec.Meta(ge=0)] = 0
    pin_api: Literal["on", "off"] = "on"
    """Whether each API process keeps to one core."""
    smtp_url: str = ""
    mail_from: str = ""
    reply_address: str = ""
    """Where players' replies go, with `+` and a turn's secret added before the `@`."""
    imap_url: str = ""
    webhook_allow: str = ""
    """Networks, with commas between, that webhooks may reach although they are not public."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    clock_file: str = ""
    """For tests: a file that holds how many seconds to add to the time."""

    def __post_init__(self) -> None:
        if self.smtp_url and not _SMTP_URL.fullmatch(self.smtp_url):
            raise ValueError("TURNBOOK_SMTP_URL looks like smtp://USER:PASSWORD@HOST:PORT, or smtps://")
        try:
            ascii_domain(urlsplit(self.smtp_url).hostname or "")
        except ValueError:
            raise ValueError("the host in TURNBOOK_SMTP_URL is no domain name") from None
        if self.mail_from:
            sender(self.mail_from)
        if self.reply_address:
            reply_address(self.reply_address)
        if self.imap_url:
            _check_imap_url(self.imap_url)
        quotas(self.quotas)
        factors(self.allowances)
        origins(self.cors_origins)
        try:
            networks(self.webhook_allow)
        except ValueError as fault:
            raise ValueError(f"in TURNBOOK_WEBHOOK_ALLOW, {fault}") from None


def sender(written: str) -> Address:
    """With its domain in ASCII, as mail servers want it. The name may hold commas without being quoted."""
    plain = re.fullmatch(r'([^"<>]*)<([^<>]*)>', written.strip())
    name, address = plain.groups() if plain else parseaddr(written)
    local, _, domain = address.strip().rpartition("@")
    if written.isprintable() and local.isascii():
        with suppress(ValueError, IndexError, HeaderParseError):
            return Address(name.strip(), addr_spec=f"{local}@{ascii_domain(domain)}")
    raise ValueError("TURNBOOK_MAIL_FROM looks like Turnbook <games@example.org>, in ASCII before the @")


def reply_address(written: str) -> Address:
    with suppress(ValueError):
        address = sender(written)
        if re.fullmatch(r"[\w.+-]+", address.username) and len(address.username) <= _LONGEST_MAILBOX:
            return address
    raise ValueError(
        "TURNBOOK_REPLY_ADDRESS looks like moves@example.org, "
        f"with at most {_LONGEST_MAILBOX} ASCII characters before the @"
    )


def _check_imap_url(written: str) -> None:
    with suppress(ValueError):
        url = urlsplit(written)
        if _IMAP_URL.fullmatch(written) and url.port != 0 and ascii_domain(url.hostname or ""):
            return
    raise ValueError("TURNBOOK_IMAP_URL looks like imaps://USER:PASSWORD@HOST:PORT/FOLDER, or imap://")


def ascii_domain(domain: str) -> str:
    # Python's own codec follows an older standard, by which straße.de is another owner's strasse.de.
    return domain if domain.isascii() else idna.encode(domain, uts46=True).decode()


def networks(listed: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(each.strip(), strict=False) for each in listed.split(",") if each.strip()]


def quotas(listed: str) -> dict[str, int]:
    chosen = dict(QUOTAS)
    for each in filter(None, listed.replace(" ", "").split(",")):
        name, _, most = each.partition("=")
        if name not in QUOTAS or not re.fullmatch("[0-9]{1,9}", most):
            usual = ",".join(f"{name}={most}" for name, most in QUOTAS.items())
            raise ValueError(f"TURNBOOK_QUOTAS looks like {usual}, or any part of that")
        chosen[name] = int(most)
    return chosen


def factors(listed: str) -> dict[str, float]:
    chosen = {}
    for each in filter(None, listed.replace(" ", "").split(",")):
        found = re.fullmatch(rf"({_METERED})=([0-9]{{1,6}}(\.[0-9]{{1,6}})?)", each)
        if not found or not float(found[2]):
            names = _METERED.replace("|", ", ")
            raise ValueError(f"TURNBOOK_ALLOWANCES looks like storage=4,workers=0.5, with any of {names}")
        chosen[found[1]] = float(found[2])
    return chosen


def origins(listed: str) -> set[str]:
    found = {each.strip().lower().removesuffix("/") for each in listed.split(",")} - {""}
    if not all(map(_ORIGIN.fullmatch, found)):
        raise ValueError("TURNBOOK_CORS_ORIGINS looks like https://example.org,http://localhost:5173")
    # A browser leaves the usual port out of the origin that it sends.
    return {re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", each) for each in found}


def from_environment(environment: Mapping[str, str] = os.environ) -> Settings:
    given = {name: value for name, value in environment.items() if name.startswith("TURNBOOK_") and value}
    try:
        return msgspec.convert(given, Settings, strict=False)
    except msgspec.ValidationError as fault:
        raise BadSetting(f"A setting is wrong: {str(fault).replace('$.', '')}.") from None
