"""Bots' moves and hints. A bot is given its seat's view and legal commands, and nothing else."""

import logging
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from app.games import access, projections
from app.games.commands.moves import apply
from app.games.game import Game
from app.games.players import Player
from app.games.service import Core
from app.games.store.streams import Conflict
from app.platform.errors import Refused
from app.platform.store.outbox import SLOW_QUEUES
from domain.bots import HINT_BOT, choose
from domain.messages import Command, Seat
from domain.phrases import phrase
from domain.shuffle import digest
from domain.table.decide import bot_seed
from domain.table.messages import Actor

_log = logging.getLogger(__name__)
_SLICE_SECONDS, _QUICK_SLICE_SECONDS = 0.2, 0.02
"""How long one job keeps moving before it lets other games' bots have the worker. Quick bots wait less."""
_SIMPLER = ("greedy", "random")

Limit = Callable[[], AbstractContextManager[object]]


def play_bots(service: Core, game_id: str, version: int, limit: Limit = nullcontext) -> None:
    """Plays the bots' moves from that version on. A late or repeated job finds a newer one, and stops."""
    game, began, going_on = service.games.load(game_id), time.monotonic(), True
    if game.table.version != version:
        return
    queue = projections.bot_turn(game).queue
    seconds = _SLICE_SECONDS if queue in SLOW_QUEUES else _QUICK_SLICE_SECONDS
    while going_on and (seat := game.table.to_act) is not None and (bot := game.table.bot_to_act):
        if projections.bot_turn(game).queue != queue:
            return
        mover, command = _think(game, seat, bot, limit)
        going_on = time.monotonic() - began < seconds
        try:
            game = apply(service, game, Actor("bot", seat, mover), [command], bot_goes_on=going_on).game
        except Conflict:
            return


def _think(game: Game, seat: Seat, bot: str, limit: Limit) -> tuple[str, Command]:
    """The move, and the bot that found it: the record names that one, so the move can be reproduced."""
    table, rules = game.table, game.table.rules
    view, legal = rules.view(table.game, seat), rules.legal(table.game, seat)
    seed = bot_seed(table, game.private.seed)
    for mover in dict.fromkeys((bot, *_SIMPLER)):
        try:
            with limit():
                command = choose(mover, rules, view, seat, legal, seed)
            rules.decide(table.game, seat, command)
        except Exception:
            _log.exception("a bot failed, so a simpler one moves", extra={"game": game.id, "bot": mover})
        else:
            return mover, command
    return "first", legal[0]


def hint(game: Game, player: Player) -> Command:
    table, seat = game.table, access.require_seat(game, player)
    if not table.settings.hints:
        raise Refused(
            "forbidden", "no_hints", phrase("Hints are for unrated games created with options.hints.")
        )
    if seat not in table.acting:
        raise Refused(
            "conflict", "not_your_turn", phrase("It is not your turn, so there is nothing to hint at.")
        )
    rules, seed = table.rules, digest("hint", game.id, table.version)
    return choose(HINT_BOT, rules, rules.view(table.game, seat), seat, rules.legal(table.game, seat), seed)
