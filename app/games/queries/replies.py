"""A game as one viewer may see it."""

import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from msgspec import UNSET, Struct, UnsetType

from app.games import projections
from app.games.commands import invites
from app.games.game import Game
from app.games.idempotency import Done
from app.games.queries.links import Link
from app.games.service import Core
from app.platform.store.replicas import Unconfirmed
from domain.messages import SPECTATOR, Seat, Value, Viewer
from domain.table.ending import tiebreak
from domain.table.messages import Actor, Ending, Fixed, Until
from domain.table.outcome import reason
from domain.table.seating import components_hash
from domain.table.setup import Parent, Settings
from domain.table.state import Dispute, Ruling, Status, Table, Takeback
from domain.table.story import seat_names
from domain.table.takebacks import undoes
from domain.table.view import redact, view
from languages import ENGLISH, Language
from replays.log.record import Record
from replays.log.signing import Receipt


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
    away_until: int | None
    deadline: int | None
    key: str | None
    """The public key that the seat signs with."""
    key_entropy: str | None
    """The entropy that came with the key. Our clients derive a key from it, or from the game's id."""
    key_replaced: bool
    """Only the server vouches for the key."""
    unsigned: int
    """How many commands came unsigned although the seat had a key."""
    commitment: str | None
    revealed: bool
    kept_for: str | None
    """The player whom this open seat is kept for. `name` is then theirs."""
    offered: bool
    """A substitute may take the seat, with the game's invite."""
    offered_by: tuple[Seat, ...]
    substituted: bool
    overdue_at: int | None
    """In a game with no clock, when the others may stop waiting for this seat's turn."""
    bot_account: bool
    """A program plays the account that has this seat, or that it is kept for."""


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
    """The caller created or imported the game."""
    settings: Settings
    rated: bool
    fixed: tuple[Fixed, ...]
    """What the creator chose in place of chance or the standard components."""
    components_hash: str | None
    """The digest of the creator's own components."""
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
    hash: str
    """That of the record at `version`."""
    title: str | None
    league: str | None
    table_version: int
    simultaneous: bool
    """Several seats may decide at once."""
    teams: Sequence[int] | None
    places: list[int] | None
    """By seat and from 1, once the game has a result that stands."""
    tiebreak: str | None
    ending_reason: str | None
    """Why it ended early, or why the winner won without the most points, in sentences."""
    takeback_label: str | None
    """What the takeback that is asked for would undo, such as `whole last turn`."""
    call_off_asked_by: tuple[Seat, ...]
    awaiting_shares: tuple[Seat, ...]
    rulings: tuple[Ruling, ...]


class GameShown(GameSummary, kw_only=True):
    """A game as the caller may see it. `events` and `receipt` come with a reply to a change."""

    view: AnyView | UnsetType = UNSET
    """Left out only for a command that was sent with `Prefer: return=minimal`."""
    invite: str | UnsetType = UNSET
    invite_url: str | UnsetType = UNSET
    events: list[AnyEvent] | UnsetType = UNSET
    receipt: Receipt | UnsetType = UNSET
    legal: list[AnyCommand] | UnsetType = UNSET
    """With `?legal=true`: the moves that you can make."""
    rematch: str | UnsetType = UNSET
    """The id of the rematch, when one of its players looks at a finished game."""
    rematch_id: str | UnsetType = UNSET
    """If there is no rematch yet, the id that one would have. Whoever asks for it signs that."""
    links: list[Link] | UnsetType = UNSET
    """With `?links=N`: the chain after version N."""


class RecordShown(Value, frozen=True):
    """A record without its command and salt, and with only the events that the viewer saw."""

    version: int
    hash: str
    time: int
    actor: Actor
    events: list[AnyEvent]
    links: list[Link] | UnsetType = UNSET
    """In a stream with `?links=N`: the chain up to this record, as far as it has not been sent."""


class Seated(NamedTuple):
    """By seat: what to call it, and whether a bot account has it."""

    names: list[str]
    bot_accounts: list[bool]


def seated(service: Core, game: Game, recent: bool = False) -> Seated:
    """`recent` allows accounts as they were a few seconds ago, and saves a read."""
    if game.private.imported:
        return Seated(seat_names(game.table, game.private.imported.names), [False] * len(game.table.chairs))
    people = game.players
    if game.private.invited and not game.table.started:
        people = [player or game.kept_for(chair) for chair, player in enumerate(people)]
    return seated_at(service, game.table, people, recent)


def seated_at(service: Core, table: Table, people: Sequence[str | None], recent: bool = False) -> Seated:
    if recent:
        called, bot_accounts = _recent_accounts(service, tuple(people), int(time.monotonic()) // 5)
    else:
        called, bot_accounts = _accounts(service, people)
    return Seated(seat_names(table, called), bot_accounts)


def _accounts(service: Core, people: Sequence[str | None]) -> tuple[list[str | None], list[bool]]:
    known = service.store.players.find_all(tuple(filter(None, people)))
    accounts = [known.get(player or "") for player in people]
    return [each.name if each else None for each in accounts], [bool(each and each.bot) for each in accounts]


def names(service: Core, game: Game) -> list[str]:
    """What to call each seat."""
    return seated(service, game).names


@lru_cache(maxsize=4096)
def _recent_accounts(
    service: Core, people: tuple[str | None, ...], period: int
) -> tuple[list[str | None], list[bool]]:
    return _accounts(service, people)


def _seat(game: Game, seat: Seat, who: Seated, player: str | None) -> SeatShown:
    table, chair = game.table, game.table.chairs[seat]
    entropy = chair.entropy or (table.entropy if player == game.private.host else "")
    return SeatShown(
        seat,
        chair.kind,
        who.names[seat],
        player,
        chair.bot,
        chair.until,
        chair.resigned,
        chair.vacation_days,
        chair.away_until or None,
        None if table.deadline is None else table.deadline_of(seat),
        chair.key or None,
        entropy if chair.key else None,
        chair.key_replaced,
        chair.unsigned,
        chair.commitment or None,
        chair.share is not None,
        None if player else game.kept_for(seat),
        chair.offered,
        chair.offered_by,
        chair.substituted > 0,
        table.overdue_at(seat),
        who.bot_accounts[seat],
    )


def _places(table: Table) -> list[int] | None:
    if table.result is None or not table.counts:
        return None
    out = [seat for seat, chair in enumerate(table.chairs) if chair.resigned]
    return table.rules.places(table.game, table.result.scores, out)


def _components_hash(table: Table) -> str | None:
    """Only for a game of an older format does that take hashing them."""
    return table.components_hash or components_hash(table.setup) or None


def summary_fields(game: Game, caller: str | None, who: Seated) -> dict[str, Any]:
    table, result, asked = game.table, game.table.result, game.table.takeback
    seats = [_seat(game, seat, who, player) for seat, player in enumerate(game.players)]
    return {
        "id": game.id,
        "ruleset": table.rules.name,
        "rules_version": table.rules.rules_version,
        "status": table.status,
        "version": table.version,
        "seat": game.seat_of(caller),
        "to_act": table.acting,
        "result": result and Result(result.scores, result.winners),
        "ending": result and result.ending,
        "seats": seats,
        "host": caller == game.private.host or caller in game.private.importers,
        "settings": table.settings,
        "rated": table.rated and not game.private.imported,
        "fixed": table.fixed,
        "components_hash": _components_hash(table),
        "commitment": table.commitment,
        "parent": table.parent,
        "imported": game.private.imported is not None,
        "created_at": table.created_at,
        "updated_at": table.time,
        "deadline": table.deadline and projections.deadline_for(game, caller),
        "paused": table.paused,
        "pause_asked_by": table.pause_asked_by,
        "takeback": table.takeback,
        "dispute": table.dispute,
        "hash": game.chain.hash,
        "title": game.title or None,
        "league": game.private.league or None,
        "table_version": table.table_version,
        "simultaneous": table.rules.simultaneous,
        "teams": table.rules.teams(len(seats)),
        "places": result and _places(table),
        "tiebreak": result and tiebreak(table),
        "ending_reason": result and reason(table, who.names, game.cancelled_because(who.names)),
        "takeback_label": asked and table.history and undoes(table.history, asked.seat, asked.to),
        "call_off_asked_by": table.call_off_asked_by,
        "awaiting_shares": table.awaiting_shares,
        "rulings": table.rulings,
    }


def show(
    service: Core,
    game: Game,
    caller: str | None,
    viewer: Viewer,
    records: Sequence[Record] | None = None,
    with_view: bool = True,
    language: Language = ENGLISH,
) -> GameShown:
    """With `records`, as the reply to the change that added them."""
    table = game.table
    fields = summary_fields(game, caller, seated(service, game, recent=records is not None))
    seen: Any = view(table, viewer) if with_view else UNSET
    if language is not ENGLISH and with_view and seen is not None:
        seen = table.rules.worded(seen)
    shown = GameShown(**fields, view=AnyView() if seen is None else seen)
    if (table.version == 1 or invites.takes_players(game)) and caller in game.members:
        add_invite(service, game, shown)
    if records is not None:
        shown.events = [event for record in records for event in _events(game, record, viewer)]
        shown.receipt = service.signer.receipt(game.id, table.version, game.chain.hash)
    return shown


def can_vouch(service: Core, game: Game) -> bool:
    """Whether the server may sign for the game's hash: it is our own, and no failover can lose it."""
    try:
        service.store.logs.confirm(game.id)
    except Unconfirmed:
        return False
    return game.private.imported is None


def add_invite(service: Core, game: Game, shown: GameShown) -> None:
    shown.invite = game.private.invite
    shown.invite_url = f"{service.link(game.id)}?invite={shown.invite}"


def show_done(
    service: Core, done: Done, caller: str, with_view: bool = True, language: Language = ENGLISH
) -> GameShown:
    seat = done.game.seat_of(caller)
    viewer = SPECTATOR if seat is None else seat
    return show(service, done.game, caller, viewer, done.records, with_view, language)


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
