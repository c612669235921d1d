"""Checks a log against its seal, its players' signatures, a pinned key and the players' evidence."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import msgspec

from domain.messages import EVERYTHING, SPECTATOR, Event, type_name
from domain.phrases import all_of, chained, phrase, plural
from domain.table.messages import GameCreated
from domain.table.state import Table
from domain.table.view import redact
from replays.log.reader import Reading
from replays.log.record import Header, Seal, canonical
from replays.log.signing import Receipt, handover_is_genuine, keys_of, seal_is_genuine
from replays.proof.evidence import Evidence, Reveal, Shown, Terms
from replays.proof.receipts import Promise, forgery, not_by_pinned_key
from replays.proof.seats import Seats
from replays.proof.verdict import Verdict, failed, passed, skipped

AFTER_A_ROTATION = phrase("If the server's key has changed since the download, download it again.")
_LONGEST_LIST = 50
_CUT_SHORT = {
    "receipt": phrase("The log is cut short before version {n}: a receipt shows version {n_other}."),
    "refusal": phrase("The log is cut short before version {n}: a refusal shows version {n_other}."),
    "player": phrase("The log is cut short before version {n}: a player was shown version {n_other}."),
}
_REWRITTEN = {
    "receipt": phrase("The log was rewritten at or before version {n}: its receipt has another hash."),
    "refusal": phrase("The log was rewritten at or before version {n}: its refusal has another hash."),
    "player": phrase("The log was rewritten at or before version {n}: a player was shown another hash."),
}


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
        return skipped(phrase("The log is not signed: no server vouches for it."))
    if seal is None:
        return skipped(phrase("The check did not come to a seal."))
    versions = len({entry.version for entry in shown})
    counts = (
        receipts and plural("{n} receipt", "{n} receipts", len(receipts)),
        refusals and plural("{n} signed refusal", "{n} signed refusals", len(refusals)),
        versions and plural("{n} shown version", "{n} shown versions", versions),
    )
    told = [_vouched(seal, pinned, keys, [each for each in counts if isinstance(each, str)])]
    if signed := sum(person.signed for person in (*seats.people, *seats.gone) if person):
        told.append(
            plural(
                "The players' signatures on {n} command are genuine.",
                "The players' signatures on {n} commands are genuine.",
                signed,
            )
        )
    return passed(chained(told))


def _vouched(seal: Seal, pinned: str | None, keys: set[str], agreed: list[str]) -> str:
    key = seal.public_key
    if former := sorted(keys - {key}):
        signer = phrase("the key {key}, which took over from {keys}", key=key, keys=all_of(former))
    else:
        signer = (
            phrase("the pinned key {key}", key=key) if pinned == key else phrase("the key {key}", key=key)
        )
    if agreed:
        return phrase(
            "The seal is signed by {signer}, and the log agrees with {agreed}.",
            signer=signer,
            agreed=all_of(agreed),
        )
    told = phrase("The seal is signed by {signer}.", signer=signer)
    return told if pinned else chained([told, phrase("A receipt or a pinned key would show whose it is.")])


def _seal_fault(header: Header, reading: Reading, keys: set[str], pinned: str | None) -> Verdict | None:
    last, version = reading.records[-1], len(reading.records)
    seal = last.seal
    if keys and not header.signed:
        return failed(
            1,
            phrase(
                "Version 1 says that the log is not signed, though the key {key} is to sign it.",
                key=min(keys),
            ),
        )
    if seal is None or reading.fault:
        return None
    if not header.signed:
        if seal.public_key is None and seal.signature is None and not seal.handovers:
            return None
        return failed(
            version,
            phrase("Version {n} has a signature, but version 1 says that the log has none.", n=version),
        )
    if not seal_is_genuine(header.game, last, seal):
        return failed(
            version,
            phrase(
                "The seal of version {n} does not match its signature: it was changed, or the log was "
                "rewritten, or cut short before version {n_other}.",
                n=version,
                n_other=version + 1,
            ),
        )
    for handover, (former, successor) in zip(seal.handovers, pairwise(keys_of(seal)), strict=True):
        if handover.successor != successor or not handover_is_genuine(handover):
            return failed(
                version,
                phrase(
                    "The seal of version {n} has a false handover from the key {key}.", n=version, key=former
                ),
            )
    if strangers := keys.difference(keys_of(seal)):
        key = seal.public_key
        told = (
            phrase(
                "The seal of version {n} is signed by the key {key}, not by the pinned key {other_key}.",
                n=version,
                key=key,
                other_key=pinned,
            )
            if pinned
            else phrase(
                "The seal of version {n} is signed by the key {key}, not by the receipt's key {other_key}.",
                n=version,
                key=key,
                other_key=min(strangers),
            )
        )
        return failed(version, chained([told, AFTER_A_ROTATION]))
    return None


def _broken_promise(
    header: Header, reading: Reading, promise: Promise, pinned: str | None, seal: Seal | None
) -> Verdict | None:
    kind = "receipt" if isinstance(promise, Receipt) else "refusal"
    if pinned and promise.public_key != pinned and not {pinned, promise.public_key} <= set(keys_of(seal)):
        return not_by_pinned_key(promise)
    if promise.game == header.game:
        return _other_history(reading, promise.version, promise.hash, kind)
    if kind == "receipt":
        return failed(
            1,
            phrase(
                "Version 1 begins game {game}, but the receipt is for game {other_game}.",
                game=header.game,
                other_game=promise.game,
            ),
        )
    return failed(
        1,
        phrase(
            "Version 1 begins game {game}, but the refusal is for game {other_game}.",
            game=header.game,
            other_game=promise.game,
        ),
    )


def _other_history(reading: Reading, version: int, hashed: str, witness: str) -> Verdict | None:
    if version > reading.length:
        missing = reading.length + 1
        cause = _CUT_SHORT[witness].format(n=missing, n_other=version)
        return failed(missing, chained([cause, phrase("If it was exported during play, download it again.")]))
    if 1 <= version <= len(reading.records) and reading.records[version - 1].hash != hashed:
        return failed(version, _REWRITTEN[witness].format(n=version))
    return None


def _against_evidence(
    header: Header, reading: Reading, evidence: Evidence, seats: Seats, table: Table | None
) -> Iterator[Verdict | None]:
    if evidence.game != header.game:
        yield failed(
            1,
            phrase(
                "Version 1 begins game {game}, but the evidence is for game {other_game}.",
                game=header.game,
                other_game=evidence.game,
            ),
        )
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
            phrase(
                "A key was swapped: the log does not hold the key {key}, which its player sent.", key=lost[0]
            ),
        )
    yield from _other_terms(header, reading, evidence)
    for reveal in evidence.reveals:
        if table and 1 <= reveal.version <= table.version:
            yield _other_commitments(reveal, table)
    for shown in evidence.shown:
        version = shown.version
        yield _other_history(reading, version, shown.hash, "player")
        if table and shown.events and 1 <= version <= table.version and not _is_true(shown, reading, table):
            yield failed(
                version, phrase("A player was shown other events than version {n} holds.", n=version)
            )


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
                yield failed(
                    1,
                    phrase(
                        "Version 1 has other terms than a player sat down to: `{field}` differs.", field=name
                    ),
                )


def _other_commitments(reveal: Reveal, table: Table) -> Verdict | None:
    # Sorted, as the deal may have reordered the seats.
    if sorted(chair.commitment for chair in table.chairs_at(reveal.version)) == sorted(reveal.commitments):
        return None
    return failed(
        reveal.version,
        phrase(
            "Version {n} has other commitments than a player was shown before sending their share.",
            n=reveal.version,
        ),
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
