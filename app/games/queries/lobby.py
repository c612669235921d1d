"""The public games that anyone can join."""

from app.games import projections
from app.games.game import Game
from app.games.players import Player
from app.games.queries.lists import GameList, summaries
from app.games.service import Core
from app.games.store.listings import Listed
from domain import registry


def open_tables(
    service: Core,
    caller: Player | None,
    limit: int,
    after: Listed | None,
    ruleset: str | None = None,
    players: int | None = None,
    clock: bool | None = None,
    rated: bool | None = None,
) -> GameList:
    def wanted(game: Game) -> bool:
        table = game.table
        fits = players in (None, len(table.chairs)) and clock in (None, table.settings.clock is not None)
        return fits and rated in (None, table.rated) and table.status == "waiting" and may_join(game)

    def may_join(game: Game) -> bool:
        return caller is None or not service.policies.keeps_apart(caller.id, game.private.host)

    rulesets = [registry.find(ruleset).name] if ruleset else registry.names()
    return summaries(service, caller, [projections.lobby_of(name) for name in rulesets], limit, after, wanted)
