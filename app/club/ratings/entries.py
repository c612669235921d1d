"""What is stored of each game that has ended, deflated: there is one for every game, for ever."""

import zlib

import msgspec
from msgspec.structs import replace

from app.club.ratings.summary import Summary, result_version, summary_of
from app.club.service import Service
from app.games.game import Game
from domain.messages import Value
from replays.log.record import canonical
from replays.proof.league import Outcome, outcome_of

_DEFLATED = b"\x02"
# Deflate starts from these words. Stored entries need them as they are: new words need a new first byte.
_WORDS = (
    b"bot:greedy bot:strong dartmoor renature shamazantha variety: majority: species: cave: cloud: "
    b'{"league":null,"summary":{"counted":true,"ended_at":17,"ending":"played","game":"","moves":,'
    b'"public":false,"rated":true,"ruleset":"","seats":[{"features":["'
    b'"],"milliseconds":,"moves":,"place":1,"player":"","resigned":false,"score":,"team":0,"won":true},'
    b'{"features":[],"won":false}],"started_at":17},"version":'
)


class Entry(Value, frozen=True):
    """What is counted for one game.

    A rewound game keeps an entry, so that a slow job cannot restore its result.
    """

    version: int
    summary: Summary | None
    league: Outcome | None = None
    """For a league's game, so that standings need not read its log."""


_decode = msgspec.json.Decoder(Entry).decode


def is_old(raw: bytes) -> bool:
    """Release 1.0.0 wrote plain JSON, knew no teams, and did not count a rated game's opponents."""
    return raw.startswith(b"{")


def stored_entry(raw: bytes) -> Entry:
    if not raw:
        return Entry(0, None)
    if not is_old(raw):
        return _decode(zlib.decompressobj(-zlib.MAX_WBITS, _WORDS).decompress(raw[1:]))
    entry = _decode(raw)
    if entry.summary is None:
        return entry
    won = entry.summary.ending != "voided"
    seats = [
        replace(each, team=seat, won=won and each.place == 1) for seat, each in enumerate(entry.summary.seats)
    ]
    return replace(entry, summary=replace(entry.summary, seats=tuple(seats)))


def written(entry: Entry) -> bytes:
    deflate = zlib.compressobj(9, wbits=-zlib.MAX_WBITS, zdict=_WORDS)
    return _DEFLATED + deflate.compress(canonical(entry)) + deflate.flush()


def entry_of(service: Service, game: Game) -> bytes:
    """Empty for a game that has never ended or been rewound, and for an import."""
    version = result_version(game)
    if not version or game.private.imported:
        return b""
    summary = summary_of(service, game) if game.table.result else None
    return written(Entry(version, summary, outcome_of(game.table) if game.private.league else None))
