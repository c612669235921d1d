"""The repository: folds games from their logs, and appends records. The store checks a cached game."""

import re
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from app.games import projections
from app.games.game import Game, Private
from app.games.policies import Policies
from app.games.store.packed import BadPack, Entry, origin_of
from app.games.store.parts import GameStore
from app.games.store.streams import Conflict, Effects, End
from app.platform.clock import Clock
from app.platform.errors import Refused
from app.platform.idempotency import NO_KEY, Answer, Attempt
from app.platform.store.outbox import Task
from domain.messages import RuleBroken
from domain.phrases import phrase
from replays.log.chain import Chain, empty_chain
from replays.log.log import Log
from replays.log.record import NO_HASH, Header, Record, canonical, header_of, record_decoder

GAME_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
PACK_AFTER_MS = 3_600_000
_CACHED_RECORDS = 40_000
_CACHED_GAME_WEIGHT = 20
_SNAPSHOT_EVERY = 50
_private = msgspec.json.Decoder(Private).decode


def no_such_game(game_id: str) -> Refused:
    return Refused(
        "missing", "no_such_game", phrase("There is no game {id} that you can see.", id=repr(game_id[:80]))
    )


@contextmanager
def _reading(game_id: str, faults: type[Exception] = Exception) -> Iterator[None]:
    try:
        yield
    except Refused:
        raise
    except faults as error:
        detail = phrase(
            "The stored log of game {game} cannot be read. Its operator can run `turnbook doctor`.",
            game=game_id,
        )
        raise Refused("damaged", "game_damaged", detail) from error


def _empty_chain(header: Header, seed: str) -> Chain:
    try:
        return empty_chain(header, seed)
    except RuleBroken:
        detail = phrase(
            "This game is played with {ruleset} version {n}, which is not installed on this server.",
            ruleset=header.ruleset,
            n=header.rules_version,
        )
        raise Refused("conflict", "ruleset_missing", detail) from None


def _records(chain: Chain, entries: Sequence[Entry]) -> list[Record]:
    decode = record_decoder(type(chain.table.rules))
    return [decode(entry.record) for entry in entries]


def _weight(game: Game) -> int:
    # A game's own components, such as a card file, weigh as much as many records.
    return game.table.version + _CACHED_GAME_WEIGHT * (50 if game.table.setup.components else 1)


def _can_be_removed(game: Game) -> bool:
    """Imports and forks can be deleted, and their id can then return as another player's import."""
    return bool(game.private.imported or game.table.parent)


def _snapshot(then: Game, now: Game) -> Game:
    """A past version that shares its history and its components with the game, and so takes little memory."""
    table = now.table
    shared = replace(
        then.table, history=table.step_at(then.table.version), rules=table.rules, setup=table.setup
    )
    return Game(replace(then.chain, table=shared), then.private)


class _Cached(NamedTuple):
    game: Game
    origin: str
    standing: projections.Standing | None = None
    """Known if this process wrote the last record."""

    @property
    def end(self) -> End:
        return End(self.game.table.version, self.game.chain.hash, self.origin)


class GameRepository:
    def __init__(self, store: GameStore, clock: Clock, policies: Policies) -> None:
        self._store, self._logs, self._clock = store, store.logs, clock
        self._policies = policies
        self._cache: OrderedDict[str, _Cached] = OrderedDict()
        self._snapshots: dict[str, dict[int, Game]] = {}
        """Of the cached games whose past was asked for, by version."""
        self._weight = 0
        self._lock = Lock()

    def last_seen(self, game_id: str) -> Game | None:
        """The game as this process last saw it. An append finds out if it has moved on."""
        cached = self._cache.get(game_id)
        return cached.game if cached and not _can_be_removed(cached.game) else None

    def load(self, game_id: str) -> Game:
        if (cached := self._cache.get(game_id)) and (game := self._caught_up(cached)):
            return game
        self._snapshots.pop(game_id, None)
        return self._keep(*self._read_whole(game_id))

    def _caught_up(self, cached: _Cached) -> Game | None:
        """The cached game with any later records, or None if the store holds another log."""
        known, origin = cached.game, cached.origin
        if known.table.result or _can_be_removed(known):
            # Asked without reading a record, which would mean unpacking them all.
            if self._logs.ends_at(known.id, cached.end):
                return known
            if _can_be_removed(known) and origin not in map(origin_of, self._read(known.id, 1, 1)):
                return None
        entries = self._read(known.id, known.table.version)
        # After a failover or a restore, the log may not hold the cached record any more.
        if not entries or known.chain.hash.encode() not in entries[0].record:
            return None
        if len(entries) == 1:
            return known
        with _reading(known.id):
            return self._keep(self._fold(known.chain, known.private, entries[1:]), origin)

    def load_cold(self, game_id: str) -> Game:
        """Folds the whole log, and leaves the cache alone."""
        return self._read_whole(game_id).game

    def _read_whole(self, game_id: str) -> _Cached:
        entries = self._read(game_id) if GAME_ID.fullmatch(game_id) else []
        if not entries:
            raise no_such_game(game_id)
        with _reading(game_id):
            private = _private(entries[0].private)
            chain = _empty_chain(header_of(entries[0].record), private.seed)
            return _Cached(self._fold(chain, private, entries), origin_of(entries[0]))

    def _read(self, game_id: str, first: int = 1, last: int | None = None) -> list[Entry]:
        with _reading(game_id, BadPack):
            return self._logs.read(game_id, first, last)

    def _fold(self, chain: Chain, private: Private, entries: Sequence[Entry]) -> Game:
        newest = next((entry.private for entry in reversed(entries) if entry.private), None)
        records = _records(chain, entries)
        private = _private(newest) if newest else private
        return Game(chain.fold(records), private, records[-1], newest_line=entries[-1].record)

    def records(self, game: Game, first: int = 1, last: int | None = None) -> list[Record]:
        """Up to `last`, or else up to the version that the game was loaded at."""
        return [record for record, _ in self.records_and_lines(game, first, last)]

    def records_and_lines(self, game: Game, first: int, last: int | None) -> list[tuple[Record, bytes]]:
        last = game.table.version if last is None else min(last, game.table.version)
        if game.newest and game.newest_line and first == last == game.newest.version:
            return [(game.newest, game.newest_line)]
        entries = self._read(game.id, first, last) if first <= last else []
        with _reading(game.id):
            return list(zip(_records(game.chain, entries), (entry.record for entry in entries), strict=True))

    def lines(self, game: Game) -> list[bytes]:
        """The records just as they are stored, which is how they were hashed."""
        return [entry.record for entry in self._read(game.id, 1, game.table.version)]

    def log(self, game: Game) -> Log:
        """The game's header and records, without a seal."""
        return Log(game.chain.header, self.records(game), None)

    def at(self, game: Game, version: int | None) -> Game:
        """The game as it stood at a version."""
        if version is None or version == game.table.version:
            return game
        if not 1 <= version < game.table.version:
            detail = phrase(
                "This game has versions 1 to {n}, not {n_given}.", n=game.table.version, n_given=version
            )
            raise Refused("invalid", "no_such_version", detail, version=game.table.version)
        with self._lock:
            snapshots = self._snapshots.setdefault(game.id, {}) if game.id in self._cache else {}
        first = max((each for each in list(snapshots) if each <= version), default=1)
        entries = self._read(game.id, first, version)
        with _reading(game.id):
            if (then := snapshots.get(first)) and then.chain.hash.encode() not in entries[0].record:
                snapshots.clear()  # They are from before a failover or a restore.
                return self.at(game, version)
            if then is None:
                chain = empty_chain(game.chain.header, game.private.seed)
                then = snapshots[1] = _snapshot(self._fold(chain, game.private, entries[:1]), game)
            for start in range(1, len(entries), _SNAPSHOT_EVERY):
                batch = entries[start : start + _SNAPSHOT_EVERY]
                then = self._fold(then.chain, then.private, batch)
                if len(batch) == _SNAPSHOT_EVERY:
                    then = snapshots[then.table.version] = _snapshot(then, game)
            return then

    def end_seen(self, game: Game) -> End | None:
        """Where the game's stored log ended when it was loaded, if that is still known."""
        cached = self._cache.get(game.id)
        return cached.end if cached and cached.game is game and cached.origin else None

    def append(
        self,
        before: Game | None,
        after: Game,
        records: Sequence[Record],
        attempt: Attempt = NO_KEY,
        bot_goes_on: bool = False,
        lines: Sequence[bytes] = (),
    ) -> Answer | None:
        """Stores the records that lead from one game to the other. See `Logs.append`.

        Records that were read from a file come with their `lines`, which are stored as they are.
        """
        entries = [Entry(line) for line in lines or map(canonical, records)]
        if before is None or before.private is not after.private:
            entries[0] = Entry(entries[0].record, canonical(after.private))
        expected = (before.table.version, before.chain.hash) if before else (0, NO_HASH)
        cached = self._cache.get(after.id)
        known = cached.standing if cached and cached.game is before else None
        follows, standing = projections.effects(before, after, records, bot_goes_on, self._policies, known)
        earlier = self._logs.append(after.id, expected, entries, self._scheduled(after, follows), attempt)
        if earlier is None:
            cached = self._cache.get(after.id)
            origin = origin_of(entries[0]) if before is None else cached.origin if cached else ""
            self._keep(after, origin, standing)
        return earlier

    def _scheduled(self, game: Game, follows: Effects) -> Effects:
        """Adjusts the tasks' due times to the clock, and schedules the packing of a finished game."""
        at_rest = self.is_at_rest(game)
        if not (follows.tasks or at_rest):
            return follows
        now, tasks = self._clock.now(), dict(follows.tasks)
        if game.table.time > now:
            # A log's time never runs back, but a clock may have. What is due at once must not wait for it.
            tasks |= {task: now for task, due in tasks.items() if due == game.table.time}
        if at_rest:
            tasks[_packing(game)] = now + PACK_AFTER_MS
        return follows._replace(tasks=tasks)

    @staticmethod
    def is_at_rest(game: Game) -> bool:
        """Whether no further record is to be expected, so that it is worth packing."""
        return bool(game.private.imported or (game.table.result and not game.table.dispute))

    def remove(self, game: Game) -> None:
        """Deletes a game with all that is kept for it. Raises `Conflict` if it has moved on."""
        store, end = self._store, self._end_of(game)
        referees = (entry.referee for entry in store.audit_log.of(game.id))
        people = list({*game.members, *game.turned_away, *game.private.barred, *referees})
        tasks = [*projections.standing_tasks(game, self._policies), _packing(game)]
        if game.private.rematch_of:
            store.rematches.note_deleted(game.private.rematch_of, game.id)
        self._logs.remove(game.id, end, projections.listings(game), tasks, people)
        for person in people:
            store.traces.remove(person, game.id)
        store.outbox.add(Task("projections", "summarise", game.id, ("removed",)), self._clock.now())

    def replace(self, stored: Game, game: Game, lines: Sequence[bytes]) -> None:
        """Gives an imported game another private part. Raises `Conflict` if it has changed meanwhile."""
        entries = [Entry(lines[0], canonical(game.private)), *map(Entry, lines[1:])]
        ranks = dict.fromkeys(projections.listings(stored)) | projections.listings(game)
        joined = [member for member in game.members if member not in stored.members]
        if not self._logs.replace(game.id, self._end_of(stored), entries, ranks, joined):
            raise Conflict

    def _end_of(self, game: Game) -> End:
        stored = self._read_whole(game.id)
        if (stored.game.chain.hash, stored.game.private) != (game.chain.hash, game.private):
            raise Conflict
        return stored.end

    def _keep(self, game: Game, origin: str, standing: projections.Standing | None = None) -> Game:
        with self._lock:
            if old := self._cache.pop(game.id, None):
                self._weight -= _weight(old.game)
            if old is None or old.origin != origin:
                self._snapshots.pop(game.id, None)
            self._cache[game.id] = _Cached(game, origin, standing)
            self._weight += _weight(game)
            while self._weight > _CACHED_RECORDS:
                oldest = self._cache.popitem(last=False)[1].game
                self._weight -= _weight(oldest)
                self._snapshots.pop(oldest.id, None)
        return game


def _packing(game: Game) -> Task:
    return Task("packing", "pack", game.id, (str(game.table.version),))
