"""Detects evidence that does not belong with a saved log, so that mixed-up files accuse nobody."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.phrases import phrase
from domain.table.messages import GameEnded, GameRewound
from replays.log.files import Unreadable
from replays.log.reader import Reading
from replays.log.signing import keys_of
from replays.proof.evidence import Evidence
from replays.proof.receipts import Promise, forgery


class Mismatch(Unreadable):
    """The log and the evidence cannot be compared. The message says why, and what to do."""


def evidence_for(reading: Reading, files: Sequence[list[Evidence]], several: bool = False) -> list[Evidence]:
    """Picks this log's game from each file of evidence.

    A file without that game is kept whole, so that the mix-up is reported.
    """
    game = reading.header.game if reading.header else None
    own = ([each for each in file if each.game == game] or ([] if several else file) for file in files)
    return [each for file in own for each in file]


def fitted(
    reading: Reading, evidence: Sequence[Evidence], pinned: str | None
) -> tuple[list[Evidence], str | None]:
    """The evidence that can be checked against this log, and the reason if some cannot."""
    if reading.header is None or not reading.records:
        return list(evidence), None
    game, keys = reading.header.game, keys_of(reading.records[-1].seal)
    own, causes = [each for each in evidence if each.game == game], []
    if other := min((each.game for each in evidence if each.game != game), default=None):
        causes.append(
            phrase(
                "The log is of game {game}, but the evidence is for game {other_game}. Give the log and "
                "the evidence of the same game.",
                game=game,
                other_game=other,
            )
        )
    # Players can export only a finished game, so a log that ends earlier is not just an older export.
    last = reading.length if _is_over(reading) else None

    def is_later(version: int) -> bool:
        return last is not None and version > last

    def is_unknown(promise: Promise) -> bool:
        return pinned in keys and pinned is not None and promise.public_key not in keys

    def fits(promise: Promise) -> bool:
        return not (is_later(promise.version) or is_unknown(promise)) or forgery(promise) is not None

    promises: list[Promise] = [receipt for each in own for receipt in each.all_receipts if not fits(receipt)]
    promises += [refusal for each in own for refusal in each.refusals if not fits(refusal)]
    versions = [*(each.version for each in promises), *(one.version for each in own for one in each.shown)]
    if later := max(filter(is_later, versions), default=None):
        causes.append(
            phrase(
                "The log ends at version {n}, with the game over, and the evidence goes on to version "
                "{n_other}, as after a dispute. Download the log again, and check that. If it ends there "
                "too, the server has lost or dropped records.",
                n=last,
                n_other=later,
            )
        )
    elif promises:
        causes.append(
            phrase(
                "The evidence is signed by the key {key}, which the log does not name, as after a change "
                "of the server's key. Download the log again, and check that. If it does not name the key"
                " either, the evidence is not from this server.",
                key=min(each.public_key for each in promises),
            )
        )
    kept = [
        replace(
            each,
            # A key may have been replaced after the export.
            keys=[] if later else each.keys,
            receipts=list(filter(fits, each.receipts)),
            refusals=list(filter(fits, each.refusals)),
            shown=[
                one if one.receipt is None or fits(one.receipt) else replace(one, receipt=None)
                for one in each.shown
                if not is_later(one.version)
            ],
        )
        for each in own
    ]
    return kept, next(iter(causes), None)


def _is_over(reading: Reading) -> bool:
    events = (event for record in reversed(reading.records) for event in reversed(record.events))
    return isinstance(next((e for e in events if isinstance(e, GameEnded | GameRewound)), None), GameEnded)
