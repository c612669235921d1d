"""`turnbook backup` and `turnbook restore`."""

import contextlib
from pathlib import Path

import click
from msgspec.structs import replace

from app.cli.connecting import chosen_store, plain_errors, store_options, store_settings_as_found
from app.cli.terminal import say
from app.launch.checks import check_server
from app.launch.folder import reach
from app.service.analytics.rebuilding import rebuild
from app.service.games.packing import SEARCH
from app.service.service import Service
from app.settings import Settings
from app.store.backup import snapshot
from app.store.backup.file import BadBackup, Contents, count, read_backup, write_backup
from app.store.connection import connect, primaries
from app.store.format import mark_format
from domain.words import counted


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@store_settings_as_found
def backup(file: Path, settings: Settings) -> None:
    """Copy everything into one new file, while the service runs.

    The file holds the signing key and the hidden cards of games in play. Keep it private.
    """
    if file.exists():
        raise click.ClickException(f"{file} exists. A backup never replaces a file.")
    try:
        contents = write_backup(file, snapshot.copy_out(connect(settings.redis_url)))
    except OSError as fault:
        raise click.ClickException(f"Cannot write {file}: {fault.strerror}.") from None
    click.echo(f"Saved {_in_words(contents)} in {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@store_options
@plain_errors()
def restore(file: Path, data: Path | None, redis_url: str | None) -> None:
    """Fill a new data folder, or an empty Redis, from a backup."""
    settings, folder = chosen_store(data, redis_url)
    try:
        contents = count(read_backup(file))  # to its end, before anything is written
        with contextlib.ExitStack() as stack:
            url = settings.redis_url or stack.enter_context(reach(folder))
            _fill(Service(replace(settings, redis_url=url)), file)
    except BadBackup as fault:
        raise click.ClickException(str(fault)) from None
    except snapshot.NotEmpty:
        raise click.ClickException(
            "That store holds data. Restore into a new folder with --data, or into an empty Redis."
        ) from None
    click.echo(f"Restored {_in_words(contents)}.")


def _fill(service: Service, file: Path) -> None:
    redis = service.store.redis
    for server in primaries(redis):
        check_server(server, service.settings.redis_url, store=True, queues=False)
    snapshot.begin_restore(redis)
    snapshot.copy_in(redis, read_backup(file))
    # A game that moved during the backup is ahead of its listings and tasks.
    for game in rebuild(service).damaged:
        say(f"Game {game} was damaged before the backup, and is restored as it was.", err=True)
    service.store.drop_address_index()
    service.store.listings.tell_feeds_again()
    service.store.outbox.add(SEARCH, 0)
    mark_format(redis)


def _in_words(contents: Contents) -> str:
    return f"{counted(contents.games, 'game')} and {counted(contents.players, 'player')}"
