"""Players' open reports, and the record of what the operator did."""

from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct

from app.platform.idempotency import Answer, Attempt
from app.platform.store import keys
from app.platform.store.outbox import Task
from app.platform.store.writes import Write

Action: TypeAlias = Literal[
    "suspend",
    "reinstate",
    "rename",
    "delete",
    "reset",
    "unrate",
    "rate",
    "hide_message",
    "show_message",
    "dismiss_report",
    "make_operator",
    "unmake_operator",
]
_REPORTS, _SETTLED, _ACTS, _RECORDED = (
    f"{keys.MODERATION}:{name}" for name in ("reports", "settled", "acts", "recorded")
)

_ADD_REPORT = "redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) return 1"
_INTEND = "redis.call('SET', KEYS[1], ARGV[1]) return 1"
# KEYS: the acts, their ids, the open reports, the settled ones. ARGV: an id, its act, a report, its subject.
_RECORD = """
if redis.call('SADD', KEYS[2], ARGV[1]) == 0 then return 0 end
redis.call('RPUSH', KEYS[1], ARGV[2])
if ARGV[3] then
  redis.call('HSET', KEYS[4], ARGV[3], ARGV[4])
  redis.call('HDEL', KEYS[3], ARGV[3])
end
return 1
"""


class Report(Struct, frozen=True):
    id: str
    time: int
    by: str
    player: str
    reason: str
    game: str | None = None
    message: int | None = None


class Subject(Struct, frozen=True):
    """What a report is about. This much is kept once an act has closed it."""

    player: str
    game: str | None
    message: int | None


class Act(Struct, frozen=True):
    """It holds ids and no names, so it may outlive a player who is forgotten."""

    id: str
    time: int
    by: str | None
    """Null for the command line."""
    action: Action
    player: str
    reason: str
    game: str | None = None
    message: int | None = None


class Intent(Struct, frozen=True):
    """An act that has passed its checks. It is kept until the act has been carried out."""

    act: Act
    name: str | None
    """For `rename`."""
    report: str | None


class Moderation:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._add_report = Write(redis, 0, _ADD_REPORT)
        self._intend = Write(redis, 0, _INTEND)
        self._record = Write(redis, 0, _RECORD)

    def add_report(self, report: Report, attempt: Attempt) -> Answer:
        """The answer's value is the report's time."""
        args = [report.id, msgspec.json.encode(report)]
        return self._add_report([_REPORTS], args, attempt, value=str(report.time))

    def reports(self) -> list[Report]:
        """Oldest first."""
        kept = (msgspec.json.decode(raw, type=Report) for raw in self._redis.hvals(_REPORTS))
        return sorted(kept, key=lambda report: report.time)

    def subject_of(self, report_id: str) -> Subject | None:
        """Of a report that is open, or that an act has closed."""
        kept = self._redis.hget(_REPORTS, report_id) or self._redis.hget(_SETTLED, report_id)
        return msgspec.json.decode(kept, type=Subject) if kept else None

    def close_report(self, report_id: str) -> None:
        self._redis.hdel(_REPORTS, report_id)

    def intend(self, task: Task, due: int, intent: Intent, attempt: Attempt) -> Answer:
        """Keeps the intent with the task that carries it out. The answer's value is the act's id."""
        args = [msgspec.json.encode(intent)]
        return self._intend([_intent(task)], args, attempt, {task: due}, value=intent.act.id)

    def intent(self, task: Task) -> Intent | None:
        kept = self._redis.get(_intent(task))
        return msgspec.json.decode(kept, type=Intent) if kept else None

    def drop_intent(self, task: Task) -> None:
        self._redis.delete(_intent(task))

    def record(self, act: Act, report_id: str | None = None) -> None:
        """Once for each id. The same step closes the report."""
        args = [act.id, msgspec.json.encode(act)]
        if report_id and (subject := self.subject_of(report_id)):
            args += (report_id, msgspec.json.encode(subject))
        self._record([_ACTS, _RECORDED, _REPORTS, _SETTLED], args)

    def is_recorded(self, act_id: str) -> bool:
        return bool(self._redis.sismember(_RECORDED, act_id))

    def acts(self, most: int | None = None) -> list[Act]:
        """The latest, newest first."""
        kept = self._redis.lrange(_ACTS, -most if most else 0, -1)
        return [msgspec.json.decode(raw, type=Act) for raw in reversed(kept)]


def _intent(task: Task) -> str:
    return f"{keys.partition(task.owner)}:intent:{task.args[0]}"
