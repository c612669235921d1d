"""The outbox holds pending tasks: a sorted set for each partition and queue, ordered by when a task is due.

A task stays here until its job has finished. Claiming one only moves it a lease into the future,
so a job that is lost anywhere on its way is handed out again. Deadlines and retries are the same
thing: tasks that are due later.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from app.platform.store import keys

LEASE_MS = {
    "bots": 8_000,  # deadlines, and quick bots at tables with people
    "experts": 40_000,  # slow bots at tables with people
    "unattended": 40_000,  # bots in games that no person is playing
    "notices": 40_000,
    "projections": 20_000,
    "analysis": 120_000,
    "packing": 60_000,
}
QUEUES = tuple(LEASE_MS)
SLOW_QUEUES = ("experts", "unattended")
"""They have workers of their own. The last word of each task is the player who pays for it.

On `bots` it is the game's host, who does not change from move to move.
"""

# A score is the due time followed by two digits that count the attempts.
_ATTEMPTS = 100
# Claims the task named in ARGV[4], or else the first ARGV[3] that are due.
# From the fourth attempt the lease doubles, so that a task that kills its worker holds up no other.
_CLAIM = """#!lua flags=allow-oom
local now, lease = tonumber(ARGV[1]), tonumber(ARGV[2])
local due
if ARGV[4] then
  local score = tonumber(redis.call('ZSCORE', KEYS[1], ARGV[4]))
  due = score and score < (now + 1) * 100 and {ARGV[4], score} or {}
else
  due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now * 100 + 99, 'WITHSCORES', 'LIMIT', 0, ARGV[3])
end
for index = 1, #due, 2 do
  local attempt = math.min(tonumber(due[index + 1]) % 100 + 1, 99)
  local wait = lease * 2 ^ math.min(math.max(attempt - 3, 0), 9)
  redis.call('ZADD', KEYS[1], (now + wait) * 100 + attempt, due[index])
  due[index + 1] = attempt
end
return due
"""
_ADD_ALL = """#!lua flags=allow-oom
for index = 2, #ARGV do redis.call('ZADD', KEYS[1], 'NX', ARGV[1], ARGV[index]) end
"""


class Task(NamedTuple):
    queue: str
    kind: str
    owner: str
    """The game or player whose partition holds the task."""
    args: tuple[str, ...] = ()
    """Words without spaces that name the task's cause, so finishing it never removes a newer task."""

    @property
    def name(self) -> str:
        return " ".join((self.kind, self.owner, *self.args))


class Failure(msgspec.Struct, frozen=True):
    task: str
    attempt: int
    time: int
    error: str


def task_named(queue: str, name: str) -> Task:
    kind, _, rest = name.partition(" ")
    owner, *args = rest.split(" ")
    return Task(queue, kind, owner, tuple(args))


def score_of(due: int, attempts: int = 0) -> int:
    return due * _ATTEMPTS + attempts


def _key(task: Task) -> str:
    return keys.outbox(keys.partition(task.owner), task.queue)


class Outbox:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._claim = redis.register_script(_CLAIM)
        self._add_all = redis.register_script(_ADD_ALL)

    def add(self, task: Task, due: int) -> None:
        """Adds a task, unless it is in the outbox already."""
        self._redis.zadd(_key(task), {task.name: score_of(due)}, nx=True)

    def add_all(self, tasks: Iterable[Task], due: int) -> None:
        """Adds many tasks. It works on a full Redis too, so that a full store can be upgraded."""
        by_key = defaultdict(list)
        for task in tasks:
            by_key[_key(task)].append(task.name)
        for key, names in by_key.items():
            self._add_all([key], [score_of(due), *names])

    def hurry(self, task: Task) -> None:
        """Puts a task first in its queue, unless a job has it already."""
        score = self._redis.zscore(_key(task), task.name)
        if score is None or (score and not score % _ATTEMPTS):
            self._redis.zadd(_key(task), {task.name: 0})

    def postpone(self, task: Task, due: int, attempts: int = 0) -> None:
        self._redis.zadd(_key(task), {task.name: score_of(due, attempts)}, xx=True)

    def finish(self, tasks: Iterable[Task]) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for task in tasks:
            pipeline.zrem(_key(task), task.name)
        pipeline.execute()

    def is_owed(self, task: Task) -> bool:
        return self._redis.zscore(_key(task), task.name) is not None

    def claim(self, prefix: str, queue: str, now: int, most: int) -> list[tuple[Task, int]]:
        """The due tasks of one partition, each with the number of this attempt."""
        due = self._claim([keys.outbox(prefix, queue)], [now, LEASE_MS[queue], most])
        names, attempts = due[::2], due[1::2]
        return [
            (task_named(queue, name.decode(errors="replace")), attempt)
            for name, attempt in zip(names, attempts, strict=True)
        ]

    def claim_one(self, task: Task, now: int) -> list[tuple[Task, int]]:
        """The task with the number of this attempt, or nothing if it is no longer due."""
        due = self._claim([_key(task)], [now, LEASE_MS[task.queue], 1, task.name])
        return [(task, due[1])] if due else []

    def due(self, queue: str, now: int, most: int) -> list[Task]:
        """Up to `most` due tasks of each partition, the longest due first. None is claimed."""
        pipeline = self._redis.pipeline(transaction=False)
        for prefix in keys.PARTITIONS:
            pipeline.zrangebyscore(keys.outbox(prefix, queue), "-inf", score_of(now + 1) - 1, 0, most, True)
        found = sorted((score, name) for share in pipeline.execute() for name, score in share)
        return [task_named(queue, name.decode(errors="replace")) for _, name in found]

    def bring_forward(self, now: int) -> None:
        """Makes tasks due now that were leased, or due at once, before the clock went back."""
        for queue in QUEUES:
            for key in (keys.outbox(prefix, queue) for prefix in keys.PARTITIONS):
                for name, score in self._redis.zscan_iter(key, count=1000):
                    due, attempts = divmod(int(score), _ATTEMPTS)
                    at_once = name.startswith((b"bot_turn ", b"summarise ", b"analyse "))
                    if due > now + LEASE_MS[queue] and (attempts or at_once):
                        self._redis.zadd(key, {name: score_of(now, attempts)}, xx=True, lt=True)

    def earliest(self, queues: Sequence[str] = QUEUES) -> dict[tuple[str, str], int]:
        """By partition and queue, when the first task is due."""
        places = [(prefix, queue) for queue in queues for prefix in keys.PARTITIONS]
        pipeline = self._redis.pipeline(transaction=False)
        for place in places:
            pipeline.zrange(keys.outbox(*place), 0, 0, withscores=True)
        firsts = zip(places, pipeline.execute(), strict=True)
        return {place: int(first[0][1]) // _ATTEMPTS for place, first in firsts if first}

    def owed(self, queue: str) -> int:
        """How many tasks the queue has, those that are due later too."""
        pipeline = self._redis.pipeline(transaction=False)
        for prefix in keys.PARTITIONS:
            pipeline.zcard(keys.outbox(prefix, queue))
        return int(sum(pipeline.execute()))

    def note_failure(self, failure: Failure) -> None:
        self._redis.hset(keys.FAILURES, failure.task, msgspec.json.encode(failure))

    def clear_failure(self, task: Task) -> None:
        self._redis.hdel(keys.FAILURES, task.name)

    def failures(self) -> list[Failure]:
        """The last error of each failed task that is still in the outbox."""
        noted = [msgspec.json.decode(raw, type=Failure) for raw in self._redis.hvals(keys.FAILURES)]
        return [each for each in noted if any(self.is_owed(task_named(q, each.task)) for q in QUEUES)]
