"""How the tries to send e-mail have gone, for the operator. It holds no address."""

from typing import Any, Literal, NamedTuple, TypeAlias, get_args

Outcome: TypeAlias = Literal["sent", "refused", "failed"]
"""`refused`: the mail server rejected one address or message. `failed`: no mail could have been sent."""
_COUNTS, _FAULT = "tb:{mail}:tries", "tb:{mail}:fault"
_FAULT_SECONDS = 86_400
"""Longer than the wait between two tries, so a fault stands while any mail waits."""

_NOTE = """#!lua
redis.call('HINCRBY', KEYS[1], ARGV[1], 1)
if ARGV[1] == 'sent' then redis.call('DEL', KEYS[2]) end
if ARGV[1] == 'failed' then redis.call('SET', KEYS[2], ARGV[2], 'EX', ARGV[3]) end
"""


class MailRecord(NamedTuple):
    tries: dict[Outcome, int]
    fault: str
    """Why the latest try that failed did so. Empty once a mail has been sent since, or after a day."""


class MailTries:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def note(self, outcome: Outcome, reason: str) -> None:
        self._redis.eval(_NOTE, 2, _COUNTS, _FAULT, outcome, reason, _FAULT_SECONDS)

    def read(self) -> MailRecord:
        outcomes = get_args(Outcome)
        counts = (int(count or 0) for count in self._redis.hmget(_COUNTS, outcomes))
        return MailRecord(dict(zip(outcomes, counts, strict=True)), (self._redis.get(_FAULT) or b"").decode())
