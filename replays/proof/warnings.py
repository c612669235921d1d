"""What is unusual in a sound log. A warning proves nothing, as an honest game can earn one."""

from collections.abc import Iterator, Sequence

import msgspec

from domain.messages import RuleBroken, type_name
from domain.phrases import chained, phrase, plural
from domain.table import messages as m
from domain.table.state import Table
from domain.table.vocabulary import parse_command
from replays.log.reader import Reading
from replays.log.record import Record
from replays.log.signing import SignedRefusal
from replays.proof.evidence import Evidence
from replays.proof.names import at_version, command_name
from replays.proof.seats import Seats
from replays.proof.trust import act_in, some, unseated_at
from replays.telling.story import moment
from replays.telling.why import why

CLOCKS_DIFFER_BY = 120_000
"""The milliseconds by which a time may be ahead without a flag."""
_BEYOND_THE_RULES = {"league_game": (m.Leave, m.CallOff, m.Cancel), "bad_key": (m.ReplaceKey,)}
"""By code, the commands that a server rightly refuses though the table's rules allow them."""


def warnings_on(reading: Reading, seats: Seats, evidence: Sequence[Evidence], now: int) -> Iterator[str]:
    records = reading.records
    if records[-1].time > now + CLOCKS_DIFFER_BY:
        ahead = [record for record in records if record.time > now + CLOCKS_DIFFER_BY]
        forfeit = next((record for record in ahead if act_in(record) in ("timeout", "forfeit")), None)
        told = [
            phrase(
                "Version {n} has a time in the future, {time} UTC.",
                n=ahead[0].version,
                time=moment(ahead[0].time),
            )
        ]
        if forfeit and act_in(forfeit) == "timeout":
            told.append(phrase("The timeout at version {n} rests on such a time.", n=forfeit.version))
        elif forfeit:
            told.append(phrase("The forfeit at version {n} rests on such a time.", n=forfeit.version))
        yield chained([*told, phrase("The server's times are false, or this machine's clock is slow.")])
    elif early := [
        (shown.version, shown.seen_at)
        for each in evidence
        for shown in each.shown
        if shown.seen_at and shown.version > 0
        if records[shown.version - 1].time > shown.seen_at + CLOCKS_DIFFER_BY
    ]:
        version, seen = max(early)
        yield (
            phrase(
                "Version {n} had a time in the future when a player saw it at {time} UTC. The server's "
                "times are false, or that player's clock was slow.",
                n=version,
                time=moment(seen),
            )
        )
    yield from _in_your_name(records, seats, evidence)
    refusals = [refusal for each in evidence for refusal in each.refusals if refusal.seat is not None]
    versions = {refusal.version for refusal in refusals}
    tables = {t.version: t for t in reading.log().tables() if t.version in versions} if refusals else {}
    yield from filter(None, (_refused(each, tables[each.version], records) for each in refusals))


def _in_your_name(records: Sequence[Record], seats: Seats, evidence: Sequence[Evidence]) -> Iterator[str]:
    own = {key for each in evidence for key in each.keys}
    confirmed = {(one.version, one.hash) for each in evidence for one in each.confirmed}
    for person in filter(None, (*seats.people, *seats.gone)):
        named: dict[str | None, list[str]] = {}
        for version, kind, key in person.unsigned:
            command = records[version - 1].command
            if key not in own or (version, records[version - 1].hash) in confirmed:
                continue
            if not isinstance(command, m.ReplaceKey):
                named.setdefault(records[version - 1].actor.via, []).append(
                    at_version(command_name(kind), version)
                )
            elif command.key not in own:
                yield (
                    phrase(
                        "Your key was replaced at version {n} by one that the evidence does not hold. Unless "
                        "that was you on another device, the server has played in your name.",
                        n=version,
                    )
                )
        yield from (_unsigned(some(commands), via) for via, commands in named.items())
    for version in filter(None, (unseated_at(seats, each) for each in evidence)):
        yield (
            phrase(
                "Your key was unseated at version {n}, and no seat has it since. Nothing that follows is "
                "yours, whatever the names say.",
                n=version,
            )
        )


def _unsigned(commands: str, via: str | None) -> str:
    if not via:
        return phrase(
            "No device of yours signed the {commands} in your seat. Unless you sent that some other "
            "way, the server has played in your name.",
            commands=commands,
        )
    claim = (
        phrase("The server says that the {commands} came from you by mail.", commands=commands)
        if via == "mail"
        else phrase(
            "The server says that the {commands} came from you with one of your tokens.", commands=commands
        )
    )
    return chained(
        [claim, phrase("If so, all is well: confirm that on the game's page or in turnbook play.")]
    )


def _refused(refusal: SignedRefusal, table: Table, records: Sequence[Record]) -> str | None:
    """A refusal matters if the rules allow its command, or if its seat then ran out of time."""
    following = records[refusal.version].events if refusal.version < len(records) else ()
    late = any(isinstance(event, m.TurnTimedOut) and event.seat == refusal.seat for event in following)
    try:
        commands = [parse_command(table.rules, each) for each in msgspec.json.decode(refusal.commands)]
        what = (
            command_name(type_name(commands[0]))
            if len(commands) == 1
            else plural("{n} command", "{n} commands", len(commands))
        )
        if len(commands) == 1 and isinstance(commands[0], _BEYOND_THE_RULES.get(refusal.code, ())):
            return None
        judged = len(commands) == 1 and refusal.code != "stale_version"
        allowed = judged and why(table, refusal.seat, commands[0]).legal
    except (RuleBroken, msgspec.DecodeError, TypeError):
        what, allowed = phrase("a command"), False
    if not (late or allowed):
        return None
    told = phrase(
        "The server signed that it refused {what} from player {n_player} at version {n}, at "
        "{time} UTC, with {code}.",
        what=what,
        n_player=(refusal.seat or 0) + 1,
        n=refusal.version,
        time=moment(refusal.time),
        code=refusal.code,
    )
    return chained(
        [
            told,
            *[phrase("The rules allow that command there.")] * allowed,
            *[phrase("That seat then ran out of time.")] * late,
        ]
    )
