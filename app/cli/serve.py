"""`turnbook serve`, and its parts as commands of their own: `api`, `relay` and `worker`."""

import logging
import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import click

from app.cli.connecting import chosen_store, plain_errors, store_options
from app.platform import logs
from app.platform.launch.address import free_address
from app.platform.launch.child import python_module
from app.platform.launch.service import run_service, run_workers, workers
from app.platform.settings import from_environment
from app.platform.store.connection import connect, without_password
from app.platform.store.durability import risks
from app.platform.store.served import note_served
from app.upkeep.backups import LONGEST_HOURS, Schedule
from app.upkeep.startup import Unreachable, check_store

_QUEUES = ("bots", "experts", "notices", "projections", "analysis")
_API_PROCESSES = min(os.cpu_count() or 1, 4)

_host = click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines in.")
_port = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
_redis_url = click.option(
    "--redis-url", metavar="URL", envvar="TURNBOOK_REDIS_URL", show_envvar=True, required=True
)
_COUNT = click.IntRange(1, 256)


@click.command()
@_port
@_host
@store_options
@click.option("--api-processes", type=_COUNT, default=_API_PROCESSES, show_default="one a core, up to 4")
@click.option(
    "--bot-workers", type=_COUNT, default=1, show_default=True, help="Pairs of a quick and a slow one."
)
@click.option(
    "--backups",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="FOLDER",
    help="Make backups in this folder on a schedule.",
)
@click.option(
    "--backup-hours", type=click.IntRange(1, LONGEST_HOURS), show_default="24", help="Between two backups."
)
@click.option("--keep-backups", type=_COUNT, show_default="7", help="Older ones are deleted.")
@plain_errors()
def serve(
    port: int,
    host: str,
    data: Path | None,
    redis_url: str | None,
    api_processes: int,
    bot_workers: int,
    backups: Path | None,
    backup_hours: int | None,
    keep_backups: int | None,
) -> None:
    """Run the service: the API, the workers and a durable Redis of its own."""
    settings, folder = chosen_store(data, redis_url)
    schedule = _schedule(backups, backup_hours, keep_backups)
    logs.configure(settings)
    address = free_address(host, port)
    if settings.redis_url:
        check_store(settings)
        with connect(settings.redis_url) as redis:
            for risk in risks(redis, settings.replicas):
                click.echo(f"Warning: {risk}", err=True)

    def say_where() -> None:
        store = without_password(settings.redis_url) if settings.redis_url else folder.path
        click.echo(f"Turnbook is ready at {address.url} (the API is described at /openapi.json).")
        click.echo(f"Games are kept in {store}. Ctrl-C stops it.")

    run_service(
        settings,
        folder,
        address,
        api_processes=api_processes,
        bot_workers=bot_workers,
        check_store=check_store,
        on_ready=say_where,
        backups=[str(each) for each in schedule or ()],
    )


def _schedule(folder: Path | None, hours: int | None, keep: int | None) -> Schedule | None:
    if folder is None:
        if hours or keep:
            raise click.UsageError("--backup-hours and --keep-backups need --backups FOLDER.")
        return None
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as fault:
        raise click.ClickException(f"Cannot make {folder}: {fault.strerror}.") from None
    return Schedule(folder, hours or 24, keep or 7)


@click.command()
@_port
@_host
@_redis_url
@click.option("--processes", type=_COUNT, default=_API_PROCESSES, show_default="one a core, up to 4")
@plain_errors()
def api(port: int, host: str, redis_url: str, processes: int) -> None:
    """Run the HTTP API alone, on any number of hosts."""
    from app.platform.launch.http import run_api

    address = free_address(host, port)
    os.environ.setdefault("TURNBOOK_PUBLIC_URL", address.url)
    _wait_for_store(redis_url)
    note_served(from_environment())
    logging.getLogger("turnbook.api").info("Starting the API.", extra={"url": address.url})
    run_api(address, processes)


@click.command()
@_redis_url
@plain_errors()
def relay(redis_url: str) -> None:
    """Turn moves into jobs and watch deadlines. Run one or more."""
    _wait_for_store(redis_url)
    _become(python_module("workers.relay"))


@click.command()
@click.argument("queues", nargs=-1, type=click.Choice(_QUEUES))
@_redis_url
@plain_errors()
def worker(queues: tuple[str, ...], redis_url: str) -> None:
    """Do the jobs of the named queues, or of all. Run any number.

    `bots` includes `experts`, the slow bots and the games without people, which get a second process.
    `analysis` includes packing.
    """
    _wait_for_store(redis_url)
    children = workers(queues or _QUEUES, os.environ)
    if len(children) == 1:
        _become(children[0].command)
    run_workers(children)


def _wait_for_store(redis_url: str) -> None:
    """Hosts come up in any order, so a Redis that is away is waited for."""
    os.environ["TURNBOOK_REDIS_URL"] = redis_url
    settings = from_environment()
    logs.configure(settings)
    said = None
    while True:
        try:
            check_store(settings)
            return
        except Unreachable as fault:
            if said != (said := str(fault)):
                logging.getLogger("turnbook").warning("Waiting for Redis.", extra={"reason": said})
            time.sleep(0.2)


def _become(command: Sequence[str]) -> NoReturn:
    os.execv(command[0], list(command))
