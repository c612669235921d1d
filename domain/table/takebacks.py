"""Taking steps back: freely while it can gain nothing, otherwise by consent."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from domain.messages import CHANCE, Event, RuleBroken, Seat, Value
from domain.phrases import phrase, plural
from domain.ruleset import AnyRuleset
from domain.table import guards
from domain.table import messages as m
from domain.table.state import Step, Table


class TakebackChoice(Value, frozen=True):
    to: int
    label: str
    """Such as `my whole last turn`."""
    needs_consent: bool
    """Other people will be asked."""
    voids_win: bool
    """A win of yours would then be unrated. At table version 1, so would a loss."""
    usual: bool = False
    """The one to offer first: your whole last turn."""


def take_back(table: Table, actor: m.Actor, command: m.TakeBack) -> list[Event]:
    guards.running(table)
    guards.room_in_log(table)
    seat = guards.person(table, actor)
    if table.takeback:
        raise RuleBroken("takeback_pending", phrase("A takeback is already waiting for an answer."))
    last = next(iter(_own_steps(table, seat)), None)
    if last is None:
        raise RuleBroken("nothing_to_take_back", phrase("You have made no step that could be taken back."))
    wanted = last.version - 1 if command.to is None else command.to
    if not table.started <= wanted < last.version:
        raise RuleBroken(
            "no_such_version",
            phrase(
                "Take back to a version from {n_first} (the deal) to {n_last}, before your last step.",
                n_first=table.started,
                n_last=last.version - 1,
            ),
        )
    to = next(step.version for step in table.moves() if step.version <= wanted)
    undone = takewhile(lambda step: step.version > to, table.moves())
    if all(_is_free(table.rules, step, seat) for step in undone):
        return [m.TakenBack(seat, to, "none")]
    asked = m.TakebackAsked(seat, to)
    return [asked] if to_ask(table, seat) else [asked, _agreed(table, seat, to)]


def reveals(rules: AnyRuleset, events: Iterable[Event]) -> bool:
    """Whether a move's events showed anyone something new. Chance during play always counts as that."""
    return any(
        isinstance(event, CHANCE) or (type(event) not in m.TABLE_EVENTS and rules.reveals(event))
        for event in events
    )


def _is_free(rules: AnyRuleset, step: Step, seat: Seat) -> bool:
    return (step.actor.role, step.actor.seat) == ("player", seat) and not reveals(rules, step.events)


def _own_steps(table: Table, seat: Seat) -> Iterable[Step]:
    return (step for step in table.moves() if step.actor.seat == seat and step.version > table.started)


def to_ask(table: Table, seat: Seat) -> tuple[Seat, ...]:
    """The people who must agree to the seat's takeback."""
    people = table.people if table.table_version == 1 else table.present
    return tuple(other for other in people if other != seat)


def answer_takeback(table: Table, actor: m.Actor, command: m.AnswerTakeback) -> list[Event]:
    seat, asked = guards.person(table, actor), table.takeback
    if asked is None:
        raise RuleBroken("no_takeback_asked", phrase("No takeback is waiting for an answer."))
    withdrawing = seat == asked.seat and not command.agree
    if seat not in asked.waiting_for and not withdrawing:
        raise RuleBroken("already_agreed", phrase("You have already agreed to this takeback."))
    answer = m.TakebackAnswered(seat, command.agree)
    if command.agree and asked.waiting_for == (seat,):
        return [answer, _agreed(table, asked.seat, asked.to)]
    return [answer]


def _agreed(table: Table, seat: Seat, to: int) -> m.TakenBack:
    """Bots always agree, which `Table.rated` allows for."""
    granted = any(chair.kind == "bot" for chair in table.chairs)
    if table.table_version > 1:
        asked = to_ask(table, seat)
        granted = granted or not asked or len(asked) < len(table.people) - 1
    return m.TakenBack(seat, to, "bots" if granted else "players")


def choices(table: Table, seat: Seat) -> list[TakebackChoice]:
    """What the seat could take back now: its last step, its last turn, and its last two turns."""
    steps = list(_own_steps(table, seat))
    starts = [
        step
        for step, before in zip(steps, [*steps[1:], None], strict=False)
        if not before or before.ended_turn
    ]
    found = []
    for to in dict.fromkeys(step.stands_on.version for step in steps[:1] + starts[:2] if step.stands_on):
        try:
            events = take_back(table, m.Actor("player", seat), m.TakeBack(to))
        except RuleBroken:
            break
        asks = isinstance(events[0], m.TakebackAsked)
        voids = (
            asks and table.rated and seat not in table.helped and _agreed(table, seat, to).consent == "bots"
        )
        label, whole_turn = phrase("my {steps}", steps=_in_moves(steps, to)), starts[0].stands_on
        usual = whole_turn is not None and to == whole_turn.version
        found.append(TakebackChoice(to, label, asks and len(events) == 1, voids, usual))
    return found


def undoes(last: Step, seat: Seat, to: int) -> str:
    """What going back from a record undoes of a seat's play, such as `whole last turn` or `last 2 steps`."""
    own = []
    for step in last.moves():
        if step.actor.seat == seat and step.stands_on:
            own.append(step)
            if step.version <= to:
                break
    return _in_moves(own, to)


def _in_moves(own: Sequence[Step], to: int) -> str:
    undone = [step for step in own if step.version > to]
    kept = own[len(undone) : len(undone) + 1]
    if not undone or (kept and not kept[0].ended_turn) or (len(undone) == 1 and not undone[0].ended_turn):
        return (
            plural("last {n} step", "last {n} steps", len(undone)) if len(undone) > 1 else phrase("last step")
        )
    turns = 1 + sum(step.ended_turn for step in undone[1:])
    if turns > 1:
        return plural("last {n} turn", "last {n} turns", turns)
    if len(undone) == 1:
        return phrase("last move")
    return phrase("whole last turn") if undone[0].ended_turn else phrase("whole turn so far")
