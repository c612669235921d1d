"""The public games that anyone can join."""

from functools import partial

from app.games import projections
from app.games.players import Player
from app.games.queries.briefs import Brief
from app.games.queries.lists import GameList, page, summary_of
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
    def wanted(brief: Brief) -> bool:
        game = brief.summary
        fits = players in (None, len(game.seats)) and clock in (None, game.settings.clock is not None)
        return fits and rated in (None, game.rated) and game.status == "waiting" and may_join(brief.hosts[0])

    def may_join(host: str) -> bool:
        return caller is None or not service.policies.keeps_apart(caller.id, host)

    rulesets = [registry.find(ruleset).name] if ruleset else registry.names()
    show = partial(summary_of, service, caller=caller, wanted=wanted)
    return GameList(*page(service, [projections.lobby_of(name) for name in rulesets], limit, after, show))
