"""A new game from any version of a finished one."""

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
from domain.phrases import phrase, plural
from domain.table.messages import CreateGame
from replays.log.forks import fork_setup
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
        detail = phrase(
            "Only a finished game can be forked: a fork of a running one would show hidden cards."
        )
        raise Refused("forbidden", "game_not_over", detail)
    then = service.games.at(parent, at)
    table, rules = then.table, then.table.rules
    setup = fork_setup(then.chain, service.games.records(then))
    if len(command.seats) != len(table.chairs):
        detail = plural(
            "This game has {n} seat, not {n_given}.",
            "This game has {n} seats, not {n_given}.",
            len(table.chairs),
            n_given=len(command.seats),
        )
        raise Refused("invalid", "player_count", detail)
    # The first record holds the set-up twice, and the events of all the moves.
    if 2.5 * len(canonical(setup)) > LARGEST_RECORD:
        raise Refused(
            "too_large", "fork_too_large", phrase("This game's set-up and moves are too large to be forked.")
        )
    settings = replace(command.settings, variant=table.settings.variant)
    command = replace(command, settings=settings, setup=setup)
    return tables.create(service, player, rules, command, attempt, title=title, signature=signature)
