"""What the operator sets, from TURNBOOK_* environment variables. docs/operating.md lists them."""

import os
import re
from collections.abc import Mapping
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Annotated, Literal

import msgspec

_SMTP_URL = re.compile(r"smtps?://([^/?#\s]+@)?([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]{1,5})?/?(\?tls=off)?")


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
    trusted_proxies: Annotated[int, msgspec.Meta(ge=0)] = 0
    pin_api: Literal["on", "off"] = "on"
    """Whether each API process keeps to one core."""
    smtp_url: str = ""
    mail_from: str = ""
    webhook_allow: str = ""
    """Networks, with commas between, that webhooks may reach although they are not public."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    clock_file: str = ""
    """For tests: a file that holds how many seconds to add to the time."""

    def __post_init__(self) -> None:
        if self.smtp_url and not _SMTP_URL.fullmatch(self.smtp_url):
            raise ValueError("TURNBOOK_SMTP_URL looks like smtp://USER:PASSWORD@HOST:PORT, or smtps://")
        if self.mail_from and not ("@" in self.mail_from and self.mail_from.isprintable()):
            raise ValueError("TURNBOOK_MAIL_FROM looks like Turnbook <games@example.org>")
        try:
            networks(self.webhook_allow)
        except ValueError as fault:
            raise ValueError(f"in TURNBOOK_WEBHOOK_ALLOW, {fault}") from None


def networks(listed: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(each.strip(), strict=False) for each in listed.split(",") if each.strip()]


def from_environment(environment: Mapping[str, str] = os.environ) -> Settings:
    given = {name: value for name, value in environment.items() if name.startswith("TURNBOOK_") and value}
    try:
        return msgspec.convert(given, Settings, strict=False)
    except msgspec.ValidationError as fault:
        raise BadSetting(f"A setting is wrong: {str(fault).replace('$.', '')}.") from None
