"""Whom you must still trust after a log has passed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from domain.phrases import all_of, chained, phrase, phrase_in
from domain.table import messages as m
from domain.table.state import Table
from replays.log.reader import Reading
from replays.log.record import Record, canonical
from replays.proof.evidence import Evidence
from replays.proof.names import ACTS, BOTS, at_version, command_name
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
    names, own = _names(reading, table), {key for each in evidence for key in each.keys}
    people = [(name, person) for name, person in zip(names, seats.people, strict=True) if person]
    gone = [(phrase("Someone who left before the start"), person) for person in seats.gone if person.unsigned]
    moves = chained(_moves(name, person, own) for name, person in (*people, *gone)) or phrase(
        "No person played."
    )
    signed = not any(person.unsigned or person.substituted_at for _, person in (*people, *gone))
    signed = signed and not any(unseated_at(seats, each) for each in evidence)
    deal, sealed = _deal(reading, table, names, people, _reseated(reading, evidence))
    dealing = [deal, *_withheld(reading, names, seats, evidence)]
    if "components" in table.fixed:
        dealing.append(phrase("The game's creator brought components of their own."))
    result = _result(table, names)
    if acts := [act for record in reading.records[table.started :] if (act := _deciding(record))]:
        result = chained([result, phrase("It rests on the server's {acts}.", acts=some(acts))])
    return Trust(result, moves, chained(dealing), _servers_word(reading), signed, sealed, not acts)


def unseated_at(seats: Seats, evidence: Evidence) -> int | None:
    """The version at which this player was sent away, unless they sat down again."""
    own = set(evidence.keys)
    if any(own.intersection(person.keys) for person in seats.people if person):
        return None
    return next((each.unseated_at for each in reversed(seats.gone) if own.intersection(each.keys)), None)


def _result(table: Table, names: list[str]) -> str:
    if (result := table.result) is None:
        return phrase("The game is not over.")
    if result.ending in ("cancelled", "voided"):
        return (
            phrase("The game was called off.")
            if result.ending == "cancelled"
            else phrase("The game is void.")
        )
    scores = chained(
        (
            phrase_in("verdict", "{name}: {n}", name=name, n=score)
            for name, score in zip(names, result.scores, strict=False)
        ),
        ", ",
    )
    if not result.winners:
        return phrase("Nobody won ({scores}).", scores=scores)
    winners = all_of(names[seat] for seat in result.winners)
    return phrase("{winners} won ({scores}).", winners=winners, scores=scores)


def _deciding(record: Record) -> str | None:
    kinds = {type(event) for event in record.events}
    # A player can call in a bot only once the server's clock says that the turn is overdue.
    if record.actor.role in ("player", "bot") and not isinstance(record.command, m.ReplaceWithBot):
        return None
    return next(
        (at_version(ACTS[act], record.version) for kind, act in _DECIDING.items() if kind in kinds), None
    )


def _names(reading: Reading, table: Table) -> list[str]:
    seal = reading.records[-1].seal
    # Quoted and escaped, so that no name can pass for a part of the verdict.
    quoted = [name and canonical(name).decode() for name in (seal.names if seal else ())]
    bots = [BOTS.get(chair.bot or "") if chair.kind == "bot" else None for chair in table.chairs]
    given = [name or bot for bot, name in zip(bots, chain(quoted, repeat(None)), strict=False)]
    return [
        phrase("Player {n}", n=place)
        if not name
        else phrase("{name} (player {n})", name=name, n=place)
        if given.count(name) > 1
        else name
        for place, name in enumerate(given, 1)
    ]


def some(items: Sequence[str], most: int = _MOST_NAMED) -> str:
    """Names only the last few commands, since a resignation or a forfeit comes last."""
    more = len(items) - most
    return all_of([*items[-most:], *([phrase_in("verdict", "{n} earlier", n=more)] if more > 0 else [])])


def _moves(name: str, person: Person, own: set[str]) -> str:
    (last, key), unsigned = person.last_signed, len(person.unsigned)
    whose = (
        phrase("the key that begins {key}, which the evidence holds", key=key[:16])
        if key in own
        else phrase("the key that begins {key}", key=key[:16])
    )
    if person.signed and unsigned:
        first = phrase(
            "{name} signed {n_signed} of {n_all} commands, the last at version {n}, with {whose}.",
            name=name,
            n_signed=person.signed,
            n_all=person.signed + unsigned,
            n=last,
            whose=whose,
        )
    elif person.signed:
        first = phrase(
            "{name} signed every command, the last at version {n}, with {whose}.",
            name=name,
            n=last,
            whose=whose,
        )
    else:
        first = (
            phrase("{name} signed nothing.", name=name)
            if unsigned
            else phrase("{name} sent no command.", name=name)
        )
    told = [first]
    if unsigned:
        named = [at_version(command_name(kind), version) for version, kind, _ in person.unsigned]
        commands = some(named, _MOST_NAMED if person.signed else 1)
        told.append(phrase("Only the server vouches for the unsigned {commands}.", commands=commands))
    if person.replaced_at:
        told.append(
            phrase(
                "The key was replaced at version {n}: from then on only the server vouches for it.",
                n=person.replaced_at,
            )
        )
    if person.substituted_at:
        told.append(
            phrase(
                "A substitute took this seat at version {n}: only the server vouches for who.",
                n=person.substituted_at,
            )
        )
    return chained(told)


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


def _withheld(
    reading: Reading, names: list[str], seats: Seats, evidence: Sequence[Evidence]
) -> Iterator[str]:
    events = (event for record in reading.records for event in record.events)
    if not (late := [chair for e in events if isinstance(e, m.SharesWithheld) for chair in e.chairs]):
        return
    yield phrase(
        "The server says that {names} revealed no share.", names=all_of(names[chair] for chair in late)
    )
    for chair in late:
        person = seats.people[chair]
        own = [each for each in evidence if person and set(each.keys) & set(person.keys)]
        if sent := [reveal.version for each in own for reveal in each.reveals]:
            yield phrase(
                "The evidence shows that {name} sent one at version {n}.", name=names[chair], n=max(sent)
            )


def _deal(
    reading: Reading, table: Table, names: list[str], people: list[tuple[str, Person]], reseated: int | None
) -> tuple[str, bool]:
    if not table.started:
        return phrase("Nothing was dealt."), False
    if table.parent:
        return phrase(
            "This fork took its deal from game {game}, whose log gives it away.", game=table.parent.game
        ), False
    if chosen := [name for name in table.fixed if name in ("seed", "deal")]:
        return phrase("The game's creator chose the seed, and so could have stacked it.") if chosen[
            -1
        ] == "seed" else phrase("The game's creator chose the deal, and so could have stacked it."), False
    sharers = [(name, person.share_signed) for name, person in people if person.share_signed is not None]
    if not sharers:
        if reading.header and not reading.header.signed:
            return phrase("The deal was not sealed, so whoever made this log could have stacked it."), False
        return (
            phrase("The deal was not sealed, so the operator could have stacked it, alone or with a player."),
            False,
        )
    if reseated:
        return phrase(
            "The seal on the deal was broken: someone sat down at version {n}, after a share had been"
            " sent. The operator could have stacked it.",
            n=reseated,
        ), False
    if honest := [name for name, signed in sharers if signed]:
        told = phrase(
            "The deal was sealed: only the operator together with {names} could have stacked it.",
            names=all_of(honest),
        )
    else:
        told = phrase("The deal was sealed, but no share is signed, so the operator could have stacked it.")
    without = [name for name, person in people if person.share_signed is None]
    return (
        (chained([told, phrase("{names} brought no share.", names=all_of(without))]), False)
        if without
        else (told, True)
    )


def _servers_word(reading: Reading) -> str:
    if reading.header and not reading.header.signed:
        return phrase("Nobody vouches for this log: anyone could have written it.")
    acts = defaultdict[str, list[str]](list)
    for record in reading.records:
        if record.actor.role != "player" and (act := act_in(record)):
            acts[act].append(str(record.version))
    things = [
        phrase("the times"),
        phrase("the names"),
        *[phrase("the bots' moves")] * any(record.actor.role == "bot" for record in reading.records),
        *(
            phrase("the {act} at version {versions}", act=ACTS[act], versions=some(versions))
            for act, versions in acts.items()
        ),
    ]
    return phrase(
        "Only the server vouches for {things}, that it held back no command, and that nobody "
        "peeked at hidden pieces.",
        things=all_of(things),
    )


def act_in(record: Record) -> str | None:
    if record.actor.role == "referee":
        return "ruling"
    if record.actor.role == "bot":
        return None
    kinds = {type(event) for event in record.events}
    named = [act for kind, act in _SERVERS_ACTS.items() if kind in kinds]
    return named[-1] if named else "ending" if m.GameEnded in kinds else None
