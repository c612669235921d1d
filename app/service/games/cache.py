"""Loads games from their logs and appends to them. Folded games are cached, and never trusted."""

import re
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock

import msgspec

from app.service.errors import Refused
from app.service.games.effects import effects
from app.service.games.game import Game, Private
from app.store.games.streams import Entry, Logs
from replays.chain import Chain, empty_chain
from replays.log import Log
from replays.record import NO_HASH, Record, canonical, header_of, record_decoder

GAME_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_CACHED_RECORDS = 40_000
_CACHED_GAME_WEIGHT = 20
_private = msgspec.json.Decoder(Private).decode


def no_such_game(game_id: str) -> Refused:
    return Refused("missing", "no_such_game", f"There is no game {game_id[:80]!r} that you can see.")


@contextmanager
def _reading(game_id: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        detail = f"The stored log of game {game_id} cannot be read. Its operator can run `turnbook doctor`."
        raise Refused("damaged", "game_damaged", detail) from error


def _records(chain: Chain, entries: Sequence[Entry]) -> list[Record]:
    decode = record_decoder(type(chain.table.rules))
    return [decode(entry.record) for entry in entries]


def _weight(game: Game) -> int:
    # A game's own components, such as a card file, weigh as much as many records.
    return game.table.version + _CACHED_GAME_WEIGHT * (50 if game.table.setup.components else 1)


class Games:
    def __init__(self, logs: Logs) -> None:
        self._logs = logs
        self._cache: OrderedDict[str, Game] = OrderedDict()
        self._weight = 0
        self._lock = Lock()

    def last_seen(self, game_id: str) -> Game | None:
        """The game as this process last saw it. An append finds out if it has moved on."""
        return self._cache.get(game_id)

    def load(self, game_id: str) -> Game:
        known = self._cache.get(game_id)
        if known:
            entries = self._logs.read(game_id, known.table.version)
            # After a failover or a restore, the log may not hold the cached record any more.
            if entries and known.chain.hash.encode() in entries[0].record:
                if len(entries) == 1:
                    return known
                with _reading(game_id):
                    return self._keep(self._fold(known.chain, known.private, entries[1:]))
        return self._keep(self.load_cold(game_id))

    def load_cold(self, game_id: str) -> Game:
        """Folds the whole log, and leaves the cache alone."""
        entries = self._logs.read(game_id) if GAME_ID.fullmatch(game_id) else []
        if not entries:
            raise no_such_game(game_id)
        with _reading(game_id):
            private = _private(entries[0].private)
            return self._fold(empty_chain(header_of(entries[0].record), private.seed), private, entries)

    def _fold(self, chain: Chain, private: Private, entries: Sequence[Entry]) -> Game:
        newest = next((entry.private for entry in reversed(entries) if entry.private), None)
        records = _records(chain, entries)
        return Game(chain.fold(records), _private(newest) if newest else private, records[-1])

    def records(self, game: Game, first: int = 1, last: int | None = None) -> list[Record]:
        """Up to `last`, or else up to the version that the game was loaded at."""
        last = game.table.version if last is None else min(last, game.table.version)
        if game.newest and first == last == game.newest.version:
            return [game.newest]
        entries = self._logs.read(game.id, first, last) if first <= last else []
        with _reading(game.id):
            return _records(game.chain, entries)

    def lines(self, game: Game) -> list[bytes]:
        """The records just as they are stored, which is how they were hashed."""
        return [entry.record for entry in self._logs.read(game.id, 1, game.table.version)]

    def log(self, game: Game) -> Log:
        """Without a seal."""
        return Log(game.chain.header, self.records(game), None)

    def at(self, game: Game, version: int | None) -> Game:
        """The game as it stood at a version."""
        if version is None or version == game.table.version:
            return game
        if not 1 <= version < game.table.version:
            detail = f"This game has versions 1 to {game.table.version}, not {version}."
            raise Refused("invalid", "no_such_version", detail, version=game.table.version)
        entries = self._logs.read(game.id, 1, version)
        with _reading(game.id):
            return self._fold(empty_chain(game.chain.header, game.private.seed), game.private, entries)

    def append(
        self,
        before: Game | None,
        after: Game,
        records: Sequence[Record],
        key: str = "",
        answer: bytes = b"",
        bot_goes_on: bool = False,
        lines: Sequence[bytes] = (),
    ) -> bytes | None:
        """Stores the records that lead from one game to the other. See `Logs.append`.

        Records that were read from a file come with their `lines`, which are stored as they are.
        """
        entries = [Entry(line) for line in lines or map(canonical, records)]
        if before is None or before.private is not after.private:
            entries[0] = Entry(entries[0].record, canonical(after.private))
        expected = (before.table.version, before.chain.hash) if before else (0, NO_HASH)
        follows = effects(before, after, records, bot_goes_on)
        earlier = self._logs.append(after.id, expected, entries, follows, key, answer)
        if earlier is None:
            self._keep(after)
        return earlier

    def _keep(self, game: Game) -> Game:
        with self._lock:
            if old := self._cache.pop(game.id, None):
                self._weight -= _weight(old)
            self._cache[game.id] = game
            self._weight += _weight(game)
            while self._weight > _CACHED_RECORDS:
                self._weight -= _weight(self._cache.popitem(last=False)[1])
        return game
