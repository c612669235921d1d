"""A game as one viewer may see it."""

import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from app.service.games.game import Game
from app.service.games.idempotency import Done
from app.service.service import Service
from domain.messages import SPECTATOR, Seat, Value, Viewer
from domain.table.messages import Actor, Ending, Fixed, Until
from domain.table.setup import Parent, Settings
from domain.table.state import Dispute, Status, Table, Takeback
from domain.table.story import seat_names
from domain.table.view import redact, view
from replays.record import Record
from replays.signing import Receipt


class AnyView(Struct):
    """Stands for every ruleset's view in the API's description."""


class AnyCommand(Struct):
    """Stands for every command in the API's description."""


class AnyEvent(Struct):
    """Stands for every event in the API's description."""


class Result(Value, frozen=True):
    scores: tuple[int, ...]
    winners: tuple[Seat, ...]


class SeatShown(Value, frozen=True):
    seat: Seat
    kind: Literal["open", "player", "bot"]
    name: str
    player: str | None
    bot: str | None
    """The bot that moves for this seat now: its owner, or a stand-in."""
    bot_until: Until | None
    resigned: bool
    vacation_days: int


class GameSummary(Struct, kw_only=True):
    """A game without its board. Times are milliseconds since 1970."""

    id: str
    ruleset: str
    rules_version: int
    status: Status
    version: int
    seat: Seat | None
    to_act: tuple[Seat, ...]
    result: Result | None
    ending: Ending | None
    seats: list[SeatShown]
    host: bool
    """The caller created the game."""
    settings: Settings
    rated: bool
    fixed: tuple[Fixed, ...]
    """What the creator chose in place of chance or the standard components."""
    commitment: str
    parent: Parent | None
    imported: bool
    created_at: int
    updated_at: int
    deadline: int | None
    paused: bool
    pause_asked_by: tuple[Seat, ...]
    takeback: Takeback | None
    dispute: Dispute | None


class GameShown(GameSummary, kw_only=True):
    """A game as the caller may see it. `events` and `receipt` come with a reply to a change."""

    view: AnyView
    invite: str | UnsetType = UNSET
    invite_url: str | UnsetType = UNSET
    events: list[AnyEvent] | UnsetType = UNSET
    receipt: Receipt | UnsetType = UNSET


class RecordShown(Value, frozen=True):
    """A record without its command and salt, and with only the events that the viewer saw."""

    version: int
    hash: str
    time: int
    actor: Actor
    events: list[AnyEvent]


def names(service: Service, game: Game, recent: bool = False) -> list[str]:
    """What to call each seat. `recent` allows names that are a few seconds old, and saves a read."""
    if game.private.imported:
        return seat_names(game.table, game.private.imported.names)
    players = tuple(filter(None, game.private.players))
    known = _recent_names(service, players, int(time.monotonic()) // 5) if recent else None
    known = known or service.store.players.names(players)
    return seat_names(game.table, [known.get(player or "") for player in game.players])


@lru_cache(maxsize=4096)
def _recent_names(service: Service, players: tuple[str, ...], period: int) -> dict[str, str]:
    return service.store.players.names(players)


def summary_fields(game: Game, caller: str | None, called: Sequence[str]) -> dict[str, Any]:
    table, result = game.table, game.table.result
    seats = [
        SeatShown(seat, each.kind, name, player, each.bot, each.until, each.resigned, each.vacation_days)
        for seat, (each, name, player) in enumerate(zip(table.chairs, called, game.players, strict=True))
    ]
    return {
        "id": game.id,
        "ruleset": table.rules.name,
        "rules_version": table.rules.rules_version,
        "status": table.status,
        "version": table.version,
        "seat": game.seat_of(caller),
        "to_act": () if table.to_act is None else (table.to_act,),
        "result": result and Result(result.scores, result.winners),
        "ending": result and result.ending,
        "seats": seats,
        "host": caller == game.private.host,
        "settings": table.settings,
        "rated": table.rated and not game.private.imported,
        "fixed": table.fixed,
        "commitment": table.commitment,
        "parent": table.parent,
        "imported": game.private.imported is not None,
        "created_at": table.created_at,
        "updated_at": table.time,
        "deadline": table.turn_deadline,
        "paused": table.paused,
        "pause_asked_by": table.pause_asked_by,
        "takeback": table.takeback,
        "dispute": table.dispute,
    }


def summary(service: Service, game: Game, caller: str | None) -> GameSummary:
    return GameSummary(**summary_fields(game, caller, names(service, game)))


def show(
    service: Service, game: Game, caller: str | None, viewer: Viewer, records: Sequence[Record] | None = None
) -> GameShown:
    """With `records`, as the reply to the change that added them."""
    table = game.table
    fields = summary_fields(game, caller, names(service, game, recent=records is not None))
    seen: Any = view(table, viewer)
    shown = GameShown(**fields, view=AnyView() if seen is None else seen)
    if (table.status == "waiting" or table.version == 1) and caller in game.members:
        shown.invite = game.private.invite
        shown.invite_url = f"{service.link(game.id)}?invite={shown.invite}"
    if records is not None:
        shown.events = [event for record in records for event in _events(game, record, viewer)]
        shown.receipt = service.signer.receipt(game.id, table.version, game.chain.hash)
    return shown


def show_done(service: Service, done: Done, caller: str) -> GameShown:
    seat = done.game.seat_of(caller)
    return show(service, done.game, caller, SPECTATOR if seat is None else seat, done.records)


def placed_since(table: Table, version: int, viewer: Viewer) -> list[str]:
    """The pieces put in place after a version by events that the viewer saw whole."""
    rules, state, placed = table.rules, table.rules.empty(len(table.chairs)), list[str]()
    for step in table.line():
        for event in step.game_events:
            if step.version > max(version, table.started) and redact(table, [event], viewer) == [event]:
                placed += rules.placed(state, event)
            state = rules.evolve(state, event)
    return placed


def show_record(game: Game, record: Record, viewer: Viewer) -> RecordShown:
    return RecordShown(record.version, record.hash, record.time, record.actor, _events(game, record, viewer))


def _events(game: Game, record: Record, viewer: Viewer) -> list[Any]:
    return redact(game.table, record.events, viewer)
