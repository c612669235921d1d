"""`turnbook export`: a store's games as files."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache, partial
from pathlib import Path
from tempfile import NamedTemporaryFile

import click
import msgspec

from app.cli.connecting import store_settings
from app.cli.cores import on_all_cores, room_to_print
from app.cli.terminal import printable, say
from app.club.accounts import players
from app.club.service import Service
from app.games.queries import stored
from app.platform.errors import Refused
from app.platform.settings import Settings
from app.wiring import wire
from domain import registry
from domain.messages import RuleBroken
from domain.words import counted

_NICENESS = 10


class _Wanted(msgspec.Struct, frozen=True):
    rulesets: tuple[str, ...]
    player: str | None
    statuses: tuple[str, ...]
    since: int | None
    before: int | None

    def holds(self, game: stored.Stored) -> bool:
        return (
            game.status in self.statuses
            and (self.player is None or game.is_of(self.player))
            and (self.since is None or game.last.time >= self.since)
            and (self.before is None or game.last.time < self.before)
        )


def _moment(context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    """Milliseconds since 1970. A day counts whole, so `--until` gives the start of the next."""
    if text is None:
        return None
    try:
        moment = datetime.fromisoformat(text := text.strip())
    except ValueError:
        raise click.BadParameter(
            "Give a day such as 2026-03-31, or a time such as 2026-03-31T18:00."
        ) from None
    whole_day = timedelta()
    with suppress(ValueError):
        date.fromisoformat(text)
        whole_day = timedelta(days=option.name == "until")
    seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() + whole_day.total_seconds()
    return int(seconds * 1000)


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--ruleset", "rulesets", multiple=True, metavar="NAME", help="Only this game. Repeatable.")
@click.option("--player", metavar="PLAYER", help="Only this player's games, by name or id.")
@click.option(
    "--since", metavar="DAY", callback=_moment, help="Only games last played on or after it, in UTC."
)
@click.option("--until", metavar="DAY", callback=_moment, help="Only games last played on or before it.")
@click.option(
    "--status",
    "statuses",
    multiple=True,
    type=click.Choice(["finished", "playing", "waiting"]),
    default=["finished"],
    show_default=True,
    help="Repeatable. The log of a game that is not over gives its hidden cards away.",
)
@store_settings
def export(
    folder: Path,
    rulesets: tuple[str, ...],
    player: str | None,
    since: int | None,
    until: int | None,
    statuses: tuple[str, ...],
    settings: Settings,
) -> None:
    """Write each finished game as DIR/ID.jsonl, while the service runs.

    Run it again to go on: it writes only the games that are new or have changed. Exits 1 if one is damaged.
    """
    service = _service(settings)
    if since is not None and until is not None and since >= until:
        raise click.UsageError("--since must come before --until.")
    try:
        for name in rulesets:
            registry.find(name)
    except RuleBroken as fault:
        raise click.UsageError(printable(str(fault))) from None
    wanted = _Wanted(
        rulesets, None if player is None else _player_id(service, player), statuses, since, until
    )
    ids: Callable[[], Iterable[str]] = service.store.logs.games
    if wanted.player:
        ids = partial(stored.ids_of, service, wanted.player)
    # Players' requests get the processor first.
    os.nice(_NICENESS)
    tally, work = Counter[str](), partial(_export, settings, wanted, folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for outcomes, fault_told in on_all_cores(work, ids(), max(1, sum(1 for _ in ids())), "game"):
            tally.update(outcomes)
            if fault_told:
                with room_to_print():
                    say(fault_told, err=True)
    except OSError as fault:
        raise click.ClickException(f"Cannot write in {folder}: {fault.strerror}.") from None
    say(f"Wrote {counted(tally['written'], 'game')} to {folder}, beside {tally['kept']} already up to date.")
    if tally["secret"]:
        say(f"Not over yet: {counted(tally['secret'], 'game')}. Keep those logs from the players.", err=True)
    if tally["failed"]:
        raise click.ClickException(f"{counted(tally['failed'], 'game')} could not be read.")


@cache
def _service(settings: Settings) -> Service:
    return wire(settings)


def _player_id(service: Service, named: str) -> str:
    with suppress(Refused):
        return players.find(service, named.strip()).id
    found = players.search(service, named, suspended=True)
    exact = [each for each in found if each.name.casefold() == named.strip().casefold()]
    if len(exact) == 1:
        return exact[0].id
    choices = ", ".join(f"{each.name} ({each.id})" for each in exact or found)
    fault = f"{len(exact)} players are called {named!r}" if exact else f"Nobody is called {named!r}"
    raise click.UsageError(printable(f"{fault}. Give an id: {choices}." if choices else f"{fault}."))


def _export(settings: Settings, wanted: _Wanted, folder: Path, game_id: str) -> tuple[list[str], str]:
    """What to count the game as, and its fault if it has one."""
    service = _service(settings)
    try:
        game = stored.read(service, game_id, wanted.rulesets)
    except Refused as refusal:
        return ([], "") if refusal.kind == "missing" else (["failed"], f"Left out game {game_id}. {refusal}")
    if game is None or not wanted.holds(game):
        return [], ""
    written = _save(folder / f"{game_id}.jsonl", game.export(service))
    return ["written" if written else "kept", *["secret"] * (game.status != "finished")], ""


def _save(path: Path, log: bytes) -> bool:
    """Leaves a file that is up to date alone. A new one appears whole, and only its owner can read it."""
    with suppress(FileNotFoundError):
        if path.read_bytes() == log:
            return False
    with NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as draft:
        try:
            draft.write(log)
            draft.close()
            os.replace(draft.name, path)
        except BaseException:
            Path(draft.name).unlink(missing_ok=True)
            raise
    return True
