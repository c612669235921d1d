"""Whether a log is sound: its hash chain, its deal, its rules and its signatures, each on its own."""

import time
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from domain import registry
from domain.messages import RuleBroken
from domain.phrases import chained, phrase, plural
from domain.ruleset import AnyRuleset
from domain.table.messages import GameCreated
from domain.table.seating import commitment
from domain.table.state import Table
from replays.log import pasted
from replays.log.files import Unreadable
from replays.log.public import hash_of, without_hash
from replays.log.reader import Reading, read_records
from replays.log.record import NO_HASH, Header, Record, canonical, salt_of, with_seal
from replays.log.signing import seal_is_genuine
from replays.proof.evidence import Evidence, by_game
from replays.proof.mismatch import Mismatch, fitted
from replays.proof.redecide import Redecided, redecide
from replays.proof.seats import Seats
from replays.proof.signatures import check_signatures
from replays.proof.trust import trust_in
from replays.proof.verdict import Verdict, Verification, failed, passed, skipped
from replays.proof.warnings import warnings_on


def verify(
    data: bytes,
    *,
    public_key: str | None = None,
    evidence: Iterable[Evidence] = (),
    now: int | None = None,
    fresh: bool = False,
) -> Verification:
    """Judges a file's bytes, or raises `Unreadable`. Times after `now`, in milliseconds, are flagged.

    A saved log may not belong with the evidence, which raises `Mismatch`. A `fresh` one was fetched after the
    evidence was read, and so must answer for all of it.
    """
    reading = read_records(data)
    return judge(reading, public_key=public_key, evidence=evidence, now=now, fresh=fresh)


def judge(
    reading: Reading,
    *,
    public_key: str | None = None,
    evidence: Iterable[Evidence] = (),
    now: int | None = None,
    fresh: bool = False,
) -> Verification:
    return judge_with_table(reading, public_key, evidence, now, fresh)[0]


def judge_with_table(
    reading: Reading, public_key: str | None, evidence: Iterable[Evidence], now: int | None, fresh: bool
) -> tuple[Verification, Table | None]:
    """A sound log's last table comes too, which saves folding it again."""
    now = int(time.time() * 1000) if now is None else now
    pinned = public_key and public_key.lower()
    kept = list(evidence)
    kept, cause = (kept, None) if fresh else fitted(reading, kept, pinned)
    found, table = _judge(reading, pinned, kept, now)
    if cause and found.sound:
        raise Mismatch(cause)
    if not found.sound:
        _blame_pasting(reading, found)
    return found, table


def _blame_pasting(reading: Reading, found: Verification) -> None:
    """A forum or an editor may have changed a string. That is never mended, and accuses nobody."""
    version, text = found.first_bad_version or 0, None
    record = reading.records[version - 1] if 0 < version <= len(reading.records) else None
    # Pasting breaks a hash or the seal. A fault under ones that hold is the log's own.
    if found.chain.version == version and (
        record is None or _is_changed(reading, record, reading.lines[version - 1])
    ):
        text = with_seal(reading.lines[version - 1], None).decode() if record else reading.fault
    elif record and record.seal and record.seal.signature:
        text = (
            None
            if seal_is_genuine(found.game or "", record, record.seal)
            else canonical(record.seal).decode()
        )
    if text and (mark := pasted.mark_in(text)):
        raise Unreadable(
            phrase(
                "Version {n} is not as it was written, and has {mark} inside a string, which pasting may "
                "have put there. Check the file itself.",
                n=version,
                mark=mark,
            )
        )


def _is_changed(reading: Reading, record: Record, line: bytes) -> bool:
    bare = without_hash(with_seal(line, None) if record.seal else line, record.hash)
    return record.hash != hash_of(bare, reading.header.format if reading.header else 1)


def _judge(
    reading: Reading,
    public_key: str | None,
    evidence: Sequence[Evidence],
    now: int,
) -> tuple[Verification, Table | None]:
    header = reading.header
    if header is None or not reading.records:
        chain, rest = (
            failed(1, reading.fault or ""),
            skipped(phrase("Nothing can be checked without version 1.")),
        )
        return Verification(False, 1, None, None, reading.length, chain, rest, rest, rest), None
    rules = _rules(header)
    in_order = _in_order(reading.records)
    seed, seed_fault = _seed(reading, in_order)
    again = redecide(rules, in_order, seed)
    seats = Seats(header.game, replace(reading, records=in_order))
    verdicts = (
        _broken_link(reading) or _end_of_chain(reading, again.table),
        again.deal_fault or seed_fault or _fair_deal(again, seed),
        again.rules_fault or _kept_rules(again.table, reading),
        check_signatures(header, reading, public_key, by_game(evidence), seats, again.table),
    )
    failures = [verdict.version for verdict in verdicts if verdict.status == "failed"]
    first_bad = min(filter(None, failures), default=None)
    found = Verification(not failures, first_bad, header.game, header.ruleset, reading.length, *verdicts)
    if failures:
        return found, None
    warnings = tuple(dict.fromkeys(warnings_on(reading, seats, evidence, now)))
    return replace(
        found, trust=trust_in(reading, again.table, seats, evidence), warnings=warnings
    ), again.table


def _rules(header: Header) -> AnyRuleset:
    try:
        return registry.find(header.ruleset, header.rules_version)
    except RuleBroken as fault:
        raise Unreadable(fault.sentence) from None


def _in_order(records: list[Record]) -> list[Record]:
    for place, record in enumerate(records):
        if record.version != place + 1:
            return records[:place]
    return records


def _broken_link(reading: Reading) -> Verdict | None:
    records, previous, sealed = reading.records, NO_HASH, False
    for version, (record, line) in enumerate(zip(records, reading.lines, strict=True), 1):
        if record.version != version:
            return failed(
                version,
                phrase(
                    "Version {n} is not in its place: the record there is version {n_other}.",
                    n=version,
                    n_other=record.version,
                ),
            )
        if _is_changed(reading, record, line):
            return failed(
                version, phrase("Version {n} was changed: its hash does not match its content.", n=version)
            )
        if record.prev != previous:
            return _replaced(records, version)
        if sealed:
            return failed(
                version - 1,
                phrase(
                    "Version {n} has a seal, but version {n_other} follows it.",
                    n=version - 1,
                    n_other=version,
                ),
            )
        if record.header and version > 1:
            return failed(
                version, phrase("Version {n} has a header, which only version 1 may have.", n=version)
            )
        previous, sealed = record.hash, record.seal is not None
    return failed(len(records) + 1, reading.fault) if reading.fault else None


def _replaced(records: list[Record], version: int) -> Verdict:
    """Decides which of two intact records that do not link was replaced.

    If the next record builds on the later one, it was the earlier one.
    """
    if 1 < version < len(records) and records[version].prev == records[version - 1].hash:
        return failed(
            version - 1,
            phrase(
                "Version {n} was replaced: version {n_other} builds on another.",
                n=version - 1,
                n_other=version,
            ),
        )
    return failed(
        version,
        phrase(
            "Version {n} does not build on the hash of version {n_other}.", n=version, n_other=version - 1
        ),
    )


def _end_of_chain(reading: Reading, table: Table) -> Verdict:
    last = reading.length
    offline = reading.header and not reading.header.signed and all(c.kind == "bot" for c in table.chairs)
    # No signature vouches for where such a log ends, but bots alone always play to the end.
    if offline and table.version == last and not table.result:
        return failed(
            last + 1,
            phrase("Version {n} is missing: the log stops before the bots' game is over.", n=last + 1),
        )
    if reading.records[-1].seal:
        return passed(
            plural(
                "Each of the {n} record matches its hash and builds on the one before.",
                "Each of the {n} records matches its hash and builds on the one before.",
                last,
            )
        )
    if table.result and not table.dispute:
        return failed(
            last,
            phrase(
                "Version {n} has lost its seal, or the log is cut short before version {n_other}.",
                n=last,
                n_other=last + 1,
            ),
        )
    return failed(
        last + 1,
        phrase(
            "Version {n} is missing: the log stops at version {n_other} with no seal.",
            n=last + 1,
            n_other=last,
        ),
    )


def _seed(reading: Reading, records: Sequence[Record]) -> tuple[str | None, Verdict | None]:
    """The seal's seed if it is the game's own, and what is wrong with it."""
    last = reading.records[-1]
    created = records[0].events[0] if records and records[0].events else None
    if last.seal is None or not isinstance(created, GameCreated):
        return None, None
    seed = last.seal.seed
    if commitment(seed) != created.commitment:
        if salt_of(seed, 1) == records[0].salt:
            return None, failed(
                1, phrase("Version 1 commits to another seed than the one that the game used.")
            )
        place = len(reading.records)
        return None, failed(
            place, phrase("The seal of version {n} has a seed that version 1 did not commit to.", n=place)
        )
    for record in records:
        if record.salt != salt_of(seed, record.version):
            return seed, failed(
                record.version,
                phrase("Version {n} has a salt that the seed does not give.", n=record.version),
            )
    return seed, None


def _fair_deal(again: Redecided, seed: str | None) -> Verdict:
    table = again.table
    if seed is None:
        return skipped(phrase("Without the seed in the log's seal, the deal cannot be done again."))
    if not table.started:
        return skipped(phrase("The seed matches its commitment, but the check did not come to a deal."))
    if table.parent:
        return passed(
            phrase(
                "The deal is the one that this fork says it took from game {game}.", game=table.parent.game
            )
        )
    if chosen := [name for name in table.fixed if name in ("seed", "deal")]:
        return passed(
            phrase("The game's creator fixed the seed, as every player could see. The deal matches it.")
            if chosen[-1] == "seed"
            else phrase("The game's creator fixed the deal, as every player could see. The deal matches it.")
        )
    return passed(
        phrase("The seed matches the commitment in version 1, and dealing again gives the same order.")
    )


def _kept_rules(table: Table, reading: Reading) -> Verdict:
    if table.version < reading.length:
        return skipped(
            phrase(
                "The rules cannot be checked from version {n} on, where the chain breaks.",
                n=table.version + 1,
            )
        )
    version, title = table.rules.rules_version, table.rules.title
    sentence = phrase(
        "Every command, decided again by version {n} of the rules of {title}, gives its recorded events.",
        n=version,
        title=title,
    )
    return passed(sentence if table.result else chained([sentence, phrase("The game is not over.")]))
