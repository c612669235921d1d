"""A game in plain sentences, as any viewer saw it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import accumulate, pairwise
from typing import Literal, TypeAlias

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.messages import EVERYTHING, Event, Seat, Value, Viewer, type_name
from domain.phrases import chained, phrase_in, quantity
from domain.table.messages import Actor, GameStarted
from domain.table.numbering import turn_numbers
from domain.table.seating import opening_parts
from domain.table.setup import Fork
from domain.table.state import Step, Table
from domain.table.story import carries_on, seat_names, tell_step, tellings
from replays.log.log import Log
from replays.log.record import Record
from replays.telling.why import reasons

Sent: TypeAlias = Literal["signed", "unsigned", "mail", "token", "stand_in", "bot"]
SENT_IN_WORDS: dict[Sent, str] = {
    "signed": phrase_in("how a move came", "signed"),
    "unsigned": phrase_in("how a move came", "unsigned"),
    "mail": phrase_in("how a move came", "by mail"),
    "token": phrase_in("how a move came", "unsigned, by a limited token"),
    "stand_in": phrase_in("how a move came", "by a stand-in"),
    "bot": phrase_in("how a move came", "by a bot"),
}


class Sentence(Value, frozen=True):
    event: str
    """The type of the event that it tells."""
    seat: Seat | None
    """The seat that the event is about, if it is about one."""
    text: str
    step: int = 0
    """In the record that deals a fork: which of the parent's moves it tells, from 1."""


class Together(Value, frozen=True):
    """Several moves of one turn, told as one."""

    first: int
    """The version of the first."""
    sentences: tuple[Sentence, ...]


class Passage(Value, frozen=True):
    """One record of the log, in sentences."""

    version: int
    time: int
    """Milliseconds since 1970."""
    actor: Actor
    undone: bool
    """A later takeback or rewind undid this move."""
    sentences: tuple[Sentence, ...]
    move: bool = False
    """The record holds a move of the game itself."""
    turn: int | None = None
    """For a move: its turn, counted from 1 over all seats."""
    sent: Sent | None = None
    """For a seat's command: how it came."""
    notation: str | UnsetType = UNSET
    """The move as text, if that was asked for and the viewer made the move or may see everything."""
    reasons: tuple[str, ...] | UnsetType = UNSET
    """Why the move was legal, if that was asked for."""
    together: Together | UnsetType = UNSET
    """For a move that carries on those just before it: sentences to show in place of theirs and its own."""


def story(
    log: Log,
    viewer: Viewer = EVERYTHING,
    first: int = 1,
    last: int | None = None,
    people: Sequence[str | None] | None = None,
    table: Table | None = None,
) -> list[Passage]:
    """Versions `first` to `last`. `people` are the names by seat, if the seal is not to give them.

    A caller that has the log's final `table` saves a fold by passing it.
    """
    table = table or log.table()
    names = log.names(table) if people is None else seat_names(table, people)
    return passages(
        table, log.records[max(first, 1) - 1 : last if last is None else max(last, 0)], viewer, names
    )


def passages(
    table: Table, records: Sequence[Record], viewer: Viewer, names: Sequence[str], cancelled: str = ""
) -> list[Passage]:
    """Puts records into sentences. `table` is the table after them, or any later one."""
    steps = {step.version: step for step in table.steps()}
    undone = {version for version, step in steps.items() if step.moved} - {s.version for s in table.moves()}
    if not records:
        return []
    turns, start = turn_numbers(table), records[0].version
    while start - 1 in steps and carries_on(table, steps[start - 1], steps[start]):
        start -= 1
    wanted = (steps[version] for version in range(start, records[-1].version + 1))
    told = {each.step.version: each for each in tellings(table, wanted, viewer, names, cancelled)}

    def sentences(version: int) -> tuple[Sentence, ...]:
        if table.setup.fork is None or version != table.started:
            return _sentences(told[version].alone)
        return tuple(
            sentence
            for number, part in enumerate(_parts(table, table.setup.fork, steps[version]))
            for sentence in _sentences(tell_step(table, part, viewer, names, cancelled), number)
        )

    def together(version: int) -> Together | UnsetType:
        first = told[version].first
        return Together(first, _sentences(told[version].together)) if first < version else UNSET

    return [
        Passage(
            record.version,
            record.time,
            _seated(table, record),
            record.version in undone,
            sentences(record.version),
            steps[record.version].moved and record.version > table.started,
            turns.get(record.version),
            _sent(table, record.actor),
            together=together(record.version),
        )
        for record in records
    ]


def _sentences(told: Sequence[tuple[Event, str]], step: int = 0) -> tuple[Sentence, ...]:
    return tuple(Sentence(type_name(event), getattr(event, "seat", None), text, step) for event, text in told)


def joined(told: Sequence[Passage]) -> list[Passage]:
    """With one passage, the last, for moves that are told together. Half an undone turn stays apart."""
    found: list[Passage] = []
    end = len(told)
    while end:
        last, start = told[end - 1], end - 1
        together = last.together
        at = start - last.version + together.first if together else -1
        if together and at >= 0 and (told[at].version, told[at].undone) == (together.first, last.undone):
            typed = "; ".join(each.notation for each in told[at:end] if each.notation)
            last, start = replace(last, sentences=together.sentences, notation=typed or UNSET), at
        found.append(last)
        end = start
    return found[::-1]


def with_notation(
    told: Sequence[Passage], table: Table, records: Sequence[Record], viewer: Viewer
) -> list[Passage]:
    """Adds the viewer's own moves as text. Another seat's could name a hidden piece."""
    rules, commands = table.rules, {record.version: record.command for record in records}
    before = {step.version + 1: step.game for step in table.steps()}

    def written(passage: Passage) -> Passage:
        seat, command = passage.actor.seat, commands[passage.version]
        if seat is None or viewer not in (seat, EVERYTHING) or not isinstance(command, rules.commands):
            return passage
        seen = rules.view(before[passage.version], seat)
        return replace(passage, notation=rules.notation(seen, seat).write(command))

    return [written(passage) if passage.move else passage for passage in told]


def with_reasons(told: Sequence[Passage], table: Table, records: Sequence[Record]) -> list[Passage]:
    """Adds why each move was legal."""
    rules, commands = table.rules, {record.version: record.command for record in records}
    before = {step.version + 1: step.game for step in table.steps()}

    def reasoned(passage: Passage) -> Passage:
        seat, command = passage.actor.seat, commands[passage.version]
        if seat is None or not isinstance(command, rules.commands):
            return passage
        return replace(passage, reasons=reasons(rules, before[passage.version], seat, command))

    return [reasoned(passage) if passage.move else passage for passage in told]


def _parts(table: Table, fork: Fork, step: Step) -> list[Step]:
    """The record that deals a fork, cut into the deal and each of the parent's moves."""
    dealt = 1 + list(map(type, step.events)).index(GameStarted)
    lengths = map(len, opening_parts(table.rules, len(table.chairs), fork.deal_key, table.setup))
    cuts = [0, *(dealt + length for length in accumulate(lengths))][:-1]
    return [
        replace(step, events=step.events[start:end]) for start, end in pairwise([*cuts, len(step.events)])
    ]


def _sent(table: Table, actor: Actor) -> Sent | None:
    if actor.role == "player":
        return "signed" if actor.signed else actor.via or "unsigned"
    if actor.role == "bot" and actor.seat is not None:
        return "bot" if table.chairs[actor.seat].kind == "bot" else "stand_in"
    return None


def _seated(table: Table, record: Record) -> Actor:
    """Up to the deal a record names its actor by chair, which random seating may move to another seat."""
    actor = record.actor
    if actor.seat is None or record.version > table.started:
        return actor
    return replace(actor, seat=table.seating.index(actor.seat))


def only(told: Sequence[Passage], seat: Seat | None = None, events: Sequence[str] = ()) -> list[Passage]:
    """What a seat did or had happen to it, and only events of the given types."""

    def wanted(passage: Passage, sentences: Sequence[Sentence]) -> tuple[Sentence, ...]:
        return tuple(
            sentence
            for sentence in sentences
            if seat in (None, passage.actor.seat) or seat == sentence.seat
            if not events or sentence.event in events
        )

    found = []
    for passage in told:
        if sentences := wanted(passage, passage.sentences):
            together = passage.together
            if together is not UNSET:
                together = replace(together, sentences=wanted(passage, together.sentences))
            found.append(replace(passage, sentences=sentences, together=together))
    return found


def moment(time: int) -> str:
    """A record's time in UTC, to the second."""
    try:
        then = datetime(1970, 1, 1) + timedelta(milliseconds=time)
    except OverflowError:
        return f"{time} ms"
    return chained([quantity(f"{then:%Y-%m-%d}", then.date()), f"{then:%H:%M:%S}"])
