"""Which of a player's secrets holds a seat's key and share. The page's keys/signing.js does the same."""

from collections.abc import Iterator
from typing import Any

from domain.shuffle import digest
from replays.log.signing import Signer, seat_signer, share_of
from turnbook.client.keeping import Keeper


def _sources(keeper: Keeper, game: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each secret and label that the seat may have been taken with."""
    told, sent = game["seats"][game["seat"]]["key_entropy"], keeper.evidence(game["id"]).keys
    for secret in keeper.all_secrets():
        # A server could name an old game's label, whose share it knows. A key that was sent outranks it.
        if told and (not sent or seat_signer(secret, told).public_key in sent):
            yield secret, told
        yield secret, game["id"]


def own_signer(keeper: Keeper, game: dict[str, Any]) -> Signer | None:
    key = None if game["seat"] is None else game["seats"][game["seat"]]["key"]
    signers = (seat_signer(*source) for source in (_sources(keeper, game) if key else ()))
    return next((signer for signer in signers if signer.public_key == key), None)


def own_share(keeper: Keeper, game: dict[str, Any]) -> str | None:
    commitment = game["seats"][game["seat"]]["commitment"]
    shares = (share_of(*source) for source in _sources(keeper, game))
    return next((share for share in shares if digest("share", share) == commitment), None)
