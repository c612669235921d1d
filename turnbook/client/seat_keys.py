"""Which of a player's secrets holds a seat's key and share. The page's keys/signing.js does the same."""

from collections.abc import Iterator

from replays.log.signing import Signer, drawn_share, drawn_signer, seat_signer, share_of
from turnbook.client.keeping import Keeper
from turnbook.client.outline import Key


def _candidates(keeper: Keeper, game: str, entropy: str) -> Iterator[tuple[Signer, str]]:
    for secret in keeper.all_secrets():
        yield drawn_signer(secret, entropy), drawn_share(secret, entropy)
        # Seats that release 1.1.0 took keep their keys.
        for label in (entropy, game):
            yield seat_signer(secret, label), share_of(secret, label)


def own_signer(keeper: Keeper, game: str, key: Key) -> Signer | None:
    candidates = _candidates(keeper, game, key.entropy) if key.public else ()
    return next((signer for signer, _ in candidates if signer.public_key == key.public), None)


def own_shares(keeper: Keeper, game: str, entropy: str) -> Iterator[tuple[str, str]]:
    """Each share that a seat may have been taken with, after the public key that goes with it."""
    return ((signer.public_key, share) for signer, share in _candidates(keeper, game, entropy))
