"""The whole service on one machine: Redis, the API, the relay and the workers."""

import contextlib
import os
from collections.abc import Callable

from msgspec.structs import replace

from app.launch.address import Address
from app.launch.checks import check_store
from app.launch.child import Child, python_module, stop
from app.launch.errors import CannotStart
from app.launch.folder import DataFolder
from app.launch.supervisor import Stopped, Supervisor
from app.settings import Settings

_STOP_SECONDS = 2.0
_LOCK_SECONDS = 1.5  # a service that was just killed may still hold its folder
_BACKGROUND_NICENESS = 10


def run_service(
    settings: Settings,
    folder: DataFolder,
    address: Address,
    *,
    api_processes: int,
    bot_workers: int,
    on_ready: Callable[[], None],
) -> None:
    """Returns once a signal has stopped it. The folder is used only if `settings` name no Redis."""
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

    def worker(name: str, *queues: str, niceness: int = 0) -> Child:
        return Child(name, python_module("workers.worker", *queues), environment, niceness=niceness)

    return [
        Child("api", python_module("app.cli", "api", *listen), environment),
        Child("relay", python_module("workers.relay"), environment),
        *(worker(f"bots-{number + 1}", "bots") for number in range(bot_workers)),
        worker("notices", "notices"),
        worker("analytics", "projections", "analysis", niceness=_BACKGROUND_NICENESS),
    ]
