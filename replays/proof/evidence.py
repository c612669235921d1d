"""What a player keeps of a game, to check its log against later. docs/log-format.md specifies the file."""

from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Any

import msgspec
from msgspec import Struct

from domain.phrases import phrase
from replays.log import pasted
from replays.log.files import Unreadable, read_bytes, text_of, unpacked
from replays.log.signing import Receipt, SignedRefusal
from replays.log.strict_json import all_values

_LISTS = ("keys", "receipts", "refusals", "shown", "reveals", "confirmed", "terms", "pairings")


class Shown(Struct, frozen=True, omit_defaults=True):
    """A version as the server showed it."""

    version: int
    hash: str
    events: list[dict[str, Any]] | None = None
    """Those of this record or, from the reply to a list, of the records that end with it."""
    seen_at: int | None = None
    """By the player's own clock."""
    receipt: Receipt | None = None
    public: dict[str, Any] | None = None
    """The public part of a record that ended the game."""


class Reveal(Struct, frozen=True):
    """The player's share went out at this version, when these were the seats' commitments."""

    version: int
    commitments: list[str]


class Confirmed(Struct, frozen=True):
    """An unsigned record in the player's seat, which they sent or say is theirs."""

    version: int
    hash: str


class Terms(Struct, frozen=True, omit_defaults=True):
    """What the player asked for or was shown when they sat down. A field that is absent says nothing."""

    ruleset: str | None = None
    format: int | None = None
    seats: int | None = None
    sealed_deal: bool | None = None
    signed_moves: bool | None = None
    fixed: tuple[str, ...] | None = None


class Paired(Struct, frozen=True):
    """The league of a game that has started, and by seat each player's number in that league."""

    league: str
    players: tuple[int, ...]


class Evidence(Struct, omit_defaults=True):
    game: str
    keys: list[str] = []
    """The public keys that the player gave for their seat."""
    receipts: list[Receipt] = []
    refusals: list[SignedRefusal] = []
    shown: list[Shown] = []
    reveals: list[Reveal] = []
    confirmed: list[Confirmed] = []
    terms: list[Terms] = []
    pairings: list[Paired] = []

    @property
    def all_receipts(self) -> list[Receipt]:
        return [*self.receipts, *(each.receipt for each in self.shown if each.receipt)]

    def add(self, more: "Evidence") -> None:
        for name in _LISTS:
            getattr(self, name).extend(getattr(more, name))


def from_receipts(receipts: Iterable[Receipt]) -> list[Evidence]:
    """The evidence of someone who kept only receipts."""
    return [Evidence(receipt.game, receipts=[receipt]) for receipt in receipts]


def by_game(pieces: Iterable[Evidence]) -> list[Evidence]:
    """Merges the evidence into one for each game, with each key, receipt and refusal once."""
    games: dict[str, Evidence] = {}
    for piece in pieces:
        games.setdefault(piece.game, Evidence(piece.game)).add(piece)
    for each in games.values():
        each.keys, each.receipts = list(dict.fromkeys(each.keys)), list(dict.fromkeys(each.receipts))
        each.refusals = list(dict.fromkeys(each.refusals))
    return list(games.values())


def read_evidence(source: str | PathLike[str]) -> list[Evidence]:
    """What a file holds: evidence, receipts, refusals, whole replies, or lists of these."""
    return parse_evidence(read_bytes(source))


def parse_evidence(data: bytes) -> list[Evidence]:
    try:
        found = by_game(_within(all_values(text_of(unpacked(data)))))
    except msgspec.ValidationError as fault:
        cause = phrase(
            "This is no receipt, list of receipts, reply with one or file of evidence: {detail}.",
            detail=str(fault),
        )
        raise Unreadable(cause) from None
    if not found:
        raise Unreadable(phrase("The file holds no receipt."))
    return found


def _within(value: Any) -> Iterator[Evidence]:
    match value:
        case list():
            for item in value:
                yield from _within(item)
        case {"game": str()} if any(name in value for name in _LISTS):
            yield _converted(value, Evidence)
        case {"receipts": inner} | {"receipt": inner} | {"refusal": inner} | {"refusals": inner}:
            yield from _within(inner)
        case {"code": _, "signature": _}:
            refusal = _converted(value, SignedRefusal)
            yield Evidence(refusal.game, refusals=[refusal])
        case _:
            receipt = _converted(value, Receipt)
            yield Evidence(receipt.game, receipts=[receipt])


def _converted(value: Any, kind: type[Any]) -> Any:
    if mark := next(filter(None, map(pasted.mark_in, _plain_texts(value))), None):
        raise Unreadable(
            phrase(
                "A receipt holds {mark}, which pasting may have put there: use the file itself.", mark=mark
            )
        )
    return msgspec.convert(value, kind)


def _plain_texts(value: Any) -> Iterator[str]:
    """The field names, ids, hashes and keys: the strings that hold no text typed by a person."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _plain_texts(item)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield name
            if name not in ("events", "commands", "public"):
                yield from _plain_texts(item)
