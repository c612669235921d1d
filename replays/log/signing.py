"""Ed25519 signatures over canonical JSON, in hex: receipts, seals, moves and refusals."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import asdict, replace
from nacl.bindings import (
    crypto_core_ed25519_is_valid_point,
    crypto_sign,
    crypto_sign_open,
    crypto_sign_seed_keypair,
)
from nacl.exceptions import BadSignatureError

from domain.messages import RuleBroken, Seat, Value
from domain.phrases import phrase
from domain.shuffle import digest
from replays.log.record import Handover, Record, Seal, canonical

_TERMS = ("seats", "settings", "fixed", "entropy", "key", "share_commitment", "components_hash", "parent")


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


def creation_text(game: str, ruleset: str, created: Mapping[str, Any]) -> bytes:
    """What a creator signs. `created` is the event `game_created` as JSON data, or just its terms."""
    terms = {name: created[name] for name in _TERMS if name in created}
    return canonical(terms | {"purpose": "turnbook create", "game": game, "ruleset": ruleset})


def join_text(game: str, version: int, hashed: str, join: Mapping[str, Any]) -> bytes:
    """What a joiner signs. `join` is the command as JSON data, or the request's body."""
    brought = {name: join.get(name, "") for name in ("entropy", "key", "commitment")}
    return canonical(brought | {"purpose": "turnbook join", "game": game, "version": version, "hash": hashed})


def game_id_of(key: str) -> str:
    """The id of a game or a fork that is created with this key's signature."""
    return digest("game", key)[:16]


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

    def create(self, game: str, ruleset: str, created: Mapping[str, Any]) -> str:
        return self._sign(creation_text(game, ruleset, created))

    def join(self, game: str, version: int, hashed: str, join: Mapping[str, Any]) -> str:
        return self._sign(join_text(game, version, hashed, join))

    def refusal(self, refusal: SignedRefusal) -> SignedRefusal:
        return replace(refusal, public_key=self.public_key, signature=self._sign(_refusal_text(refusal)))


def drawn_signer(secret: str, entropy: str) -> Signer:
    """A player's key for one seat. Without their secret, nobody can link their keys of two games."""
    return Signer(digest("seat key", secret, entropy))


def drawn_share(secret: str, entropy: str) -> str:
    """A player's share of one sealed deal. No label that a server picks leads to it."""
    return digest("seat share", secret, entropy)


def seat_signer(secret: str, label: str) -> Signer:
    """The key of a seat that was taken as in release 1.1.0."""
    return Signer(digest("key", secret, label))


def share_of(secret: str, label: str) -> str:
    """The share of a seat that was taken as in release 1.1.0."""
    return digest("own share", secret, label)


def keys_of(seal: Seal | None) -> list[str | None]:
    """The server's keys, oldest first."""
    return [*(each.public_key for each in seal.handovers), seal.public_key] if seal else []


def check_new_key(key: str) -> str:
    """Checks a key that a player gives, or "" for none.

    The table's rules cannot do this check, because old logs may hold any key and must still replay.
    """
    if re.fullmatch("[0-9a-f]{64}", key) and not crypto_core_ed25519_is_valid_point(bytes.fromhex(key)):
        raise RuleBroken(
            "bad_key", phrase("That is not the public key of any Ed25519 private key. Make a new pair.")
        )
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


def creation_is_genuine(signature: str, game: str, ruleset: str, created: Mapping[str, Any]) -> bool:
    return _signed(creation_text(game, ruleset, created), created.get("key"), signature)


def join_is_genuine(signature: str, game: str, version: int, hashed: str, join: Mapping[str, Any]) -> bool:
    return _signed(join_text(game, version, hashed, join), join.get("key"), signature)


def handover_is_genuine(handover: Handover) -> bool:
    text = _handover_text(handover.public_key, handover.successor)
    return _signed(text, handover.public_key, handover.signature)


def refusal_is_genuine(refusal: SignedRefusal) -> bool:
    return _signed(_refusal_text(refusal), refusal.public_key, refusal.signature)


def seal_is_genuine(game: str, last: Record, seal: Seal) -> bool:
    return _signed(_seal_text(game, last, seal), seal.public_key, seal.signature)
