"""What a notice says, and whether it is still worth saying."""

from msgspec import Struct

from app.service.games import effects, lists, replies
from app.service.games.game import Game
from app.service.games.replies import Result
from app.service.service import Service
from domain.messages import SPECTATOR, Seat
from domain.table import messages as m
from domain.table.story import tell
from domain.table.view import redact

_HEADLINES = {
    "your_turn": "Your turn in {}",
    "deadline_near": "Your time is running out in {}",
    "game_over": "Your game of {} is over",
    "takeback_asked": "A takeback is asked in {}",
    "dispute_opened": "A dispute is opened in {}",
    "dispute_ruled": "The dispute in {} is closed",
}


class Notice(Struct, frozen=True):
    """A webhook's `data`. Players' own words are only ever in `names` and `story`."""

    player: str
    headline: str
    url: str
    story: tuple[str, ...] = ()
    game: str | None = None
    ruleset: str | None = None
    version: int | None = None
    seat: Seat | None = None
    names: tuple[str, ...] = ()
    deadline: int | None = None
    result: Result | None = None


def stands(game: Game, player: str, kind: str, mark: int, now: int) -> bool:
    """`mark` is the version that caused the notice or, for a reminder, the deadline."""
    table, seat = game.table, game.seat_of(player)

    def latest(event: type) -> int | None:
        return next((step.version for step in table.steps() if event in map(type, step.events)), None)

    if seat is None:
        return False
    match kind:
        case "your_turn":
            return effects.mover(game) == player and table.turn == mark
        case "deadline_near":
            return effects.mover(game) == player and table.turn_deadline == mark and now < mark
        case "game_over":
            return game.ended_at_version == mark
        case "takeback_asked":
            waiting = table.takeback is not None and seat in table.takeback.waiting_for
            return waiting and latest(m.TakebackAsked) == mark
        case "dispute_opened":
            return table.dispute is not None and latest(m.DisputeOpened) == mark
    # Whoever withdrew a dispute knows that already.
    return any(step.version == mark and step.actor.seat != seat for step in table.steps())


def word(service: Service, game: Game, player: str, kind: str, mark: int, shared: bool) -> Notice:
    """`shared` says that others may read it too, opponents among them, so it tells what a spectator saw."""
    table, seat, names = game.table, game.seat_of(player), replies.names(service, game)
    assert seat is not None
    viewer = SPECTATOR if shared else seat
    if kind in ("your_turn", "deadline_near"):
        story = lists.since_last_move(game, seat, names, viewer=viewer)
    else:
        cause = next(step for step in table.steps() if step.version == mark)
        story = [tell(table, event, names) for event in redact(table, cause.events, viewer)]
    return Notice(
        player,
        _HEADLINES[kind].format(table.rules.title),
        service.link(game.id),
        tuple(story),
        game.id,
        table.rules.name,
        table.version,
        seat,
        tuple(names),
        table.turn_deadline if table.to_act == seat else None,
        Result(table.result.scores, table.result.winners) if table.result else None,
    )


def trial(service: Service, player: str) -> Notice:
    story = ("Notices of your games will arrive here.",)
    return Notice(player, "A test from Turnbook", f"{service.settings.public_url.rstrip('/')}/", story)


def addressee(notice: Notice) -> list[str]:
    """Tells one game from another, and in a shared room one player from another."""
    if notice.seat is None:
        return []
    others = ", ".join(name for seat, name in enumerate(notice.names) if seat != notice.seat)
    return [f"For {notice.names[notice.seat]}, playing with {others}."]
