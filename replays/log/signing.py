"""Ed25519 signatures over canonical JSON, in hex: receipts, seals, moves and refusals."""

import re
from collections.abc import Sequence

from msgspec.structs import asdict, replace
from nacl.bindings import (
    crypto_core_ed25519_is_valid_point,
    crypto_sign,
    crypto_sign_open,
    crypto_sign_seed_keypair,
)
from nacl.exceptions import BadSignatureError

from domain.messages import RuleBroken, Seat, Value
from domain.shuffle import digest
from replays.log.record import Handover, Record, Seal, canonical


class Receipt(Value, frozen=True):
    """The server's signed statement that a game's log has this hash at this version."""

    game: str
    version: int
    hash: str
    public_key: str
    signature: str


class SignedRefusal(Value, frozen=True):
    """The server's signed statement that it refused a seat's commands at this time and version."""

    game: str
    version: int
    hash: str
    seat: Seat
    time: int
    commands: str
    """The list as canonical JSON. Past 2,000 bytes it is cut, and `…` and its SHA-256 hash follow."""
    code: str
    public_key: str = ""
    signature: str = ""


def _refusal_text(refusal: SignedRefusal) -> bytes:
    facts = asdict(refusal)
    del facts["public_key"], facts["signature"]
    return canonical(facts | {"purpose": "turnbook refusal"})


def move_text(game: str, seat: Seat, version: int, hashed: str, commands: Sequence[object]) -> bytes:
    """What a seat signs. `commands` are JSON data, or `msgspec.Raw` of canonical JSON."""
    facts = {"game": game, "seat": seat, "version": version, "hash": hashed, "commands": commands}
    return canonical(facts | {"purpose": "turnbook move"})


def _receipt_text(game: str, version: int, hashed: str) -> bytes:
    return canonical({"game": game, "version": version, "hash": hashed})


def _seal_text(game: str, last: Record, seal: Seal) -> bytes:
    facts = {"game": game, "version": last.version, "hash": last.hash, "seed": seal.seed, "names": seal.names}
    return canonical(facts | {"handovers": seal.handovers} if seal.handovers else facts)


def _handover_text(public_key: str, successor: str) -> bytes:
    return canonical({"purpose": "turnbook key", "public_key": public_key, "successor": successor})


class Signer:
    def __init__(self, private_key: str, handovers: Sequence[Handover] = ()) -> None:
        public, self._secret = crypto_sign_seed_keypair(bytes.fromhex(private_key))
        self.public_key = public.hex()
        self.handovers = tuple(handovers)

    def _sign(self, text: bytes) -> str:
        return crypto_sign(text, self._secret)[:64].hex()

    def receipt(self, game: str, version: int, hashed: str) -> Receipt:
        return Receipt(
            game, version, hashed, self.public_key, self._sign(_receipt_text(game, version, hashed))
        )

    def seal(self, game: str, last: Record, seed: str, names: Sequence[str | None]) -> Seal:
        seal = Seal(seed, tuple(names), self.public_key, None, self.handovers)
        return replace(seal, signature=self._sign(_seal_text(game, last, seal)))

    def hand_over(self, successor: str) -> Handover:
        return Handover(self.public_key, successor, self._sign(_handover_text(self.public_key, successor)))

    def move(self, game: str, seat: Seat, version: int, hashed: str, commands: Sequence[object]) -> str:
        return self._sign(move_text(game, seat, version, hashed, commands))

    def refusal(self, refusal: SignedRefusal) -> SignedRefusal:
        return replace(refusal, public_key=self.public_key, signature=self._sign(_refusal_text(refusal)))


def seat_signer(secret: str, label: str) -> Signer:
    """A player's key for one game. Without their secret, nobody can link their keys of two games."""
    return Signer(digest("key", secret, label))


def share_of(secret: str, label: str) -> str:
    """A player's share of one game's sealed deal."""
    return digest("own share", secret, label)


def keys_of(seal: Seal | None) -> list[str | None]:
    """The server's keys, oldest first."""
    return [*(each.public_key for each in seal.handovers), seal.public_key] if seal else []


def check_new_key(key: str) -> str:
    """Checks a key that a player gives, or "" for none.

    The table's rules cannot do this check, because old logs may hold any key and must still replay.
    """
    if re.fullmatch("[0-9a-f]{64}", key) and not crypto_core_ed25519_is_valid_point(bytes.fromhex(key)):
        raise RuleBroken("bad_key", "That is not the public key of any Ed25519 private key. Make a new pair.")
    return key


def _signed(text: bytes, public_key: str | None, signature: str | None) -> bool:
    try:
        key, mark = bytes.fromhex(public_key or ""), bytes.fromhex(signature or "")
        # Another spelling of the same bytes would be a change that nothing notices.
        if (len(key), len(mark), key.hex(), mark.hex()) != (32, 64, public_key, signature):
            return False
        crypto_sign_open(mark + text, key)
    except (BadSignatureError, ValueError):
        return False
    return True


def receipt_is_genuine(receipt: Receipt) -> bool:
    text = _receipt_text(receipt.game, receipt.version, receipt.hash)
    return _signed(text, receipt.public_key, receipt.signature)


def move_is_genuine(
    key: str, signature: str, game: str, seat: Seat, version: int, hashed: str, commands: Sequence[object]
) -> bool:
    return _signed(move_text(game, seat, version, hashed, commands), key, signature)


def handover_is_genuine(handover: Handover) -> bool:
    text = _handover_text(handover.public_key, handover.successor)
    return _signed(text, handover.public_key, handover.signature)


def refusal_is_genuine(refusal: SignedRefusal) -> bool:
    return _signed(_refusal_text(refusal), refusal.public_key, refusal.signature)


def seal_is_genuine(game: str, last: Record, seal: Seal) -> bool:
    return _signed(_seal_text(game, last, seal), seal.public_key, seal.signature)
