"""A new game from any version of a finished one."""

import msgspec
from msgspec.structs import replace

from app.games import access
from app.games.commands import tables
from app.games.commands.imports import LARGEST_RECORD
from app.games.game import Game
from app.games.idempotency import Done
from app.games.players import Player
from app.games.service import Core
from app.platform.errors import Refused
from app.platform.idempotency import Attempt
from domain.table.messages import CreateGame
from domain.table.seating import deal_key
from domain.table.setup import Fork, Move, Parent, Points
from replays.log.record import canonical


def fork(
    service: Core,
    parent: Game,
    player: Player,
    at: int,
    command: CreateGame,
    attempt: Attempt,
    title: str = "",
    signature: str = "",
) -> Done:
    """The command gives the seats and the table's settings. The set-up and the variant are the parent's."""
    if not access.is_open(parent):
        detail = "Only a finished game can be forked: a fork of a running one would show hidden cards."
        raise Refused("forbidden", "game_not_over", detail)
    then = service.games.at(parent, at)
    table, rules = then.table, then.table.rules
    if table.game is None or rules.to_act(table.game) is None:
        detail = f"Nobody was to move at version {at}. Fork from after the deal and before the end."
        raise Refused("invalid", "nothing_to_fork", detail)
    if len(command.seats) != len(table.chairs):
        detail = f"This game has {len(table.chairs)} seats, not {len(command.seats)}."
        raise Refused("invalid", "player_count", detail)
    records = service.games.records(then)
    played = [records[step.version - 1] for step in table.line()[1:]]
    moves = [Move(each.actor.seat or 0, msgspec.json.decode(canonical(each.command))) for each in played]
    inherited = table.setup.fork.moves if table.setup.fork else ()
    adjustments = tuple(Points(each.seat, each.points, each.reason) for each in table.adjustments)
    origin, key = Parent(parent.id, at, then.chain.hash), deal_key(table, parent.private.seed)
    setup = replace(table.setup, fork=Fork(origin, key, (*inherited, *moves), adjustments))
    # The first record holds the set-up twice, and the events of all the moves.
    if 2.5 * len(canonical(setup)) > LARGEST_RECORD:
        raise Refused(
            "too_large", "fork_too_large", "This game's set-up and moves are too large to be forked."
        )
    settings = replace(command.settings, variant=table.settings.variant)
    command = replace(command, settings=settings, setup=setup)
    return tables.create(service, player, rules, command, attempt, title=title, signature=signature)
