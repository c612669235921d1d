"""Any event of a table as a plain sentence."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, takewhile
from typing import NamedTuple
from unicodedata import category, normalize

from msgspec.structs import replace

from domain.messages import CHANCE, Event, Rolled, Seat, Shuffled, Viewer
from domain.phrases import Phrase, all_of, chained, phrase, phrase_in, plural, quantity
from domain.table import messages as m
from domain.table.clocks import NO_RULING
from domain.table.outcome import cancelling, placing, quoted, tally
from domain.table.state import DAY, OVERDUE_AFTER, TABLE_EXPIRES_AFTER, Step, Table
from domain.table.takebacks import undoes
from domain.table.view import redact
from domain.words import spelt

_BOTS = {
    "random": phrase("Random bot"),
    "greedy": phrase("Greedy bot"),
    "strong": phrase("Strong bot"),
    "expert": phrase("Expert bot"),
}
BOT_LEVELS = {
    "random": phrase_in("the bot", "random"),
    "greedy": phrase_in("the bot", "greedy"),
    "strong": phrase_in("the bot", "strong"),
    "expert": phrase_in("the bot", "expert"),
}
_TAKEN_OVER = {
    "turn": phrase("The {level} bot plays for {name} for this turn."),
    "return": phrase("The {level} bot plays for {name} until they return."),
    "end": phrase("The {level} bot plays for {name} to the end."),
}
_FIXED = {
    "seed": phrase("a fixed seed"),
    "deal": phrase("a fixed deal"),
    "components": phrase("its own components"),
}
_LAPSES = {
    "takeback": phrase("{name}'s request for a takeback lapses, as not everyone had agreed yet."),
    "pause": phrase("{name}'s request for a pause lapses, as not everyone had agreed yet."),
    "call_off": phrase("{name}'s request to call the game off lapses, as not everyone had agreed yet."),
}
_OUTCOMES = {
    "dismissed": phrase("The referee dismisses the dispute: {reason}"),
    "rewound": phrase("The referee rules for a rewind: {reason}"),
    "adjusted": phrase("The referee rules for a change of score: {reason}"),
    "voided": phrase("A ruling voids the game: {reason}"),
    "seat_opened": phrase("The referee rules for a substitute: {reason}"),
    "lapsed": phrase("The dispute lapses: {reason}"),
}


def seat_names(table: Table, people: Sequence[str | None] = ()) -> list[str]:
    """What to call each seat, given the names of the people that are known. No two are alike."""
    first_table = table.table_version == 1
    names = [
        (people[seat] if seat < len(people) else None)
        or _nameless(seat, chair.bot if chair.kind == "bot" else None, first_table)
        for seat, chair in enumerate(table.chairs)
    ]
    for seat in _to_number(tuple(names)):
        name, number = names[seat], f"({seat + 1})"
        names[seat] = chained([name, number]) if isinstance(name, Phrase) else f"{name} {number}"
    return names


@lru_cache(maxsize=1024)
def _to_number(names: tuple[str, ...]) -> Sequence[Seat]:
    """Cached, since the reply to every move names the same seats.

    It gives no names, as a cache cannot tell the phrase `Player 2` from a person who is called so.
    """
    normalised = list(map(_normalised, names))
    times = Counter(normalised)
    alike = [seat for seat, name in enumerate(normalised) if times[name] > 1]
    apart = {
        _normalised(f"{name} ({seat + 1})" if seat in alike else name) for seat, name in enumerate(names)
    }
    # Someone may be called "Ada (2)" to begin with.
    return alike if len(apart) == len(names) else range(len(names))


@lru_cache(maxsize=256)
def _nameless(seat: Seat, bot: str | None, first_table: bool) -> str:
    """Programs were given other names for games that began under release 1.0.0."""
    if bot is None:
        return phrase_in("as a name", "Seat {n}", n=seat) if first_table else phrase("Player {n}", n=seat + 1)
    return chained([bot_name(bot), seat]) if first_table else bot_name(bot)


def bot_name(bot: str) -> str:
    return _BOTS.get(bot) or phrase("{name} bot", name=bot.capitalize())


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
        phrase("{name}'s predecessor", name=name) if step.version < chair.substituted else name
        for name, chair in zip(names, table.chairs, strict=False)
    ]
    movers, actor = list(then), step.actor
    if actor.role == "bot" and actor.seat is not None and table.chairs[actor.seat].kind == "player":
        movers[actor.seat] = phrase("{name}'s stand-in", name=then[actor.seat])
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


def since_last_move(
    table: Table, seat: Seat, names: Sequence[str], most: int = 200, viewer: Viewer | None = None
) -> list[str]:
    """In plain sentences, as the seat or else `viewer` saw it. Of very many, only the latest are told."""
    missed = list[Step]()
    viewer = seat if viewer is None else viewer
    for step in table.steps():
        own = step.actor.role == "player" and step.actor.seat == seat and step.version > table.started
        if (own and step.game_events) or step.version < table.started or len(missed) >= most:
            break
        missed.append(step)
    return tell_steps(table, reversed(missed), viewer, names)[-most:]


def _without_repeats(told: Sequence[tuple[Event, str]]) -> list[tuple[Event, str]]:
    once = []
    for sentence, alike in groupby(told, lambda each: each[1]):
        (event, _), *others = alike
        once.append((event, chained([sentence, _happens(len(others) + 1)]) if others else sentence))
    return once


def _happens(n: int) -> str:
    return plural("This happens {times} time.", "This happens {times} times.", n, times=quantity(spelt(n), n))


def _told_in(table: Table, step: Step, event: Event, names: Sequence[str], cancelled: str) -> str:
    """A table's event, with what only its record can add."""
    if isinstance(event, m.GameEnded) and not table.started and step.actor in (m.HOST, m.SERVER):
        return cancelling(table, step, cancelled)
    if isinstance(event, m.TakebackAsked | m.TakenBack) and step.before:
        name, steps = names[event.seat], undoes(step.before, event.seat, event.to)
        if isinstance(event, m.TakenBack):
            return phrase("{name} takes back their {steps}.", name=name, steps=steps)
        return phrase("{name} asks to take back their {steps}.", name=name, steps=steps)
    if isinstance(event, m.TurnTimedOut) and step.actor.seat is not None:
        name, other = names[step.actor.seat], names[event.seat]
        return plural(
            "{name} stops waiting for {other}, whose turn has lasted {n} day or more.",
            "{name} stops waiting for {other}, whose turn has lasted {n} days or more.",
            OVERDUE_AFTER // DAY,
            name=name,
            other=other,
        )
    if isinstance(event, m.PlayerJoined) and _stayed(table, step, event.chair):
        return phrase("{name} joins.", name=_in_chair(table, event.chair, names))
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
            return phrase("The creator's set-up is recorded.")
        case Shuffled(pile, order):
            return plural(
                "The pile '{pile}' is put in order ({n} piece).",
                "The pile '{pile}' is put in order ({n} pieces).",
                len(order),
                pile=next((label for label in table.rules.pile_labels if label == pile), pile),
            )
        case Rolled(name, _, values):
            return phrase("The roll '{name}' gives {items}.", name=name, items=all_of(values))
        case m.PlayerJoined():
            return phrase("A player joins.")
        case m.PlayerLeft():
            return phrase("A player leaves the table.")
        case m.PlayerUnseated():
            return phrase("A player is removed from the table.")
        case m.ShareRevealed(chair):
            return phrase("{name} reveals their share of the deal.", name=_in_chair(table, chair, names))
        case m.SharesWithheld(chairs):
            return phrase(
                "No share of the deal came from {names}.",
                names=all_of(_in_chair(table, each, names) for each in chairs),
            )
        case m.TableExpired():
            return plural(
                "Nothing happened at the table for {n} day.",
                "Nothing happened at the table for {n} days.",
                TABLE_EXPIRES_AFTER // DAY,
            )
        case m.KeyReplaced(seat, first=True):
            return phrase("The seat of {name} gets its first key.", name=names[seat])
        case m.KeyReplaced(seat, _, by_old_key):
            who = (
                phrase("The old key signed for it.")
                if by_old_key
                else phrase("Only the server vouches for it.")
            )
            return chained([phrase("The seat of {name} gets a new key.", name=names[seat]), who])
        case m.PlayerRemoved(seat):
            return phrase("The server takes {name} out of the game.", name=names[seat])
        case m.CallOffAsked(seat):
            return phrase("{name} wants to call the game off.", name=names[seat])
        case m.CallOffDeclined(seat):
            return phrase("{name} wants the game to go on.", name=names[seat])
        case m.SeatOffered(seat, by) if seat == by:
            return phrase("{name} agrees that a substitute may take their seat.", name=names[by])
        case m.SeatOffered(seat, by):
            other = names[seat]
            return phrase(
                "{name} agrees that a substitute may take the seat of {other}.", name=names[by], other=other
            )
        case m.SeatOfferDeclined(seat, by) if seat == by:
            return phrase("{name} wants no substitute to take their seat.", name=names[by])
        case m.SeatOfferDeclined(seat, by):
            other = names[seat]
            return phrase(
                "{name} wants no substitute to take the seat of {other}.", name=names[by], other=other
            )
        case m.SeatOpened(seat):
            return phrase("The seat of {name} is open to a substitute.", name=names[seat])
        case m.SeatSubstituted(seat):
            return phrase("{name} comes in as a substitute.", name=names[seat])
        case m.GameStarted():
            return phrase("The game starts, in the order {names}.", names=all_of(names))
        case m.GameEnded():
            why = placing(table) if event == table.result else None
            return chained([_ended(event, names), why]) if why else _ended(event, names)
        case m.PlayerResigned(seat):
            return phrase("{name} resigns.", name=names[seat])
        case m.PlayerForfeited(seat):
            return phrase("{name} forfeits.", name=names[seat])
        case m.SeatTakenOver(seat, bot, until):
            return _TAKEN_OVER[until].format(level=BOT_LEVELS.get(bot, bot), name=names[seat])
        case m.PlayerReturned(seat):
            return phrase("{name} returns to the table.", name=names[seat])
        case m.TakebackAsked(seat):
            return phrase("{name} asks for a takeback.", name=names[seat])
        case m.TakebackAnswered(seat, True):
            return phrase("{name} agrees to the takeback.", name=names[seat])
        case m.TakebackAnswered(seat):
            return phrase("{name} turns down the takeback.", name=names[seat])
        case m.TakenBack(seat):
            return phrase("{name} takes the game back.", name=names[seat])
        case m.RequestLapsed("substitute", seat):
            return phrase("The seat of {name} is no longer offered to a substitute.", name=names[seat])
        case m.RequestLapsed(request, seat):
            return _LAPSES[request].format(name=names[seat])
        case m.PauseAsked(seat):
            return phrase("{name} asks for a pause.", name=names[seat])
        case m.PauseDeclined(seat):
            return phrase("{name} turns down the pause.", name=names[seat])
        case m.GamePaused():
            return phrase("The game is paused.")
        case m.GameResumed():
            return phrase("The game is resumed.")
        case m.VacationTaken(seat, days):
            return plural(
                "{name} takes {n} vacation day.", "{name} takes {n} vacation days.", days, name=names[seat]
            )
        case m.TurnTimedOut(seat):
            return phrase("{name} runs out of time.", name=names[seat])
        case m.DowntimeCredited(milliseconds):
            return plural(
                "The clock gets back the {n} second that the service was down.",
                "The clock gets back the {n} seconds that the service was down.",
                -(-milliseconds // 1000),
            )
        case m.DisputeOpened(seat, version, reason):
            return phrase(
                "{name} disputes step {n_version}: {reason}",
                name=names[seat],
                n_version=version,
                reason=quoted(reason),
            )
        case m.DisputeClosed("withdrawn"):
            return phrase("The dispute is withdrawn.")
        case m.DisputeClosed(outcome, reason) | m.Ruled(outcome, reason):
            return _OUTCOMES[outcome].format(
                reason=quoted(NO_RULING if outcome == "lapsed" and reason == NO_RULING else reason)
            )
        case m.GameRewound(to):
            return phrase("The game goes back to step {n_version}.", n_version=to)
        case m.ScoreAdjusted(seat, points) if points > 0:
            return plural("{name} gains {n} point.", "{name} gains {n} points.", points, name=names[seat])
        case m.ScoreAdjusted(seat, points):
            return plural("{name} loses {n} point.", "{name} loses {n} points.", -points, name=names[seat])
    return table.rules.tell(event, names)


def _created(table: Table, event: m.GameCreated) -> str:
    if event.parent:
        return phrase(
            "A game of {game} for {n} is created, forked from step {n_version} of game {id}.",
            game=table.rules.title,
            n=len(event.seats),
            n_version=event.parent.version,
            id=event.parent.game,
        )
    if event.fixed:
        fixed = all_of(_FIXED[name] for name in event.fixed)
        return phrase(
            "A game of {game} for {n} is created with {fixed}.",
            game=table.rules.title,
            n=len(event.seats),
            fixed=fixed,
        )
    return phrase("A game of {game} for {n} is created.", game=table.rules.title, n=len(event.seats))


def _ended(event: m.GameEnded, names: Sequence[str]) -> str:
    if event.ending in ("cancelled", "voided"):
        return (
            phrase("The game is called off.") if event.ending == "cancelled" else phrase("The game is void.")
        )
    winners, scores = all_of(names[seat] for seat in event.winners), tally(names, event.scores)
    if not event.winners:
        return phrase("The game is over: nobody wins ({scores}).", scores=scores)
    if len(event.winners) == 1:
        return phrase("The game is over: {winners} wins ({scores}).", winners=winners, scores=scores)
    return phrase("The game is over: {winners} share the win ({scores}).", winners=winners, scores=scores)
