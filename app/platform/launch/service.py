"""The whole service on one machine: Redis, the API, the relay and the workers."""

import contextlib
import os
import sys
from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from app.platform.launch.address import Address
from app.platform.launch.child import Child, python_module, stop
from app.platform.launch.errors import CannotStart
from app.platform.launch.folder import DataFolder
from app.platform.launch.forked import ForkedChild
from app.platform.launch.supervisor import Stopped, Supervisor
from app.platform.settings import Settings
from app.platform.store.outbox import SLOW_QUEUES

_STOP_SECONDS = 2.0
_FINISH_JOB_SECONDS = 8.0
_LOCK_SECONDS = 1.5  # a service that was just killed may still hold its folder
_BACKGROUND_NICENESS = 10
# macOS's system libraries are not safe to use after a fork.
_Python = ForkedChild if sys.platform == "linux" else Child


def run_service(
    settings: Settings,
    folder: DataFolder,
    address: Address,
    *,
    api_processes: int,
    bot_workers: int,
    check_store: Callable[[Settings], None],
    on_ready: Callable[[], None],
    backups: Sequence[str] = (),
) -> None:
    """Returns once a signal has stopped it. The folder is used only if `settings` name no Redis.

    `backups` holds the arguments of `workers.backups`, if that is to run.
    """
    with contextlib.suppress(Stopped), contextlib.ExitStack() as stack:
        redis = None if settings.redis_url else stack.enter_context(folder.own_redis(_LOCK_SECONDS))
        supervisor = Supervisor()
        if redis:
            settings = replace(settings, redis_url=folder.redis_url)
            try:
                supervisor.start(redis, until=folder.answers)
            except CannotStart:
                raise folder.why_redis_failed() from None
        check_store(settings)
        children = _children(settings, address, api_processes, bot_workers)
        if backups:
            command, environment = python_module("workers.backups", *backups), children[0].environment
            children.append(_Python("backups", command, environment, niceness=_BACKGROUND_NICENESS))
        stack.callback(stop, children, _STOP_SECONDS)
        supervisor.start(*children, until=address.is_healthy)
        on_ready()
        supervisor.watch()


def _children(settings: Settings, address: Address, api_processes: int, bot_workers: int) -> list[Child]:
    environment = os.environ | {
        "TURNBOOK_REDIS_URL": settings.redis_url,
        "TURNBOOK_PUBLIC_URL": os.environ.get("TURNBOOK_PUBLIC_URL") or address.url,
    }
    listen = ("--host", address.host, "--port", str(address.port), "--processes", str(api_processes))

    return [
        _Python("api", python_module("app.cli", "api", *listen), environment),
        _Python("relay", python_module("workers.relay"), environment),
        *(child for number in range(bot_workers) for child in workers(["bots"], environment, number + 1)),
        *workers(["notices"], environment),
        *workers(["projections", "analysis"], environment),
    ]


def workers(kinds: Sequence[str], environment: Mapping[str, str], number: int = 1) -> list[Child]:
    """The processes for these kinds of work. Slow bots get one of their own, so they hold up nothing else."""
    queues = [kind for kind in kinds if kind != "experts"] + ["packing"] * ("analysis" in kinds)
    slow = list(SLOW_QUEUES) if {"bots", "experts"} & set(kinds) else []
    watches_mail = "notices" in kinds and environment.get("TURNBOOK_IMAP_URL")
    mailbox: list[Child] = (
        [_Python("mailbox", python_module("workers.mailbox"), environment)] if watches_mail else []
    )
    return mailbox + [
        _Python(
            f"{names[0]}-{number}",
            python_module("workers.worker", *names),
            environment,
            niceness=0 if {"bots", "notices"} & set(names) else _BACKGROUND_NICENESS,
        )
        for names in (queues, slow)
        if names
    ]


def run_workers(children: list[Child]) -> None:
    """Returns once a signal has stopped them."""
    with contextlib.suppress(Stopped), contextlib.ExitStack() as stack:
        supervisor = Supervisor()
        stack.callback(stop, children, _FINISH_JOB_SECONDS)
        supervisor.start(*children, until=lambda: True)
        supervisor.watch()
