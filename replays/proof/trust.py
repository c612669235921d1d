"""Whom you must still trust after a log has passed, and warnings about what is unusual in it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from domain.messages import RuleBroken, type_name
from domain.table import messages as m
from domain.table.state import Table
from domain.table.vocabulary import parse_command
from domain.words import counted, listed
from replays.log.reader import Reading
from replays.log.record import Record
from replays.log.signing import SignedRefusal
from replays.proof.evidence import Evidence
from replays.proof.seats import Person, Seats
from replays.proof.verdict import Trust
from replays.telling.story import moment
from replays.telling.why import why

CLOCKS_DIFFER_BY = 120_000
"""The milliseconds by which a time may be ahead without a flag."""
_MOST_NAMED = 5
_SERVERS_ACTS = {
    m.TurnTimedOut: "timeout",
    m.PlayerForfeited: "forfeit",
    m.PlayerRemoved: "deleted account",
    m.PlayerUnseated: "unseating",
    m.DowntimeCredited: "downtime",
}


def trust_in(reading: Reading, table: Table, seats: Seats, evidence: Sequence[Evidence]) -> Trust:
    names, own = _names(reading, len(seats.people)), {key for each in evidence for key in each.keys}
    people = [(name, person) for name, person in zip(names, seats.people, strict=True) if person]
    gone = [("Someone who left before the start", person) for person in seats.gone if person.unsigned]
    moves = " ".join(_moves(name, person, own) for name, person in (*people, *gone)) or "No person played."
    signed = not any(person.unsigned or person.substituted_at for _, person in (*people, *gone))
    deal, sealed = _deal(reading, table, names, people, _reseated(reading, evidence))
    return Trust(moves, deal, _servers_word(reading), signed, sealed)


def _names(reading: Reading, seats: int) -> list[str]:
    seal = reading.records[-1].seal
    given = [*(seal.names if seal else ()), *[None] * seats][:seats]
    return [
        f"Player {place}" if not name else f"{name} (player {place})" if given.count(name) > 1 else name
        for place, name in enumerate(given, 1)
    ]


def _some(items: Sequence[str], most: int = _MOST_NAMED) -> str:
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
        named = [f"{kind} at version {version}" for version, kind in person.unsigned]
        commands = _some(named, _MOST_NAMED if person.signed else 1)
        told += f" Only the server vouches for the unsigned {commands}."
    if person.replaced_at:
        told += f" The key was replaced at version {person.replaced_at}: "
        told += "from then on only the server vouches for it."
    if person.substituted_at:
        told += f" A substitute took this seat at version {person.substituted_at}: "
        told += "only the server vouches for who."
    return told


def _reseated(reading: Reading, evidence: Sequence[Evidence]) -> int | None:
    """The version at which someone sat down after a share had gone out."""
    sent = min((reveal.version for each in evidence for reveal in each.reveals), default=None)
    later = () if sent is None else reading.records[max(sent, 0) :]
    return next((r.version for r in later if any(isinstance(e, m.PlayerJoined) for e in r.events)), None)


def _deal(
    reading: Reading, table: Table, names: list[str], people: list[tuple[str, Person]], reseated: int | None
) -> tuple[str, bool]:
    if not table.started:
        events = (event for record in reading.records for event in record.events)
        late = [names[chair] for e in events if isinstance(e, m.SharesWithheld) for chair in e.chairs]
        return "Nothing was dealt." + f" The server says that {listed(late)} revealed no share." * bool(
            late
        ), False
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
    if not (honest := [name for name, signed in sharers if signed]):
        return "The deal was sealed, but no share is signed, so the operator could have stacked it.", True
    return (
        f"The deal was sealed: only the operator together with {listed(honest)} could have stacked it.",
        True,
    )


def _servers_word(reading: Reading) -> str:
    if reading.header and not reading.header.signed:
        return "Nobody vouches for this log: anyone could have written it."
    acts = defaultdict[str, list[str]](list)
    for record in reading.records:
        if record.actor.role != "player" and (act := _act(record)):
            acts[act].append(str(record.version))
    things = [
        "the times",
        "the names",
        *["the bots' moves"] * any(record.actor.role == "bot" for record in reading.records),
        *(f"the {act} at version {_some(versions)}" for act, versions in acts.items()),
    ]
    return (
        f"Only the server vouches for {listed(things)}, that it held back no command, and that nobody "
        "peeked at hidden pieces."
    )


def _act(record: Record) -> str | None:
    if record.actor.role == "referee":
        return "ruling"
    if record.actor.role == "bot":
        return None
    kinds = {type(event) for event in record.events}
    named = [act for kind, act in _SERVERS_ACTS.items() if kind in kinds]
    return named[-1] if named else "ending" if m.GameEnded in kinds else None


def warnings_on(reading: Reading, seats: Seats, evidence: Sequence[Evidence], now: int) -> Iterator[str]:
    """Warnings, which prove nothing: a slow clock or a second device can cause some in an honest game."""
    records = reading.records
    if records[-1].time > now + CLOCKS_DIFFER_BY:
        ahead = [record for record in records if record.time > now + CLOCKS_DIFFER_BY]
        forfeit = next((record for record in ahead if _act(record) in ("timeout", "forfeit")), None)
        yield (
            f"Version {ahead[0].version} has a time in the future, {moment(ahead[0].time)} UTC. "
            + (f"The {_act(forfeit)} at version {forfeit.version} rests on such a time. " if forfeit else "")
            + "The server's times are false, or this machine's clock is slow."
        )
    elif early := [
        (shown.version, shown.seen_at)
        for each in evidence
        for shown in each.shown
        if shown.seen_at and shown.version > 0
        if records[shown.version - 1].time > shown.seen_at + CLOCKS_DIFFER_BY
    ]:
        version, seen = max(early)
        yield (
            f"Version {version} had a time in the future when a player saw it at {moment(seen)} UTC. "
            "The server's times are false, or that player's clock was slow."
        )
    for each in evidence:
        for person in filter(None, seats.people):
            if person.replaced_at and set(person.keys) & set(each.keys) and person.keys[-1] not in each.keys:
                yield (
                    f"Your key was replaced at version {person.replaced_at} by one that the evidence does "
                    "not hold. Unless that was you on another device, the server has played in your name."
                )
    refusals = [refusal for each in evidence for refusal in each.refusals if refusal.seat is not None]
    versions = {refusal.version for refusal in refusals}
    tables = {t.version: t for t in reading.log().tables() if t.version in versions} if refusals else {}
    yield from filter(None, (_refused(each, tables[each.version], records) for each in refusals))


def _refused(refusal: SignedRefusal, table: Table, records: Sequence[Record]) -> str | None:
    """A refusal matters if the rules allow its command, or if its seat then ran out of time."""
    following = records[refusal.version].events if refusal.version < len(records) else ()
    late = any(isinstance(event, m.TurnTimedOut) and event.seat == refusal.seat for event in following)
    try:
        commands = [parse_command(table.rules, each) for each in msgspec.json.decode(refusal.commands)]
        what = type_name(commands[0]) if len(commands) == 1 else counted(len(commands), "command")
        judged = len(commands) == 1 and refusal.code != "stale_version"
        allowed = judged and why(table, refusal.seat, commands[0]).legal
    except (RuleBroken, msgspec.DecodeError, TypeError):
        what, allowed = "a command", False
    if not (late or allowed):
        return None
    return (
        f"The server signed that it refused {what} from player {(refusal.seat or 0) + 1} at version "
        f"{refusal.version}, at {moment(refusal.time)} UTC, with {refusal.code}."
        + " The rules allow that command there." * allowed
        + " That seat then ran out of time." * late
    )
