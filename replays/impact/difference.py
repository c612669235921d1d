"""How one record differs under other rules: in words, and as a cause that alike differences share."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from domain.messages import EVERYTHING, Event, Value, type_name
from domain.table.ending import score
from domain.table.messages import GameEnded
from domain.table.state import Table
from domain.table.story import tell
from domain.words import counted, listed
from replays.log.changes import changes, plain

_MOST_TOLD = 3
_INDEX = re.compile(r"\.\d+")


class Difference(Value, frozen=True):
    version: int
    cause: str
    """It names no player, piece or number, so that games can be grouped by it."""
    sentence: str


def difference(
    old: Table, recorded: Sequence[Event], new: Table, decided: Sequence[Event], names: Sequence[str]
) -> Difference | None:
    """The tables are those after the record. Events are compared as JSON, as their classes may be new."""
    for was, now in zip_longest(recorded, decided):
        if was != now and plain(was) != plain(now):
            return Difference(new.version, *_in_words(old, was, new, now, names))
    return None


def _in_words(
    old: Table, was: Event | None, new: Table, now: Event | None, names: Sequence[str]
) -> tuple[str, str]:
    before, after = _told(old, was, names), _told(new, now, names)
    sentence = f"Was: {before} Now: {after}"
    if was is None or now is None or type_name(was) != type_name(now):
        return f"{_kind(now)} comes in place of {_kind(was)}", sentence
    if isinstance(was, GameEnded) and (lines := list(_rescored(old, new, names))):
        sources = listed(sorted({source for source, _ in lines}))
        return f"the points for {sources} change", _some([told for _, told in lines])
    found = changes(was, now)
    fields = listed(sorted({_INDEX.sub("", change.path).partition(".")[0] for change in found}))
    if before == after:
        sentence = f"{before} {_some([f'{change!s:.120}.' for change in found])}"
    return f"{type_name(was)} differs in {fields}", sentence


def _kind(event: Event | None) -> str:
    return "nothing" if event is None else type_name(event)


def _told(table: Table, event: Event | None, names: Sequence[str]) -> str:
    return "Nothing more happens." if event is None else tell(table, event, names)


def _rescored(old: Table, new: Table, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each source of points that gives a seat another sum, with a sentence."""
    for name, before, after in zip(names, score(old, EVERYTHING), score(new, EVERYTHING), strict=False):
        for source in dict.fromkeys(line.source for line in (*before, *after)):
            was, now = (
                sum(line.points for line in side if line.source == source) for side in (before, after)
            )
            if was != now:
                yield source, f"{name} gets {counted(now, 'point')} for {source}, not {was}."


def _some(sentences: Sequence[str]) -> str:
    more = len(sentences) - _MOST_TOLD
    return " ".join([*sentences[:_MOST_TOLD], *([f"And {more} more."] if more > 0 else [])])
