"""What is unusual in a sound log. A warning proves nothing, as an honest game can earn one."""

from collections.abc import Iterator, Sequence

import msgspec

from domain.messages import RuleBroken, type_name
from domain.table import messages as m
from domain.table.state import Table
from domain.table.vocabulary import parse_command
from domain.words import counted
from replays.log.reader import Reading
from replays.log.record import Record
from replays.log.signing import SignedRefusal
from replays.proof.evidence import Evidence
from replays.proof.seats import Seats
from replays.proof.trust import act_in, some, unseated_at
from replays.telling.story import moment
from replays.telling.why import why

CLOCKS_DIFFER_BY = 120_000
"""The milliseconds by which a time may be ahead without a flag."""
_BEYOND_THE_RULES = {"league_game": (m.Leave, m.CallOff, m.Cancel), "bad_key": (m.ReplaceKey,)}
"""By code, the commands that a server rightly refuses though the table's rules allow them."""
_WAYS = {"mail": "by mail", "token": "with one of your tokens"}


def warnings_on(reading: Reading, seats: Seats, evidence: Sequence[Evidence], now: int) -> Iterator[str]:
    records = reading.records
    if records[-1].time > now + CLOCKS_DIFFER_BY:
        ahead = [record for record in records if record.time > now + CLOCKS_DIFFER_BY]
        forfeit = next((record for record in ahead if act_in(record) in ("timeout", "forfeit")), None)
        yield (
            f"Version {ahead[0].version} has a time in the future, {moment(ahead[0].time)} UTC. "
            + (
                f"The {act_in(forfeit)} at version {forfeit.version} rests on such a time. "
                if forfeit
                else ""
            )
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
                named.setdefault(records[version - 1].actor.via, []).append(f"{kind} at version {version}")
            elif command.key not in own:
                yield (
                    f"Your key was replaced at version {version} by one that the evidence does "
                    "not hold. Unless that was you on another device, the server has played in your name."
                )
        for via, commands in named.items():
            yield (
                f"The server says that the {some(commands)} came from you {_WAYS[via]}. "
                "If so, all is well: confirm that on the game's page or in turnbook play."
                if via
                else f"No device of yours signed the {some(commands)} in your seat. "
                "Unless you sent that some other way, the server has played in your name."
            )
    for version in filter(None, (unseated_at(seats, each) for each in evidence)):
        yield (
            f"Your key was unseated at version {version}, and no seat has it since. "
            "Nothing that follows is yours, whatever the names say."
        )


def _refused(refusal: SignedRefusal, table: Table, records: Sequence[Record]) -> str | None:
    """A refusal matters if the rules allow its command, or if its seat then ran out of time."""
    following = records[refusal.version].events if refusal.version < len(records) else ()
    late = any(isinstance(event, m.TurnTimedOut) and event.seat == refusal.seat for event in following)
    try:
        commands = [parse_command(table.rules, each) for each in msgspec.json.decode(refusal.commands)]
        what = type_name(commands[0]) if len(commands) == 1 else counted(len(commands), "command")
        if len(commands) == 1 and isinstance(commands[0], _BEYOND_THE_RULES.get(refusal.code, ())):
            return None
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
