"""Players' open reports, and the record of what the operator did."""

from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct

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
    f"tb:{{moderation}}:{name}" for name in ("reports", "settled", "acts", "recorded")
)

_RECORD = """#!lua
if redis.call('SADD', KEYS[2], ARGV[1]) == 1 then redis.call('RPUSH', KEYS[1], ARGV[2]) end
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


class Moderation:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._record = redis.register_script(_RECORD)

    def add_report(self, report: Report) -> None:
        self._redis.hset(_REPORTS, report.id, msgspec.json.encode(report))

    def reports(self) -> list[Report]:
        """Oldest first."""
        kept = (msgspec.json.decode(raw, type=Report) for raw in self._redis.hvals(_REPORTS))
        return sorted(kept, key=lambda report: report.time)

    def subject_of(self, report_id: str) -> Subject | None:
        """Of a report that is open, or that an act has closed."""
        kept = self._redis.hget(_REPORTS, report_id) or self._redis.hget(_SETTLED, report_id)
        return msgspec.json.decode(kept, type=Subject) if kept else None

    def settle_report(self, report_id: str) -> None:
        if subject := self.subject_of(report_id):
            self._redis.hset(_SETTLED, report_id, msgspec.json.encode(subject))
        self.close_report(report_id)

    def close_report(self, report_id: str) -> None:
        self._redis.hdel(_REPORTS, report_id)

    def record(self, act: Act) -> None:
        """Once for each id."""
        self._record([_ACTS, _RECORDED], [act.id, msgspec.json.encode(act)])

    def is_recorded(self, act_id: str) -> bool:
        return bool(self._redis.sismember(_RECORDED, act_id))

    def acts(self, most: int | None = None) -> list[Act]:
        """The latest, newest first."""
        kept = self._redis.lrange(_ACTS, -most if most else 0, -1)
        return [msgspec.json.decode(raw, type=Act) for raw in reversed(kept)]
