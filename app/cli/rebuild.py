"""`turnbook rebuild`."""

import sys
from contextlib import ExitStack
from typing import Any

import click
from tqdm import tqdm

from app.cli.connecting import store_settings
from app.cli.terminal import say
from app.club.ratings import rebuilding
from app.platform.settings import Settings
from app.wiring import wire
from domain.words import counted

_STAGES = {"games": "Reading logs", "ratings": "Rating"}


@click.command()
@store_settings
def rebuild(settings: Settings) -> None:
    """Make ratings, statistics and listings again from the logs.

    It is safe while the service runs: the old figures are served until the new ones are complete.
    Exits 1 if it had to skip a damaged game.
    """
    skipped: dict[str, str] = {}
    with ExitStack() as stack:
        bars: dict[str, Any] = {}

        def progress(stage: rebuilding.Stage, done: int, total: int) -> None:
            if stage not in bars:
                stack.close()
                # In a log file, a line now and then is enough.
                pause = 0.1 if sys.stderr.isatty() else 10
                bar = tqdm(desc=_STAGES[stage], total=total, unit=" games", mininterval=pause)
                bars[stage] = stack.enter_context(bar)
            bars[stage].update(done - bars[stage].n)

        service = wire(settings)
        service.store.drop_address_index()
        service.store.players.directory.drop()
        service.store.players.complete_directory()
        try:
            made = rebuilding.rebuild(service, progress, skipped.__setitem__)
        except rebuilding.Superseded:
            raise click.ClickException("Another rebuild has begun, so this one gave way to it.") from None
    say(
        f"Rebuilt from {counted(made.games - len(made.damaged) - len(skipped), 'game')}: "
        f"{made.counted} in the statistics, {made.rated} rated."
    )
    if made.strays:
        say(f"Took {counted(made.strays, 'game')} off listings where they did not belong.")
    for game, why in skipped.items():
        say(f"Skipped game {game}. {why}", err=True)
    for game, why in made.damaged.items():
        say(f"Skipped game {game}, which is damaged: {why[:300]}", err=True)
    if made.damaged:
        sys.exit(1)
