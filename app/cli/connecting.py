"""Gives a command `--data` and `--redis-url`, and settings that point at that store."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from app.platform.errors import Refused
from app.platform.launch.errors import CannotStart
from app.platform.launch.folder import DataFolder, reach
from app.platform.settings import BadSetting, Settings, from_environment
from app.platform.store.connection import UNAVAILABLE, BadUrl
from app.platform.store.replicas import Unconfirmed
from app.platform.store.served import as_served
from app.upkeep.startup import check_store

Command = Callable[..., Any]


def store_options(command: Command) -> Command:
    data = click.option(
        "--data",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="The data folder.  [default: data]",
    )
    redis_url = click.option(
        "--redis-url",
        metavar="URL",
        help="A Redis of yours, instead of the data folder.  [default: $TURNBOOK_REDIS_URL]",
    )
    return data(redis_url(command))


def chosen_store(data: Path | None, redis_url: str | None) -> tuple[Settings, DataFolder]:
    """An option counts for more than the environment. The settings name no Redis if the folder is meant."""
    settings = from_environment()
    if redis_url or data:
        settings = replace(settings, redis_url=redis_url or "")
    return settings, DataFolder(data or Path("data"))


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (CannotStart, BadSetting, BadUrl, Refused) as fault:
        raise click.ClickException(str(fault)) from None
    except Unconfirmed:
        raise click.ClickException("Too few replicas confirmed the write. See TURNBOOK_REPLICAS.") from None
    except UNAVAILABLE as fault:
        raise click.ClickException(f"Redis is not available: {fault}") from None


def store_settings(command: Command, take_over: bool = True) -> Command:
    """Put it under `@click.command()`. The command gets `settings: Settings`, and the store is running."""

    @functools.wraps(command)
    def connected(*arguments: Any, data: Path | None, redis_url: str | None, **options: Any) -> Any:
        with plain_errors(), contextlib.ExitStack() as stack:
            settings, folder = chosen_store(data, redis_url)
            if not settings.redis_url:
                if not folder.holds_data():
                    raise CannotStart(f"There is no data in {folder.path}. Give --data or --redis-url.")
                settings = replace(settings, redis_url=stack.enter_context(reach(folder)))
            check_store(settings, take_over=take_over)
            return command(*arguments, settings=as_served(settings), **options)

    return store_options(connected)


def store_settings_as_found(command: Command) -> Command:
    """The same, but the store may lack its signing key, and one of an earlier release stays as it is."""
    return store_settings(command, take_over=False)
