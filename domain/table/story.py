"""Any event of a table as a plain sentence."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, takewhile
from typing import NamedTuple
from unicodedata import category, normalize

from msgspec.structs import replace

from domain.messages import CHANCE, Event, Rolled, Seat, Shuffled, Viewer
from domain.table import messages as m
from domain.table.outcome import cancelling, placing, quoted
from domain.table.state import DAY, OVERDUE_AFTER, TABLE_EXPIRES_AFTER, Chair, Step, Table
from domain.table.takebacks import undoes
from domain.table.view import redact
from domain.words import counted, listed, spelt, tallied

_UNTIL = {"turn": "for this turn", "return": "until they return", "end": "to the end"}
_FIXED = {"seed": "a fixed seed", "deal": "a fixed deal", "components": "its own components"}
_REQUESTS = {"takeback": "for a takeback", "pause": "for a pause", "call_off": "to call the game off"}
_OUTCOMES = {
    "dismissed": "The referee dismisses the dispute",
    "rewound": "The referee rules for a rewind",
    "adjusted": "The referee rules for a change of score",
    "voided": "The referee voids the game",
    "seat_opened": "The referee rules for a substitute",
    "lapsed": "The dispute lapses",
}


def seat_names(table: Table, people: Sequence[str | None] = ()) -> list[str]:
    """What to call each seat, given the names of the people that are known. No two are alike."""
    names = [
        (people[seat] if seat < len(people) else None) or _nameless(table, seat, chair)
        for seat, chair in enumerate(table.chairs)
    ]
    return list(_told_apart(tuple(names)))


@lru_cache(maxsize=1024)
def _told_apart(names: tuple[str, ...]) -> Sequence[str]:
    """Cached, since the reply to every move names the same seats."""
    normalised = list(map(_normalised, names))
    if len(set(normalised)) == len(normalised):
        return names
    times = Counter(normalised)
    numbered = [f"{name} ({seat + 1})" for seat, name in enumerate(names)]
    apart = [numbered[seat] if times[normalised[seat]] > 1 else name for seat, name in enumerate(names)]
    # Someone may be called "Ada (2)" to begin with.
    return apart if len(set(map(_normalised, apart))) == len(apart) else numbered


def _nameless(table: Table, seat: Seat, chair: Chair) -> str:
    if table.table_version == 1:
        # Programs were given these names for games that began under release 1.0.0.
        return f"{chair.bot} bot {seat}".capitalize() if chair.kind == "bot" else f"Seat {seat}"
    return f"{chair.bot} bot".capitalize() if chair.kind == "bot" else f"Player {seat + 1}"


def _normalised(name: str) -> str:
    """Equal for names that differ only in case, spacing or characters that do not show."""
    if not name.isascii():
        name = "".join(each for each in normalize("NFKC", name) if category(each) != "Cf")
    return " ".join(name.casefold().split())


def tell_step(
    table: Table, step: Step, viewer: Viewer, names: Sequence[str], cancelled: str = ""
) -> list[tuple[Event, str]]:
    """What the viewer saw of one of the table's records, with each event credited to whoever caused it.

    A run of alike events gets one sentence, which comes with the first of them.
    `cancelled` says who cancelled the table, where more is known of that than the log holds.
    """
    then = [
        f"{name}'s predecessor" if step.version < chair.substituted else name
        for name, chair in zip(names, table.chairs, strict=False)
    ]
    movers, actor = list(then), step.actor
    if actor.role == "bot" and actor.seat is not None and table.chairs[actor.seat].kind == "player":
        movers[actor.seat] = f"{then[actor.seat]}'s stand-in"
    told: list[tuple[Event, str]] = []
    seen = table.rules.tidied(redact(table, step.events, viewer))
    for (kind, _), alike in groupby(seen, lambda event: (type(event), getattr(event, "seat", None))):
        run = list(alike)
        if kind in m.TABLE_EVENTS:
            told += [(event, _told_in(table, step, event, then, cancelled)) for event in run]
        elif len(run) > 1 and kind not in CHANCE and (together := table.rules.tell_together(run, movers)):
            told.append((run[0], together))
        else:
            told += [(event, tell(table, event, movers)) for event in run]
    return _without_repeats(told)


class Telling(NamedTuple):
    step: Step
    alone: list[tuple[Event, str]]
    first: int
    """The version from which `together` tells. It is the step's own, unless the step carries on others."""
    together: list[tuple[Event, str]]


def tellings(
    table: Table, steps: Iterable[Step], viewer: Viewer, names: Sequence[str], cancelled: str = ""
) -> Iterator[Telling]:
    """Each step by itself, and together with the moves just before it where that takes fewer sentences."""
    last, events = None, tuple[Event, ...]()
    for step in steps:
        alone = tell_step(table, step, viewer, names, cancelled)
        now, events = Telling(step, alone, step.version, alone), (*events, *step.events)
        if last and carries_on(table, last.step, step):
            together = tell_step(table, replace(step, events=events), viewer, names)
            if len(together) < len(last.together) + len(alone):
                now = Telling(step, alone, last.first, together)
        if now.first == step.version:
            events = tuple(step.events)
        yield (last := now)


def carries_on(table: Table, before: Step, step: Step) -> bool:
    """Whether two neighbouring records are moves of one turn, which came in the same way."""
    moves = before.moved and step.moved and before.version > table.started
    return moves and not before.ended_turn and before.actor == step.actor


def tell_steps(table: Table, steps: Iterable[Step], viewer: Viewer, names: Sequence[str]) -> list[str]:
    """Records that follow each other, as a person would tell them."""
    runs = {each.first: each.together for each in tellings(table, steps, viewer, names)}
    return [sentence for told in runs.values() for _, sentence in told]


def _without_repeats(told: Sequence[tuple[Event, str]]) -> list[tuple[Event, str]]:
    once = []
    for sentence, alike in groupby(told, lambda each: each[1]):
        (event, _), *others = alike
        times = spelt(len(others) + 1)
        once.append((event, f"{sentence} This happens {times} times." if others else sentence))
    return once


def _told_in(table: Table, step: Step, event: Event, names: Sequence[str], cancelled: str) -> str:
    """A table's event, with what only its record can add."""
    if isinstance(event, m.GameEnded) and not table.started and step.actor in (m.HOST, m.SERVER):
        return cancelling(table, step, cancelled)
    if isinstance(event, m.TakebackAsked | m.TakenBack) and step.before:
        verb = "takes" if isinstance(event, m.TakenBack) else "asks to take"
        return f"{names[event.seat]} {verb} back their {undoes(step.before, event.seat, event.to)}."
    if isinstance(event, m.TurnTimedOut) and step.actor.seat is not None:
        waited = f"whose turn has lasted {OVERDUE_AFTER // DAY} days or more"
        return f"{names[step.actor.seat]} stops waiting for {names[event.seat]}, {waited}."
    if isinstance(event, m.PlayerJoined) and _stayed(table, step, event.chair):
        return f"{_in_chair(table, event.chair, names)} joins."
    if isinstance(event, m.KeyReplaced | m.VacationTaken) and step.version <= table.started:
        event = replace(event, seat=table.seating.index(event.seat))
    return tell(table, event, names)


def _stayed(table: Table, joining: Step, chair: int) -> bool:
    """A log has no name for someone who left again before the deal."""
    later = takewhile(lambda step: step.version > joining.version, table.steps())
    return not any(
        isinstance(event, m.PlayerLeft | m.PlayerUnseated) and event.chair == chair
        for step in later
        if not table.started or step.version < table.started
        for event in step.events
    )


def _in_chair(table: Table, chair: int, names: Sequence[str]) -> str:
    return names[table.seating.index(chair)]


def tell(table: Table, event: Event, names: Sequence[str]) -> str:
    match event:
        case m.GameCreated():
            return _created(table, event)
        case m.SetupRecorded():
            return "The creator's set-up is recorded."
        case Shuffled(pile, order):
            return f"The pile '{pile}' is put in order ({counted(len(order), 'piece')})."
        case Rolled(name, _, values):
            return f"The roll '{name}' gives {listed(values)}."
        case m.PlayerJoined():
            return "A player joins."
        case m.PlayerLeft():
            return "A player leaves the table."
        case m.PlayerUnseated():
            return "A player is removed from the table."
        case m.ShareRevealed(chair):
            return f"{_in_chair(table, chair, names)} reveals their share of the deal."
        case m.SharesWithheld(chairs):
            return (
                f"No share of the deal came from {listed(_in_chair(table, each, names) for each in chairs)}."
            )
        case m.TableExpired():
            return f"Nothing happened at the table for {TABLE_EXPIRES_AFTER // DAY} days."
        case m.KeyReplaced(seat, first=True):
            return f"The seat of {names[seat]} gets its first key."
        case m.KeyReplaced(seat, _, by_old_key):
            who = "The old key signed for it." if by_old_key else "Only the server vouches for it."
            return f"The seat of {names[seat]} gets a new key. {who}"
        case m.PlayerRemoved(seat):
            return f"The server takes {names[seat]} out of the game."
        case m.CallOffAsked(seat):
            return f"{names[seat]} wants to call the game off."
        case m.CallOffDeclined(seat):
            return f"{names[seat]} wants the game to go on."
        case m.SeatOffered(seat, by):
            return f"{names[by]} agrees that a substitute may take {_seat_of(seat, by, names)}."
        case m.SeatOfferDeclined(seat, by):
            return f"{names[by]} wants no substitute to take {_seat_of(seat, by, names)}."
        case m.SeatOpened(seat):
            return f"The seat of {names[seat]} is open to a substitute."
        case m.SeatSubstituted(seat):
            return f"{names[seat]} comes in as a substitute."
        case m.GameStarted():
            return f"The game starts, in the order {listed(names)}."
        case m.GameEnded():
            why = placing(table) if event == table.result else None
            return f"{_ended(event, names)} {why}" if why else _ended(event, names)
        case m.PlayerResigned(seat):
            return f"{names[seat]} resigns."
        case m.PlayerForfeited(seat):
            return f"{names[seat]} forfeits."
        case m.SeatTakenOver(seat, bot, until):
            return f"The {bot} bot plays for {names[seat]} {_UNTIL[until]}."
        case m.PlayerReturned(seat):
            return f"{names[seat]} returns to the table."
        case m.TakebackAsked(seat):
            return f"{names[seat]} asks for a takeback."
        case m.TakebackAnswered(seat, agreed):
            return f"{names[seat]} {'agrees to' if agreed else 'turns down'} the takeback."
        case m.TakenBack(seat):
            return f"{names[seat]} takes the game back."
        case m.RequestLapsed("substitute", seat):
            return f"The seat of {names[seat]} is no longer offered to a substitute."
        case m.RequestLapsed(request, seat):
            return f"{names[seat]}'s request {_REQUESTS[request]} lapses, as not everyone had agreed yet."
        case m.PauseAsked(seat):
            return f"{names[seat]} asks for a pause."
        case m.PauseDeclined(seat):
            return f"{names[seat]} turns down the pause."
        case m.GamePaused():
            return "The game is paused."
        case m.GameResumed():
            return "The game is resumed."
        case m.VacationTaken(seat, days):
            return f"{names[seat]} takes {counted(days, 'vacation day')}."
        case m.TurnTimedOut(seat):
            return f"{names[seat]} runs out of time."
        case m.DowntimeCredited(milliseconds):
            seconds = counted(-(-milliseconds // 1000), "second")
            return f"The clock gets back the {seconds} that the service was down."
        case m.DisputeOpened(seat, version, reason):
            return f"{names[seat]} disputes step {version}: {quoted(reason)}"
        case m.DisputeClosed("withdrawn"):
            return "The dispute is withdrawn."
        case m.DisputeClosed(outcome, reason) | m.Ruled(outcome, reason):
            return f"{_OUTCOMES[outcome]}: {quoted(reason)}"
        case m.GameRewound(to):
            return f"The game goes back to step {to}."
        case m.ScoreAdjusted(seat, points):
            return f"{names[seat]} {'gains' if points > 0 else 'loses'} {counted(abs(points), 'point')}."
    return table.rules.tell(event, names)


def _seat_of(seat: Seat, speaker: Seat, names: Sequence[str]) -> str:
    return "their seat" if seat == speaker else f"the seat of {names[seat]}"


def _created(table: Table, event: m.GameCreated) -> str:
    sentence = f"A game of {table.rules.title} for {len(event.seats)} is created"
    if event.parent:
        return f"{sentence}, forked from step {event.parent.version} of game {event.parent.game}."
    return (
        f"{sentence} with {listed(_FIXED[name] for name in event.fixed)}." if event.fixed else f"{sentence}."
    )


def _ended(event: m.GameEnded, names: Sequence[str]) -> str:
    if event.ending in ("cancelled", "voided"):
        return "The game is called off." if event.ending == "cancelled" else "The game is void."
    winners = listed(names[seat] for seat in event.winners) if event.winners else "nobody"
    scores = tallied(zip(names, event.scores, strict=False))
    return f"The game is over: {winners} {'wins' if len(event.winners) < 2 else 'share the win'} ({scores})."
