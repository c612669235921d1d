"""Stored logs, read for export without folding them. That is several times quicker, and spares the cache."""

import io
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from app.games import projections
from app.games.game import Private
from app.games.queries.exports import sealed
from app.games.repository import no_such_game
from app.games.service import Core
from app.games.store.packed import BadPack
from app.platform.errors import Refused
from domain import registry
from domain.messages import RuleBroken
from domain.table import messages as m
from domain.table.state import Status
from replays.log.record import Record, header_of, record_decoder

_private = msgspec.json.Decoder(Private).decode
_STATUS_AFTER: dict[type, Status] = {
    m.GameStarted: "playing",
    m.GameRewound: "playing",
    m.GameEnded: "finished",
}
_MARK = b'"type":"game_'
"""Every line with one of those events holds this."""


class Stored(NamedTuple):
    id: str
    ruleset: str
    status: Status
    private: Private
    seating: tuple[int, ...]
    lines: list[bytes]
    last: Record

    def is_of(self, player: str) -> bool:
        private = self.private
        return player in (private.host, *private.players, *private.originals, *private.importers)

    def export(self, service: Core) -> bytes:
        """Callers check who may see it."""
        return sealed(service, self.id, self.private, self.seating, self.lines, self.last)


def read(service: Core, game_id: str, rulesets: tuple[str, ...] = ()) -> Stored | None:
    """The game, or None if it is of none of the `rulesets` given."""
    try:
        if not (entries := service.store.logs.read(game_id)):
            raise no_such_game(game_id)
        lines = [entry.record for entry in entries]
        header = header_of(lines[0])
        if rulesets and header.ruleset not in rulesets:
            return None
        decode = record_decoder(type(registry.find(header.ruleset, header.rules_version)))
        private = _private(next((entry.private for entry in reversed(entries) if entry.private), b""))
        events = [event for line in lines if _MARK in line for event in decode(line).events]
        last = decode(lines[-1])
    except RuleBroken as fault:
        raise Refused("conflict", "ruleset_missing", f"Its rules are not installed. {fault}") from None
    except (BadPack, msgspec.MsgspecError) as fault:
        raise Refused("damaged", "game_damaged", f"Its stored log cannot be read: {fault}") from None
    if last.version != len(lines):
        raise Refused("damaged", "game_damaged", "Its stored log has a gap.")
    status: Status = "waiting"
    seating = tuple(range(len(private.players)))
    for event in events:
        status = _STATUS_AFTER.get(type(event), status)
        seating = event.seating if isinstance(event, m.GameStarted) else seating
    return Stored(game_id, header.ruleset, status, private, seating, lines, last)


def ids_of(service: Core, player: str) -> list[str]:
    """Every game that may be the player's. Listings can have been deleted, so the feed is read too."""
    listings = service.store.listings
    names = [projections.games_of(player, status) for status in ("waiting", "playing", "finished")]
    return sorted(listings.in_feed(player) | {each.game for each in listings.each(names)})


class _Pipe(io.RawIOBase):
    """Takes what a zip writes. As it cannot seek, the zip never goes back to what was sent."""

    def __init__(self) -> None:
        self.held = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.held += data
        return len(data)

    def taken(self) -> bytes:
        data, self.held = bytes(self.held), bytearray()
        return data


def finished_as_zip(service: Core, player: str, games: list[str]) -> Iterator[bytes]:
    """Those of the games that are the player's and are over, in pieces, a game at a time."""
    pipe, faults = _Pipe(), []
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for game_id in games:
            try:
                game = read(service, game_id)
            except Refused as refusal:
                if refusal.kind != "missing":
                    faults.append(f"Game {game_id} is left out. {refusal}\n")
                continue
            if game and game.status == "finished" and game.is_of(player):
                archive.writestr(f"{game_id}.jsonl", game.export(service))
                yield pipe.taken()
        if faults:
            archive.writestr("left-out.txt", "".join(faults))
    yield pipe.taken()
