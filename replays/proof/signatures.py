"""Checks a log against its seal, its players' signatures, a pinned key and the players' evidence."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import msgspec

from domain.messages import EVERYTHING, SPECTATOR, Event, type_name
from domain.table.messages import GameCreated
from domain.table.state import Table
from domain.table.view import redact
from domain.words import counted, listed
from replays.log.reader import Reading
from replays.log.record import Header, Seal, canonical
from replays.log.signing import handover_is_genuine, keys_of, seal_is_genuine
from replays.proof.evidence import Evidence, Reveal, Shown, Terms
from replays.proof.receipts import Promise, forgery, kind_of
from replays.proof.seats import Seats
from replays.proof.verdict import Verdict, failed, passed, skipped

AFTER_A_ROTATION = "If the server's key has changed since the download, download it again."
_LONGEST_LIST = 50


def check_signatures(
    header: Header,
    reading: Reading,
    pinned: str | None,
    evidence: Sequence[Evidence] = (),
    seats: Seats | None = None,
    table: Table | None = None,
) -> Verdict:
    """Without the `table` that the log leads to, the events that were shown are left unchecked."""
    seal = None if reading.fault else reading.records[-1].seal
    seats = seats or Seats(header.game, reading)
    receipts = [receipt for each in evidence for receipt in each.receipts]
    refusals = [refusal for each in evidence for refusal in each.refusals]
    shown = [entry for each in evidence for entry in each.shown]
    promises: list[Promise] = [*receipts, *refusals, *(entry.receipt for entry in shown if entry.receipt)]
    forgeries = list(map(forgery, promises))
    genuine = [promise for promise, fault in zip(promises, forgeries, strict=True) if not fault]
    # Of several faults at one version, one that the server's own signature proves is reported first.
    found = [
        *forgeries,
        *(_broken_promise(header, reading, promise, pinned, seal) for promise in genuine),
        seats.fault,
        *(fault for each in evidence for fault in _against_evidence(header, reading, each, seats, table)),
    ]
    faults = sorted(filter(None, found), key=lambda fault: (not fault.version, fault.version))
    # These say more about what happened to the log than a broken seal does.
    if faults and faults[0].version:
        return faults[0]
    keys = {pinned} if pinned else {promise.public_key for promise in genuine}
    # Receipts from after a rotation have a key that an earlier export cannot know of.
    keys = keys.intersection(keys_of(seal)) or keys
    if fault := _seal_fault(header, reading, keys, pinned) or next(iter(faults), None):
        return fault
    if not header.signed:
        return skipped("The log is not signed: no server vouches for it.")
    if seal is None:
        return skipped("The check did not come to a seal.")
    agreed = {
        "receipt": len(receipts),
        "signed refusal": len(refusals),
        "shown version": len({entry.version for entry in shown}),
    }
    signed = sum(person.signed for person in (*seats.people, *seats.gone) if person)
    moves = f" The players' signatures on {counted(signed, 'command')} are genuine." if signed else ""
    return passed(_vouched(seal, pinned, keys, agreed) + moves)


def _vouched(seal: Seal, pinned: str | None, keys: set[str], agreed: dict[str, int]) -> str:
    sentence = (
        f"The seal is signed by the {'pinned ' if pinned == seal.public_key else ''}key {seal.public_key}"
    )
    if former := keys - {seal.public_key}:
        sentence += f", which took over from {listed(sorted(former))}"
    if things := [counted(number, noun) for noun, number in agreed.items() if number]:
        return f"{sentence}, and the log agrees with {listed(things)}."
    return f"{sentence}." if pinned else f"{sentence}. A receipt or a pinned key would show whose it is."


def _seal_fault(header: Header, reading: Reading, keys: set[str], pinned: str | None) -> Verdict | None:
    last, version = reading.records[-1], len(reading.records)
    seal = last.seal
    if keys and not header.signed:
        return failed(
            1, f"Version 1 says that the log is not signed, though the key {min(keys)} is to sign it."
        )
    if seal is None or reading.fault:
        return None
    if not header.signed:
        if seal.public_key is None and seal.signature is None and not seal.handovers:
            return None
        return failed(
            version, f"Version {version} has a signature, but version 1 says that the log has none."
        )
    if not seal_is_genuine(header.game, last, seal):
        causes = f"it was changed, or the log was rewritten, or cut short before version {version + 1}"
        return failed(version, f"The seal of version {version} does not match its signature: {causes}.")
    for handover, (former, successor) in zip(seal.handovers, pairwise(keys_of(seal)), strict=True):
        if handover.successor != successor or not handover_is_genuine(handover):
            return failed(
                version, f"The seal of version {version} has a false handover from the key {former}."
            )
    if strangers := keys.difference(keys_of(seal)):
        wanted = f"the pinned key {pinned}" if pinned else f"the receipt's key {min(strangers)}"
        return failed(
            version,
            f"The seal of version {version} is signed by the key {seal.public_key}, not by {wanted}. "
            + AFTER_A_ROTATION,
        )
    return None


def _broken_promise(
    header: Header, reading: Reading, promise: Promise, pinned: str | None, seal: Seal | None
) -> Verdict | None:
    version, kind = promise.version, kind_of(promise)
    if pinned and promise.public_key != pinned and not {pinned, promise.public_key} <= set(keys_of(seal)):
        return failed(None, f"The {kind} for version {version} is not signed by the pinned key.")
    if promise.game != header.game:
        return failed(1, f"Version 1 begins game {header.game}, but the {kind} is for game {promise.game}.")
    return _other_history(reading, version, promise.hash, f"a {kind} shows", f"its {kind} has")


def _other_history(reading: Reading, version: int, hashed: str, shows: str, has: str) -> Verdict | None:
    if version > reading.length:
        missing = reading.length + 1
        cause = f"The log is cut short before version {missing}: {shows} version {version}."
        return failed(missing, f"{cause} If it was exported during play, download it again.")
    if 1 <= version <= len(reading.records) and reading.records[version - 1].hash != hashed:
        return failed(version, f"The log was rewritten at or before version {version}: {has} another hash.")
    return None


def _against_evidence(
    header: Header, reading: Reading, evidence: Evidence, seats: Seats, table: Table | None
) -> Iterator[Verdict | None]:
    if evidence.game != header.game:
        yield failed(1, f"Version 1 begins game {header.game}, but the evidence is for game {evidence.game}.")
        return
    held = {key for person in (*seats.people, *seats.gone) if person for key in person.keys}
    lost = [key for key in evidence.keys if key not in held]
    if lost and not seats.fault and not reading.fault:
        first = min(
            [each.version for each in evidence.receipts] + [each.version for each in evidence.shown],
            default=1,
        )
        yield failed(
            min(max(first, 1), reading.length),
            f"A key was swapped: the log does not hold the key {lost[0]}, which its player sent.",
        )
    yield from _other_terms(header, reading, evidence)
    for reveal in evidence.reveals:
        if table and 1 <= reveal.version <= table.version:
            yield _other_commitments(reveal, table)
    for shown in evidence.shown:
        version = shown.version
        yield _other_history(reading, version, shown.hash, "a player was shown", "a player was shown")
        if table and shown.events and 1 <= version <= table.version and not _is_true(shown, reading, table):
            yield failed(version, f"A player was shown other events than version {version} holds.")


def terms_of(header: Header, created: GameCreated) -> Terms:
    settings = created.settings
    return Terms(
        header.ruleset,
        header.format,
        len(created.seats),
        settings.sealed_deal,
        settings.signed_moves,
        created.fixed,
    )


def _other_terms(header: Header, reading: Reading, evidence: Evidence) -> Iterator[Verdict]:
    created = next(iter(reading.records[0].events), None)
    if not isinstance(created, GameCreated):
        return
    logged = terms_of(header, created)
    for terms in evidence.terms:
        for name in Terms.__struct_fields__:
            if getattr(terms, name) not in (None, getattr(logged, name)):
                yield failed(1, f"Version 1 has other terms than a player sat down to: `{name}` differs.")


def _other_commitments(reveal: Reveal, table: Table) -> Verdict | None:
    # Sorted, as the deal may have reordered the seats.
    if sorted(chair.commitment for chair in table.chairs_at(reveal.version)) == sorted(reveal.commitments):
        return None
    return failed(
        reveal.version,
        f"Version {reveal.version} has other commitments than a player was shown before sending their share.",
    )


def _is_true(shown: Shown, reading: Reading, table: Table) -> bool:
    """Whether these are the events as someone may see them. A player's seat can change, so any will do."""
    told = shown.events or []
    for viewer in (*range(len(table.chairs)), SPECTATOR, EVERYTHING):
        seen: list[Event] = []
        for record in reversed(reading.records[max(shown.version - _LONGEST_LIST, 0) : shown.version]):
            seen[:0] = redact(table, record.events, viewer)
            if len(seen) >= len(told):
                break
        if len(seen) == len(told) and all(map(_says, told, seen)):
            return True
    return False


def _says(told: dict[str, Any], event: Event) -> bool:
    """Whether this JSON data is that event, with its defaults spelt out or left out."""
    if canonical(told) == canonical(event):
        return True
    try:
        return told.get("type") == type_name(event) and msgspec.convert(told, type(event)) == event
    except msgspec.ValidationError:
        return False
