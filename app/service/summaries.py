"""Each finished game's summary."""

from app.service.service import Service
from replays.record import canonical


def summarise(service: Service, game_id: str) -> None:
    game = service.games.load_cold(game_id)
    summary = {"version": game.table.version, "players": game.players, "result": game.table.result}
    service.store.beside.set_summary(game_id, canonical(summary))
