"""Whether a notice is still worth sending.

A notice is named by its game, reader, kind and *mark*: the version that caused it, or the time that it is
about (a deadline, a vacation's end, or when chat messages are told).
"""

from itertools import islice, takewhile

from app.club.chat import talk
from app.club.notices.chatter import QUIET_MS
from app.club.notices.store.channels import Channel
from app.club.service import Service
from app.games.game import Game
from domain.messages import Seat
from domain.table import messages as m
from domain.table.state import DAY, Step, Table

_MOST_MESSAGES = 5
_HOUR = DAY // 24


def stands(service: Service, game: Game, player: str, kind: str, mark: int) -> bool:
    table, seat, now = game.table, game.seat_of(player), service.clock.now()
    if kind in ("challenge", "rematch_asked"):
        return seat is None and table.status == "waiting" and player in game.private.invited
    if kind == "dispute_opened":
        concerned = seat is not None or _is_referee(service, player)
        return concerned and table.dispute is not None and _latest(table, m.DisputeOpened) == mark
    if seat is None:
        return False
    chair = table.chairs[seat]
    match kind:
        case "your_turn":
            turn = table.turn_of(seat)
            return _is_to_move(table, seat) and turn is not None and turn.since == mark
        case "deadline_near":
            return table.deadline_of(seat) == mark and now < mark
        case "turn_overdue":
            return seat in table.people and mark in map(table.overdue_at, table.acting)
        case "request_lapsed":
            return table.result is None and mark <= table.version and not _acted_since(table, seat, mark)
        case "share_needed":
            return seat in table.awaiting_shares
        case "game_over":
            return game.ended_at_version == mark
        case "takeback_asked":
            waiting = table.takeback is not None and seat in table.takeback.waiting_for
            return waiting and _latest(table, m.TakebackAsked) == mark
        case "timed_out":
            return not _acted_since(table, seat, mark) and _latest(table, m.GameRewound) < mark
        case "game_started":
            return table.status == "playing" and not _acted_since(table, seat, mark)
        case "pause_asked":
            asked = table.pause_asked_by
            waiting = not table.paused and seat in table.present and seat not in asked
            return waiting and _opened(table, m.PauseAsked, asked) == mark
        case "call_off_asked":
            asked = table.call_off_asked_by
            waiting = table.result is None and seat in table.people and seat not in asked
            return waiting and _opened(table, m.CallOffAsked, asked) == mark
        case "seat_offered":
            return _is_asked_for_a_substitute(table, seat, mark)
        case "key_replaced":
            return mark <= table.version
        case "vacation_ending":
            playing = table.status == "playing" and not chair.resigned
            return playing and chair.away_until == mark and now < mark + DAY
        case "chat_message":
            return bool(unanswered(service, game, player, mark))
    # Whoever withdrew a dispute knows that already.
    return mark <= table.version and step_at(table, mark).actor.seat != seat


def is_covered(game: Game, player: str, kind: str, channel: Channel) -> bool:
    """Whoever moves first hears of the start in the notice of their turn."""
    seat = game.seat_of(player)
    first = kind == "game_started" and seat is not None and _is_to_move(game.table, seat)
    return first and "your_turn" in channel.notices


def cause(kind: str, game_id: str | None, mark: int) -> tuple[str, str]:
    """Notices with one cause make one delivery: a vacation from many games ends once."""
    return ("", str(mark // _HOUR)) if kind == "vacation_ending" else (game_id or "", str(mark))


def unanswered(service: Service, game: Game, player: str, until: int) -> list[talk.ChatMessage]:
    """The latest messages that the player may read, since their own last one."""
    reader, seat = service.store.players.find(player), game.seat_of(player)
    if reader is None:
        return []
    found: list[talk.ChatMessage] = []
    for message in talk.chat(
        service, game, reader, max(0, service.store.chat.length(game.id) - 100)
    ).messages:
        if message.seat == seat:
            found = []
        elif message.time <= until:
            found.append(message)
    # If the newest is old, the message that caused this notice was muted or hidden.
    return found[-_MOST_MESSAGES:] if found and found[-1].time >= until - QUIET_MS else []


def step_at(table: Table, version: int) -> Step:
    return next(step for step in table.steps() if step.version == version)


def _is_referee(service: Service, player: str) -> bool:
    found = service.store.players.find(player)
    return found is not None and found.referee


def _is_to_move(table: Table, seat: Seat) -> bool:
    return seat in table.acting and not table.chairs[seat].bot


def _opened(table: Table, event: type, agreed: tuple[Seat, ...]) -> int:
    """The version of the request that these seats have agreed to, or 0. Agreeing tells nobody again."""
    asking = (step.version for step in table.steps() if event in map(type, step.events))
    return next(islice(asking, len(agreed) - 1, None), 0) if agreed else 0


def _is_asked_for_a_substitute(table: Table, seat: Seat, mark: int) -> bool:
    """The seat's own player is told too, who may yet come back."""
    for event in step_at(table, mark).events if mark <= table.version else ():
        if isinstance(event, m.SeatOffered) and table.result is None:
            chair = table.chairs[event.seat]
            first = chair.offered_by[:1] == (event.by,) and seat not in chair.offered_by
            return seat in table.people and (first or (seat == event.seat and chair.offered))
    return False


def _latest(table: Table, event: type) -> int:
    return next((step.version for step in table.steps() if event in map(type, step.events)), 0)


def _acted_since(table: Table, seat: Seat, version: int) -> bool:
    later = takewhile(lambda step: step.version > version, table.steps())
    return any((step.actor.role, step.actor.seat) == ("player", seat) for step in later)
