"""What is checked before anything touches a store."""

from contextlib import suppress
from typing import Any

from redis.exceptions import NoPermissionError

from app.platform.errors import Refused
from app.platform.launch.binary import OLDEST
from app.platform.launch.errors import CannotStart
from app.platform.settings import Settings
from app.platform.store.connection import (
    UNAVAILABLE,
    BadUrl,
    connect,
    is_cluster,
    primaries,
    without_password,
)
from app.platform.store.format import WrongFormat, format_of
from app.platform.store.permissions import missing_rules
from app.platform.store.replicas import Unconfirmed
from app.upkeep.upgrade import prepare
from app.wiring import wire


class Unreachable(CannotStart):
    pass


def check_store(settings: Settings, *, take_over: bool = True) -> None:
    """With `take_over` it also marks the store as this release's, and insists on its signing key."""
    url = settings.redis_url
    try:
        with connect(url) as redis:
            for server in primaries(redis):
                check_server(server, url, store=True, queues=not settings.queue_url)
            format_of(redis)
        url = settings.queue_url or url
        with connect(url) as queues:
            if is_cluster(queues):
                raise CannotStart("RQ does not run on a Cluster. Set TURNBOOK_QUEUE_URL to a Redis for it.")
            if settings.queue_url:
                check_server(queues, url, store=False, queues=True)
        url = settings.redis_url
        if take_over:
            service = wire(settings)
            with service.store.redis:
                prepare(service)
    except (BadUrl, WrongFormat, Refused) as fault:
        raise CannotStart(str(fault)) from None
    except Unconfirmed:
        raise Unreachable("Too few replicas confirm writes. See TURNBOOK_REPLICAS.") from None
    except UNAVAILABLE as fault:
        raise Unreachable(f"Cannot use Redis at {without_password(url)}: {fault}") from None


def check_server(server: Any, url: str, *, store: bool, queues: bool) -> None:
    version = None
    with suppress(NoPermissionError):  # reported below, with whatever else the user lacks
        version = str(server.info("server")["redis_version"])
    if version and int(version.partition(".")[0]) < OLDEST:
        raise CannotStart(f"That Redis is version {version}. Turnbook needs {OLDEST} or newer.")
    if rules := " ".join(missing_rules(server, store=store, queues=queues)):
        raise CannotStart(
            f"The user of the Redis at {without_password(url)} may not do all that Turnbook needs. "
            f"Add these rules to it: ACL SETUSER NAME {rules}"
        )
