"""Tells a client whether its commands were played, after their reply was lost."""

from collections.abc import Sequence

from msgspec import Struct

from app.games import access
from app.games.game import Game
from app.games.players import Player
from app.games.service import Core
from domain.messages import Command
from domain.table import messages as m
from domain.table.vocabulary import parse_command
from replays.log.record import Record


class Fate(Struct):
    played: bool
    """These commands are the first that you sent after that version."""
    acted: bool
    """Some command of yours was taken after that version, from whichever device."""


def fate(service: Core, game: Game, player: Player, version: int, sent: Sequence[object]) -> Fate:
    """Compares only with the caller's own records, since another seat's command may be a secret."""
    commands = [parse_command(game.table.rules, each) for each in sent]
    since = service.games.records(game, version + 1)
    own = _own(game, player, commands[0], since)[: len(commands)]
    if not own:
        return Fate(played=False, acted=False)
    # A hidden card can cut a list of moves short, and the moves up to there then stand.
    last = game.table.step_at(own[-1].version)
    complete = len(own) == len(commands) or bool(last and last.ended_turn)
    return Fate(complete and [record.command for record in own] == commands[: len(own)], acted=True)


def _own(game: Game, player: Player, command: Command, records: Sequence[Record]) -> list[Record]:
    if isinstance(command, m.RULINGS) and access.referees(game, player):
        return [record for record in records if record.actor == m.REFEREE]
    if isinstance(command, m.Unseat) and player.id == game.private.host:
        return [record for record in records if record.actor == m.HOST]
    table, seat = game.table, access.require_seat(game, player)
    # Up to the deal a record names its actor by chair.
    return [
        record
        for record in records
        if record.actor.role == "player"
        and record.actor.seat == (seat if record.version > table.started else table.seating[seat])
    ]
