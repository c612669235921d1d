"""A log against its seal, a pinned key and the receipts that players kept."""

from collections.abc import Sequence

from domain.words import counted
from replays.reader import Reading
from replays.record import Header
from replays.signing import Receipt, receipt_is_genuine, seal_is_genuine
from replays.verdict import Verdict, failed, passed, skipped


def check_signatures(
    header: Header, reading: Reading, receipts: Sequence[Receipt], public_key: str | None
) -> Verdict:
    pinned = public_key and public_key.lower()
    seal = None if reading.fault else reading.records[-1].seal
    found = [_receipt_fault(header, reading, receipt, pinned) for receipt in receipts]
    faults = sorted(filter(None, found), key=lambda fault: (not fault.version, fault.version))
    # A receipt says more about what happened to the log than a broken seal does.
    if faults and faults[0].version:
        return faults[0]
    if fault := _seal_fault(header, reading, receipts, pinned) or next(iter(faults), None):
        return fault
    if not header.signed:
        return skipped("The log is not signed: no server vouches for it.")
    if seal is None:
        return skipped("The check did not come to a seal.")
    sentence = f"The seal is signed by the {'pinned ' if pinned else ''}key {seal.public_key}"
    if receipts:
        return passed(f"{sentence}, and the log agrees with {counted(len(receipts), 'receipt')} by that key.")
    return passed(
        f"{sentence}." if pinned else f"{sentence}. A receipt or a pinned key would show whose it is."
    )


def _seal_fault(
    header: Header, reading: Reading, receipts: Sequence[Receipt], pinned: str | None
) -> Verdict | None:
    last, version = reading.records[-1], len(reading.records)
    seal = last.seal
    keys = {pinned} if pinned else {receipt.public_key for receipt in receipts if receipt_is_genuine(receipt)}
    if keys and not header.signed:
        return failed(
            1, f"Version 1 says that the log is not signed, though the key {min(keys)} is to sign it."
        )
    if seal is None or reading.fault:
        return None
    if not header.signed:
        if seal.public_key is None and seal.signature is None:
            return None
        return failed(
            version, f"Version {version} has a signature, but version 1 says that the log has none."
        )
    if not seal_is_genuine(header.game, last, seal):
        causes = f"it was changed, or the log was rewritten, or cut short before version {version + 1}"
        return failed(version, f"The seal of version {version} does not match its signature: {causes}.")
    if strangers := keys - {seal.public_key}:
        wanted = f"the pinned key {pinned}" if pinned else f"the receipt's key {min(strangers)}"
        return failed(
            version,
            f"The seal of version {version} is signed by the key {seal.public_key}, not by {wanted}.",
        )
    return None


def _receipt_fault(header: Header, reading: Reading, receipt: Receipt, pinned: str | None) -> Verdict | None:
    version = receipt.version
    if version < 1 or not receipt_is_genuine(receipt):
        return failed(None, f"The receipt for version {version} is not genuine, so it proves nothing.")
    if pinned and receipt.public_key != pinned:
        return failed(None, f"The receipt for version {version} is not signed by the pinned key.")
    if receipt.game != header.game:
        return failed(1, f"Version 1 begins game {header.game}, but the receipt is for game {receipt.game}.")
    if version > reading.length:
        return failed(
            reading.length + 1,
            f"The log is cut short before version {reading.length + 1}: a receipt shows version {version}.",
        )
    if version <= len(reading.records) and reading.records[version - 1].hash != receipt.hash:
        return failed(
            version, f"The log was rewritten at or before version {version}: its receipt has another hash."
        )
    return None
