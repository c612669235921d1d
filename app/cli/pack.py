"""`turnbook pack`."""

import click
from tqdm import tqdm

from app.cli.connecting import store_settings
from app.cli.terminal import say
from app.games import packing
from app.games.store.packed import BadPack
from app.platform.errors import Refused
from app.platform.settings import Settings
from app.wiring import wire
from domain.words import counted


@click.command()
@store_settings
def pack(settings: Settings) -> None:
    """Pack every finished game now, as the workers do an hour after its end.

    It is safe while the service runs, and works on a Redis that is full. Exits 1 if a game is damaged.
    """
    service, packed, damaged = wire(settings), 0, False
    for game in tqdm(sorted(set(service.store.logs.games())), unit="game", disable=None, leave=False):
        try:
            packed += packing.pack(service, game)
        except (Refused, BadPack) as fault:
            kind = fault.kind if isinstance(fault, Refused) else "damaged"
            damaged |= kind == "damaged"
            if kind != "missing":
                say(f"Left game {game} as it is. {fault}", err=True)
    say(f"Packed {counted(packed, 'game')}.")
    if damaged:
        raise SystemExit(1)
