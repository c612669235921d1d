"""`turnbook tables`: logs as tidy tables."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from app.cli.cores import on_all_cores, room_to_print
from app.cli.log_files import logs_in
from app.cli.sources import is_url, load_log, token_option
from app.cli.table_files import Csv, Parquet
from app.cli.terminal import CannotAnswer, printable, say
from domain.words import counted, listed
from replays.log.files import Unreadable
from replays.tables.rows import rows_of
from replays.tables.schema import SCHEMA

_Form = type[Csv] | type[Parquet]
_FORMS: dict[str, _Form] = {"csv": Csv, "parquet": Parquet}


@click.command()
@click.argument("sources", metavar="LOGS...", nargs=-1, required=True)
@click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write in."
)
@click.option(
    "--format",
    "suffix",
    type=click.Choice(list(_FORMS)),
    default="csv",
    show_default=True,
    help="Parquet needs the extra turnbook[parquet].",
)
@token_option
def tables(sources: Sequence[str], out: Path, suffix: str, token: str | None) -> None:
    """Turn logs into tables of games, seats, moves, score lines and features.

    LOGS are files, folders, zips or games' URLs. They are taken on trust: `turnbook verify` judges them.
    Exits with 2 if one is unreadable. The others are still written.
    """
    if suffix == "parquet" and not find_spec("pyarrow"):
        raise CannotAnswer("Parquet needs an extra: pip install 'turnbook[parquet]'")
    try:
        out.mkdir(parents=True, exist_ok=True)
        # Earlier tables stay whole until all of the new ones are.
        with TemporaryDirectory(prefix=".tables-", dir=out) as drafts:
            games, unreadable = _write(sources, Path(drafts), _FORMS[suffix], token)
            if not games:
                raise CannotAnswer("No log could be read, so no table was written.")
            for draft in Path(drafts).iterdir():
                os.replace(draft, out / draft.name)
    except OSError as fault:
        raise CannotAnswer(f"Cannot write in {out}: {fault.strerror or fault}.") from None
    say(f"Wrote {counted(games, 'game')} to {listed(f'{name}.{suffix}' for name in SCHEMA)} in {out}.")
    if unreadable:
        raise CannotAnswer(f"{counted(unreadable, 'log')} could not be read.")


def _write(sources: Sequence[str], folder: Path, form: _Form, token: str | None) -> tuple[int, int]:
    """Returns how many games were written, and how many logs were unreadable."""
    streams = [source for source in sources if source == "-" or is_url(source)]
    paths = [source for source in sources if source not in streams]
    total, work = sum(1 for _ in logs_in(paths)), partial(_encoded, form, token)
    games = unreadable = 0
    with ExitStack() as stack:
        # A temporary file, since a set of ids would grow in memory.
        seen = stack.enter_context(closing(sqlite3.connect("")))
        seen.execute("CREATE TABLE seen (game TEXT PRIMARY KEY) WITHOUT ROWID")
        writers: dict[str, Any] = {}
        for source, game, found in chain(
            map(work, streams), on_all_cores(work, logs_in(paths), total, "log")
        ):
            if isinstance(found, Unreadable):
                unreadable += 1
                _warn(f"{source}: unreadable. {found}")
            elif not seen.execute("INSERT OR IGNORE INTO seen VALUES (?)", (game,)).rowcount:
                _warn(f"{source}: left out, as another log of game {game} came first.")
            else:
                games += 1
                for name, rows in found.items():
                    # Opened only now, as Arrow starts threads, and the workers must be forked before that.
                    if name not in writers:
                        writers[name] = stack.enter_context(
                            form.writing(name, folder / f"{name}.{form.suffix}")
                        )
                    writers[name](rows)
    return games, unreadable


def _warn(line: str) -> None:
    with room_to_print():
        say(line, err=True)


def _encoded(form: _Form, token: str | None, source: str) -> tuple[str, str, dict[str, Any] | Unreadable]:
    try:
        log = load_log(source, token)
    except Unreadable as fault:
        return source, "", fault
    try:
        found = rows_of(log, printable(source))
    except Exception as fault:
        return source, "", Unreadable(f"Its records make no game ({fault!r:.100}). Try `turnbook verify`.")
    return source, log.header.game, {name: form.encode(name, rows) for name, rows in found.items()}
