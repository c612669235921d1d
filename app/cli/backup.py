"""`turnbook backup` and `turnbook restore`."""

import contextlib
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import click
from msgspec.structs import replace

from app.cli.connecting import chosen_store, plain_errors, store_options, store_settings_as_found
from app.cli.terminal import say
from app.club.ratings.rebuilding import rebuild
from app.club.service import Service
from app.games.packing import SEARCH
from app.platform.launch.folder import reach
from app.platform.settings import Settings
from app.platform.store.backup import snapshot
from app.platform.store.backup.file import (
    BadBackup,
    Contents,
    copies_in,
    count,
    rereadable,
    send_backup,
    write_backup,
)
from app.platform.store.backup.last import note_backup
from app.platform.store.connection import connect, primaries
from app.platform.store.format import mark_format
from app.upkeep.startup import check_server
from app.wiring import wire
from domain.words import counted


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@store_settings_as_found
def backup(file: str, settings: Settings) -> None:
    """Copy everything into one new file, while the service runs.

    FILE may be - for standard output. It holds the signing key and the hidden cards of games in play.
    Keep it private.
    """
    piped = file == "-"
    if piped and sys.stdout.isatty():
        raise click.ClickException("A backup is not written to a terminal. Name a file, or add a pipe.")
    if not piped and os.path.exists(file):
        raise click.ClickException(f"{file} exists. A backup never replaces a file.")
    redis, began = connect(settings.redis_url), time.time_ns() // 10**6
    copies, place = snapshot.copy_out(redis), "standard output" if piped else file
    try:
        contents = _send(copies) if piped else write_backup(Path(file), copies)
    except OSError as fault:
        raise click.ClickException(f"Cannot write {place}: {fault.strerror}.") from None
    note_backup(redis, began)
    click.echo(f"Saved {_in_words(contents)} {'to' if piped else 'in'} {place}.", err=piped)


def _send(copies: Iterable[snapshot.Copy]) -> Contents:
    # The shell makes the file of `> FILE` readable by all. Only its owner can change that.
    if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
        with contextlib.suppress(PermissionError):
            os.fchmod(sys.stdout.fileno(), 0o600)
    return send_backup(sys.stdout.buffer, copies)


def backup_name(file: IO[bytes]) -> str:
    """What to call a backup that is to be read. A terminal is refused, as it would wait for ever."""
    if file.isatty():
        raise click.ClickException("A backup is not read from a terminal. Name a file, or add a pipe.")
    return "Standard input" if file is sys.stdin.buffer else file.name


@click.command()
@click.argument("file", type=click.File("rb"))
@store_options
@plain_errors()
def restore(file: IO[bytes], data: Path | None, redis_url: str | None) -> None:
    """Fill a new data folder, or an empty Redis, from a backup. FILE may be - for standard input."""
    settings, folder = chosen_store(data, redis_url)
    name = backup_name(file)
    try:
        with contextlib.ExitStack() as stack:
            try:
                file = stack.enter_context(rereadable(file))
            except OSError as fault:
                raise BadBackup(f"{name} cannot be copied to a temporary file: {fault.strerror}.") from None
            start = file.tell()
            contents = count(copies_in(file, name))  # to its end, before anything is written
            file.seek(start)
            url = settings.redis_url or stack.enter_context(reach(folder))
            _fill(wire(replace(settings, redis_url=url)), copies_in(file, name))
    except BadBackup as fault:
        raise click.ClickException(str(fault)) from None
    except snapshot.NotEmpty:
        raise click.ClickException(
            "That store holds data. Restore into a new folder with --data, or into an empty Redis."
        ) from None
    click.echo(f"Restored {_in_words(contents)}.")


def _fill(service: Service, copies: Iterator[snapshot.Copy]) -> None:
    redis = service.store.redis
    for server in primaries(redis):
        check_server(server, service.settings.redis_url, store=True, queues=False)
    snapshot.begin_restore(redis)
    snapshot.copy_in(redis, copies)
    # A game that moved during the backup is ahead of its listings and tasks.
    for game in rebuild(service).damaged:
        say(f"Game {game} was damaged before the backup, and is restored as it was.", err=True)
    service.store.drop_address_index()
    service.store.rematches.begin_series()
    service.store.listings.tell_feeds_again()
    service.store.outbox.add(SEARCH, 0)
    mark_format(redis)


def _in_words(contents: Contents) -> str:
    return f"{counted(contents.games, 'game')} and {counted(contents.players, 'player')}"
