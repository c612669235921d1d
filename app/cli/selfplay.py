"""`turnbook selfplay`: whole games between bots, offline."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from app.cli.cores import on_all_cores, room_to_print
from app.cli.sources import json_option
from app.cli.terminal import CannotAnswer, say, say_json
from domain import registry
from domain.bots import check_bot
from domain.messages import RuleBroken
from domain.words import counted, listed
from replays.selfplay import selfplay as play


@click.command()
@click.argument("ruleset")
@click.option("--players", type=int, help="How many seats.  [default: one for each bot, 2 at least]")
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True, help="How many games.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same logs.")
@click.option("--bots", default="random", show_default=True, help="By seat, as a,b. A short list repeats.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write each game's log here.")
@json_option
def selfplay(
    ruleset: str, players: int | None, games: int, seed: int, bots: str, out: Path | None, as_json: bool
) -> None:
    """Play whole games between bots, with no server."""
    try:
        seats = _seats(ruleset, players, [bot.strip() for bot in bots.split(",")])
        if out:
            out.mkdir(parents=True, exist_ok=True)
        for game in on_all_cores(
            partial(_game, ruleset, seats, seed, out), range(1, games + 1), games, "game"
        ):
            with room_to_print():
                say_json(game) if as_json else say(_line(game))
    except RuleBroken as refusal:
        raise CannotAnswer(refusal) from None
    except BrokenPipeError:
        raise
    except OSError as fault:
        raise CannotAnswer(f"{fault.filename or out}: The log cannot be written: {fault.strerror}.") from None


def _seats(ruleset: str, players: int | None, bots: list[str]) -> list[str]:
    rules = registry.find(ruleset)
    for bot in bots:
        check_bot(bot)
    players = max(len(bots), rules.min_players) if players is None else players
    if not rules.min_players <= players <= rules.max_players:
        raise CannotAnswer(
            f"{rules.title} takes {rules.min_players} to {rules.max_players} players, not {players}."
        )
    if len(bots) > players:
        raise CannotAnswer(f"There are {len(bots)} bots for {players} seats.")
    return [bots[seat % len(bots)] for seat in range(players)]


def _game(ruleset: str, bots: list[str], seed: int, out: Path | None, number: int) -> dict[str, Any]:
    log, table = play(registry.find(ruleset), bots, f"{seed}:{number}")
    assert table.result is not None
    # With the game's id in its name, a log replaces only its own copy.
    file = out and out / f"{ruleset}-{number:04}-{log.header.game}.jsonl"
    if file:
        file.write_bytes(log.export())
    return {
        "number": number,
        "game": log.header.game,
        "records": table.version,
        "scores": table.result.scores,
        "winners": table.result.winners,
        "file": file and str(file),
    }


def _line(game: dict[str, Any]) -> str:
    scores, winners = ", ".join(map(str, game["scores"])), listed(f"seat {seat}" for seat in game["winners"])
    line = f"Game {game['number']}: {scores}; won by {winners}; {counted(game['records'], 'record')}"
    return f"{line}; {game['file']}" if game["file"] else line
