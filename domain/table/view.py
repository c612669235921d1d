"""The one place where a table's data is filtered for a viewer."""

from collections.abc import Iterable

from domain.messages import CHANCE, EVERYTHING, Event, Value, Viewer
from domain.table.messages import PUBLIC_EVENTS, SetupRecorded
from domain.table.state import Table

_PUBLIC = frozenset(PUBLIC_EVENTS)
_HIDDEN = frozenset((*CHANCE, SetupRecorded))


def view(table: Table, viewer: Viewer) -> Value | None:
    """The game as the viewer sees it, or None before the deal."""
    return None if table.game is None else table.rules.view(table.game, viewer)


def redact(table: Table, events: Iterable[Event], viewer: Viewer) -> list[Event]:
    if viewer == EVERYTHING:
        return list(events)
    shown = []
    for event in events:
        if type(event) in _PUBLIC:
            shown.append(event)
        elif type(event) not in _HIDDEN:
            seen = table.rules.redact(event, viewer)
            if seen is not None:
                shown.append(seen)
    return shown
