"""A table at one version, whole or as one seat saw it."""

from typing import Any

from domain.messages import EVERYTHING, Command, RuleBroken, Seat, Value, Viewer
from domain.phrases import phrase
from domain.table.decide import legal
from domain.table.ending import totals
from domain.table.state import Status, Table
from domain.table.view import view
from replays.log.changes import plain


class Position(Value, frozen=True):
    version: int
    time: int
    status: Status
    seat: Seat | None
    """The seat whose view this is, or null if nothing is hidden."""
    to_act: tuple[Seat, ...]
    view: Value | None
    scores: tuple[int, ...]
    result: dict[str, Any] | None
    legal: tuple[Command, ...]
    """The moves of the seat to act, if the viewer may know them."""


def viewer_for(table: Table, seat: Seat | None) -> Viewer:
    if seat is not None and not 0 <= seat < len(table.chairs):
        raise RuleBroken(
            "no_such_seat",
            phrase(
                "This game has seats 0 to {n_last}, not {n_seat}.", n_last=len(table.chairs) - 1, n_seat=seat
            ),
        )
    return EVERYTHING if seat is None else seat


def position(table: Table, seat: Seat | None) -> Position:
    viewer, end = viewer_for(table, seat), table.result
    mover = table.to_act if seat is None else seat
    return Position(
        table.version,
        table.time,
        table.status,
        seat,
        table.acting,
        view(table, viewer),
        tuple(totals(table, viewer)),
        None if end is None else {"scores": end.scores, "winners": end.winners, "ending": end.ending},
        () if mover is None else tuple(legal(table, mover)),
    )


def state(table: Table, seat: Seat | None) -> dict[str, Any]:
    """What can be watched or compared: the view's fields as JSON data, with the status and the scores."""
    viewer = viewer_for(table, seat)
    return {"status": table.status, "scores": totals(table, viewer), **(plain(view(table, viewer)) or {})}


def value_at(data: Any, path: str) -> Any:
    """The value at a path such as `players.0.hand`, or `LookupError`."""
    for key in filter(None, path.split(".")):
        try:
            data = data[int(key)] if isinstance(data, list) else data[key]
        except (ValueError, TypeError):
            raise LookupError(path) from None
    return data
