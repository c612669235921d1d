"""Closes a game that had ended before a restore took its last records away.

An export may have published its seed meanwhile, so whoever has that export knows every hidden piece.
"""

from typing import Any

from app.games.commands.moves import apply, once
from app.games.game import Game
from app.games.idempotency import Done
from app.games.service import Core
from app.platform.errors import Refused
from app.platform.idempotency import NO_KEY, Attempt
from domain.messages import type_name
from domain.phrases import phrase
from domain.table import messages as m
from replays.log.public import digest_of
from replays.log.signing import Receipt, receipt_is_genuine


def close(
    service: Core, game_id: str, receipt: Receipt, public: dict[str, Any], attempt: Attempt = NO_KEY
) -> Done:
    """`public` is the public part that the receipt stands for. Safe to repeat."""
    _check_end(service, game_id, receipt, public)

    def act(game: Game) -> Done:
        stored = service.games.records(game, receipt.version, receipt.version)
        # If the log has that end and yet goes on, a referee reopened the game in the players' sight.
        if game.table.result or game.private.imported or (stored and stored[0].hash == receipt.hash):
            return Done(game, [])
        reason = (
            f"A receipt shows that this game had ended at version {receipt.version}, in records since lost."
        )
        return apply(service, game, m.REFEREE, [m.VoidGame(reason)], attempt=attempt)

    return once(service, game_id, attempt, act)


def _check_end(service: Core, game_id: str, receipt: Receipt, public: dict[str, Any]) -> None:
    keys = {service.signer.public_key, *(each.public_key for each in service.signer.handovers)}
    if receipt.game != game_id or receipt.public_key not in keys or not receipt_is_genuine(receipt):
        raise Refused("invalid", "bad_receipt", phrase("That is no receipt of this server's for this game."))
    if digest_of(public) != receipt.hash:
        raise Refused(
            "invalid", "bad_receipt", phrase("That is not the public part that the receipt stands for.")
        )
    if all(event["type"] != type_name(m.GameEnded) for event in public["events"]):
        raise Refused(
            "invalid", "bad_receipt", phrase("The receipt is not for the record that ended the game.")
        )
