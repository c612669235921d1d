"""Receipts with no log beside them: whether they are genuine, and whether they contradict each other."""

from collections.abc import Iterable

from domain.phrases import all_of, chained, phrase, plural
from replays.log.signing import Receipt, SignedRefusal, receipt_is_genuine, refusal_is_genuine
from replays.proof.evidence import Evidence, by_game
from replays.proof.verdict import Verdict, failed, passed, skipped

Promise = Receipt | SignedRefusal
"""Both are the server's signed statement of a game's hash at a version."""


def not_by_pinned_key(promise: Promise) -> Verdict:
    if isinstance(promise, Receipt):
        return failed(
            None, phrase("The receipt for version {n} is not signed by the pinned key.", n=promise.version)
        )
    return failed(
        None, phrase("The refusal for version {n} is not signed by the pinned key.", n=promise.version)
    )


def forgery(promise: Promise) -> Verdict | None:
    genuine = receipt_is_genuine(promise) if isinstance(promise, Receipt) else refusal_is_genuine(promise)
    if genuine and promise.version >= 1:
        return None
    if isinstance(promise, Receipt):
        return failed(
            None,
            phrase("The receipt for version {n} is not genuine, so it proves nothing.", n=promise.version),
        )
    return failed(
        None, phrase("The refusal for version {n} is not genuine, so it proves nothing.", n=promise.version)
    )


def compare(evidence: Iterable[Evidence], public_key: str | None = None) -> Verdict:
    """Fails if the evidence gives one version of a game two different hashes."""
    games = by_game(evidence)
    promises: list[Promise] = [receipt for each in games for receipt in each.all_receipts]
    promises += [refusal for each in games for refusal in each.refusals]
    if fault := next(filter(None, map(forgery, promises)), None):
        return fault
    if public_key and (others := [each for each in promises if each.public_key != public_key.lower()]):
        return not_by_pinned_key(others[0])
    first: dict[tuple[str, int], Promise] = {}
    for promise in sorted(promises, key=lambda promise: promise.version):
        other = first.setdefault((promise.game, promise.version), promise)
        if other.hash != promise.hash:
            keys = all_of(sorted({other.public_key, promise.public_key}))
            return failed(
                promise.version,
                phrase(
                    "The receipts contradict each other: version {n} of game {game} has two different hashes,"
                    " signed by {keys}.",
                    n=promise.version,
                    game=promise.game,
                    keys=keys,
                ),
            )
    hashes = {place: promise.hash for place, promise in first.items()}
    for each in games:
        for shown in each.shown:
            if hashes.setdefault((each.game, shown.version), shown.hash) != shown.hash:
                return failed(
                    shown.version,
                    phrase(
                        "The files contradict each other: version {n} of game {game} was shown with two "
                        "different hashes. The server has not signed both.",
                        n=shown.version,
                        game=each.game,
                    ),
                )
    if not promises:
        return skipped(phrase("There is no receipt to compare."))
    agreeing = plural(
        "No two of these {n} genuine receipt give one version different hashes.",
        "No two of these {n} genuine receipts give one version different hashes.",
        len(promises),
    )
    return passed(
        chained([agreeing, phrase("Only the log can show that different versions belong to one history.")])
    )
