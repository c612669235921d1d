"""Whom you must still trust after a log has passed."""

from collections import defaultdict
from collections.abc import Sequence

from domain.table import messages as m
from domain.table.state import Table
from domain.words import listed, tallied
from replays.log.reader import Reading
from replays.log.record import Record, canonical
from replays.proof.evidence import Evidence
from replays.proof.seats import Person, Seats
from replays.proof.verdict import Trust

_MOST_NAMED = 5
_SERVERS_ACTS = {
    m.TurnTimedOut: "timeout",
    m.PlayerForfeited: "forfeit",
    m.PlayerRemoved: "deleted account",
    m.PlayerUnseated: "unseating",
    m.DowntimeCredited: "downtime",
}
_DECIDING = {
    m.GameRewound: "rewind",
    m.ScoreAdjusted: "score adjustment",
    m.PlayerForfeited: "forfeit",
    m.PlayerRemoved: "removal of a player",
    m.TurnTimedOut: "timeout",
    m.SeatTakenOver: "stand-in",
    m.GameEnded: "ending",
}
"""The events by which the server has a part in a result. A record goes by the first that it holds."""


def trust_in(reading: Reading, table: Table, seats: Seats, evidence: Sequence[Evidence]) -> Trust:
    """Each piece of `evidence` is one player's."""
    names, own = _names(reading, len(seats.people)), {key for each in evidence for key in each.keys}
    people = [(name, person) for name, person in zip(names, seats.people, strict=True) if person]
    gone = [("Someone who left before the start", person) for person in seats.gone if person.unsigned]
    moves = " ".join(_moves(name, person, own) for name, person in (*people, *gone)) or "No person played."
    signed = not any(person.unsigned or person.substituted_at for _, person in (*people, *gone))
    signed = signed and not any(unseated_at(seats, each) for each in evidence)
    deal, sealed = _deal(reading, table, names, people, _reseated(reading, evidence))
    deal += _withheld(reading, names, seats, evidence)
    deal += " The game's creator brought components of their own." * ("components" in table.fixed)
    acts = [act for record in reading.records[table.started :] if (act := _deciding(record))]
    result = _result(table, names) + f" It rests on the server's {some(acts)}." * bool(acts)
    return Trust(result, moves, deal, _servers_word(reading), signed, sealed, not acts)


def unseated_at(seats: Seats, evidence: Evidence) -> int | None:
    """The version at which this player was sent away, unless they sat down again."""
    own = set(evidence.keys)
    if any(own.intersection(person.keys) for person in seats.people if person):
        return None
    return next((each.unseated_at for each in reversed(seats.gone) if own.intersection(each.keys)), None)


def _result(table: Table, names: list[str]) -> str:
    if (result := table.result) is None:
        return "The game is not over."
    if result.ending in ("cancelled", "voided"):
        return "The game was called off." if result.ending == "cancelled" else "The game is void."
    winners = listed(names[seat] for seat in result.winners) if result.winners else "Nobody"
    return f"{winners} won ({tallied(zip(names, result.scores, strict=False))})."


def _deciding(record: Record) -> str | None:
    kinds = {type(event) for event in record.events}
    # A player can call in a bot only once the server's clock says that the turn is overdue.
    if record.actor.role in ("player", "bot") and not isinstance(record.command, m.ReplaceWithBot):
        return None
    return next(
        (f"{act} at version {record.version}" for kind, act in _DECIDING.items() if kind in kinds), None
    )


def _names(reading: Reading, seats: int) -> list[str]:
    seal = reading.records[-1].seal
    # Quoted and escaped, so that no name can pass for a part of the verdict.
    quoted = [name and canonical(name).decode() for name in (seal.names if seal else ())]
    given = [*quoted, *[None] * seats][:seats]
    return [
        f"Player {place}" if not name else f"{name} (player {place})" if given.count(name) > 1 else name
        for place, name in enumerate(given, 1)
    ]


def some(items: Sequence[str], most: int = _MOST_NAMED) -> str:
    """Names only the last few commands, since a resignation or a forfeit comes last."""
    more = len(items) - most
    return listed([*items[-most:], *([f"{more} earlier"] if more > 0 else [])])


def _moves(name: str, person: Person, own: set[str]) -> str:
    (last, key), unsigned = person.last_signed, len(person.unsigned)
    whose = f"the key that begins {key[:16]}{', which the evidence holds' * (key in own)}"
    if person.signed:
        number = f"{person.signed} of {person.signed + unsigned} commands" if unsigned else "every command"
        told = f"{name} signed {number}, the last at version {last}, with {whose}."
    elif unsigned:
        told = f"{name} signed nothing."
    else:
        told = f"{name} sent no command."
    if unsigned:
        named = [f"{kind} at version {version}" for version, kind, _ in person.unsigned]
        commands = some(named, _MOST_NAMED if person.signed else 1)
        told += f" Only the server vouches for the unsigned {commands}."
    if person.replaced_at:
        told += f" The key was replaced at version {person.replaced_at}: "
        told += "from then on only the server vouches for it."
    if person.substituted_at:
        told += f" A substitute took this seat at version {person.substituted_at}: "
        told += "only the server vouches for who."
    return told


def _reseated(reading: Reading, evidence: Sequence[Evidence]) -> int | None:
    """The version at which someone sat down with a new commitment after a share had gone out."""
    return min(
        (
            record.version
            for each in evidence
            for reveal in each.reveals
            for record in reading.records[max(reveal.version, 0) :]
            for event in record.events
            if isinstance(event, m.PlayerJoined)
            and reveal.commitments[event.chair : event.chair + 1] != [event.share_commitment]
        ),
        default=None,
    )


def _withheld(reading: Reading, names: list[str], seats: Seats, evidence: Sequence[Evidence]) -> str:
    events = (event for record in reading.records for event in record.events)
    if not (late := [chair for e in events if isinstance(e, m.SharesWithheld) for chair in e.chairs]):
        return ""
    told = f" The server says that {listed(names[chair] for chair in late)} revealed no share."
    for chair in late:
        person = seats.people[chair]
        own = [each for each in evidence if person and set(each.keys) & set(person.keys)]
        if sent := [reveal.version for each in own for reveal in each.reveals]:
            told += f" The evidence shows that {names[chair]} sent one at version {max(sent)}."
    return told


def _deal(
    reading: Reading, table: Table, names: list[str], people: list[tuple[str, Person]], reseated: int | None
) -> tuple[str, bool]:
    if not table.started:
        return "Nothing was dealt.", False
    if table.parent:
        return f"This fork took its deal from game {table.parent.game}, whose log gives it away.", False
    if chosen := [name for name in table.fixed if name in ("seed", "deal")]:
        return f"The game's creator chose the {chosen[-1]}, and so could have stacked it.", False
    sharers = [(name, person.share_signed) for name, person in people if person.share_signed is not None]
    if not sharers:
        if reading.header and not reading.header.signed:
            return "The deal was not sealed, so whoever made this log could have stacked it.", False
        return (
            "The deal was not sealed, so the operator could have stacked it, alone or with a player.",
            False,
        )
    if reseated:
        cause = f"someone sat down at version {reseated}, after a share had been sent"
        return f"The seal on the deal was broken: {cause}. The operator could have stacked it.", False
    if honest := [name for name, signed in sharers if signed]:
        told = f"The deal was sealed: only the operator together with {listed(honest)} could have stacked it."
    else:
        told = "The deal was sealed, but no share is signed, so the operator could have stacked it."
    without = [name for name, person in people if person.share_signed is None]
    return told + f" {listed(without)} brought no share." * bool(without), not without


def _servers_word(reading: Reading) -> str:
    if reading.header and not reading.header.signed:
        return "Nobody vouches for this log: anyone could have written it."
    acts = defaultdict[str, list[str]](list)
    for record in reading.records:
        if record.actor.role != "player" and (act := act_in(record)):
            acts[act].append(str(record.version))
    things = [
        "the times",
        "the names",
        *["the bots' moves"] * any(record.actor.role == "bot" for record in reading.records),
        *(f"the {act} at version {some(versions)}" for act, versions in acts.items()),
    ]
    return (
        f"Only the server vouches for {listed(things)}, that it held back no command, and that nobody "
        "peeked at hidden pieces."
    )


def act_in(record: Record) -> str | None:
    if record.actor.role == "referee":
        return "ruling"
    if record.actor.role == "bot":
        return None
    kinds = {type(event) for event in record.events}
    named = [act for kind, act in _SERVERS_ACTS.items() if kind in kinds]
    return named[-1] if named else "ending" if m.GameEnded in kinds else None
