"""`turnbook selfplay`: whole games between bots, offline."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from app.cli import line_up as shared
from app.cli.cores import on_all_cores, room_to_print
from app.cli.sources import json_option
from app.cli.terminal import CannotAnswer, say, say_json
from domain.words import counted, listed
from replays.arena.offline import Fault
from replays.arena.selfplay import play


@click.command()
@click.argument("ruleset")
@click.option("--players", type=int, help="How many seats.  [default: one for each bot, or the game's least]")
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True, help="How many games.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same logs.")
@click.option(
    "--bots",
    default="random",
    show_default=True,
    help="By seat, as a,b. A short list repeats. Your own is MODULE:CLASS.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, allow_dash=True, path_type=Path),
    help="Write each game's log in this folder, or with - one game's to standard output.",
)
@shared.variant_option
@shared.seconds_option
@json_option
def selfplay(
    ruleset: str,
    players: int | None,
    games: int,
    seed: int,
    bots: str,
    out: Path | None,
    variant: dict[str, Any] | None,
    seconds: float,
    as_json: bool,
) -> None:
    """Play whole games between bots, with no server."""
    piped = out == Path("-")
    if piped and (games > 1 or as_json):
        raise click.UsageError("Standard output takes one log and nothing else. Give --out a folder.")
    with shared.line_up(ruleset, variant, bots) as (rules, names):
        players = max(len(names), rules.min_players) if players is None else players
        shared.check_seats(rules, players)
        if len(names) > players:
            raise CannotAnswer(f"There are {len(names)} bots for {players} seats.")
        if out and not piped:
            out.mkdir(parents=True, exist_ok=True)
        seats, teller = [names[seat % len(names)] for seat in range(players)], shared.FaultTeller()
        work = partial(_game, ruleset, variant, seats, seed, seconds, None if piped else out, piped)
        for game, line, faults, log in on_all_cores(work, range(1, games + 1), games, "game"):
            teller.tell(game["number"], faults, game["file"])
            with room_to_print():
                say_json(game) if as_json else say(line, err=piped)
            if piped:
                click.echo(log, nl=False)


def _game(
    ruleset: str,
    variant: dict[str, Any] | None,
    bots: list[str],
    seed: int,
    seconds: float,
    out: Path | None,
    piped: bool,
    number: int,
) -> tuple[dict[str, Any], str, list[Fault], bytes]:
    log, table, _, faults = play(shared.rules_of(ruleset, variant), bots, f"{seed}:{number}", seconds)
    assert table.result is not None
    if faults and not out:
        (out := shared.FAULTS_FOLDER).mkdir(exist_ok=True)
    # With the game's id in its name, a log replaces only its own copy.
    file = out and out / f"{ruleset}-{number:04}-{log.header.game}.jsonl"
    if file:
        file.write_bytes(log.export())
    game = {
        "number": number,
        "game": log.header.game,
        "records": table.version,
        "scores": table.result.scores,
        "winners": table.result.winners,
        "file": file and str(file),
    }
    names, scores = log.names(table), ", ".join(map(str, table.result.scores))
    winners = listed([names[seat] for seat in table.result.winners] or ["nobody"])
    line = f"Game {number}: {scores}; won by {winners}; {counted(table.version, 'record')}"
    return game, f"{line}; {file}" if file else line, faults, log.export() if piped else b""
