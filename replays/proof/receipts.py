"""Receipts with no log beside them: whether they are genuine, and whether they contradict each other."""

from collections.abc import Iterable

from domain.words import counted
from replays.log.signing import Receipt, SignedRefusal, receipt_is_genuine, refusal_is_genuine
from replays.proof.evidence import Evidence, by_game
from replays.proof.verdict import Verdict, failed, passed, skipped

Promise = Receipt | SignedRefusal
"""Both are the server's signed statement of a game's hash at a version."""


def kind_of(promise: Promise) -> str:
    return "receipt" if isinstance(promise, Receipt) else "refusal"


def forgery(promise: Promise) -> Verdict | None:
    genuine = receipt_is_genuine(promise) if isinstance(promise, Receipt) else refusal_is_genuine(promise)
    if genuine and promise.version >= 1:
        return None
    return failed(
        None, f"The {kind_of(promise)} for version {promise.version} is not genuine, so it proves nothing."
    )


def compare(evidence: Iterable[Evidence], public_key: str | None = None) -> Verdict:
    """Fails if the evidence gives one version of a game two different hashes."""
    games = by_game(evidence)
    promises: list[Promise] = [receipt for each in games for receipt in each.all_receipts]
    promises += [refusal for each in games for refusal in each.refusals]
    if fault := next(filter(None, map(forgery, promises)), None):
        return fault
    if public_key and (others := [each for each in promises if each.public_key != public_key.lower()]):
        stranger = f"The {kind_of(others[0])} for version {others[0].version}"
        return failed(None, f"{stranger} is not signed by the pinned key.")
    first: dict[tuple[str, int], Promise] = {}
    for promise in sorted(promises, key=lambda promise: promise.version):
        other = first.setdefault((promise.game, promise.version), promise)
        if other.hash != promise.hash:
            keys = " and ".join(sorted({other.public_key, promise.public_key}))
            return failed(
                promise.version,
                f"The receipts contradict each other: version {promise.version} of game {promise.game} has "
                f"two different hashes, signed by {keys}.",
            )
    hashes = {place: promise.hash for place, promise in first.items()}
    for each in games:
        for shown in each.shown:
            if hashes.setdefault((each.game, shown.version), shown.hash) != shown.hash:
                return failed(
                    shown.version,
                    f"The files contradict each other: version {shown.version} of game {each.game} was shown "
                    "with two different hashes. The server has not signed both.",
                )
    if not promises:
        return skipped("There is no receipt to compare.")
    return passed(
        f"No two of these {counted(len(promises), 'genuine receipt')} give one version different hashes. "
        "Only the log can show that different versions belong to one history."
    )
