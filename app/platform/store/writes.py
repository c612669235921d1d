"""One write: a change, the tasks that it owes and the answer to its idempotency key, in one step."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

from msgspec.structs import replace

from app.platform.idempotency import NO_KEY, Answer, Attempt
from app.platform.store import keys, usage
from app.platform.store.outbox import Task, score_of
from app.platform.store.replicas import Confirmed
from replays.log.record import canonical

_WRITE = files(__package__).joinpath("write.lua").read_text()


class Write:
    """Runs `change`, which is Lua with its own KEYS and ARGV, inside write.lua.

    The change returns a whole number: above zero if it wrote, and otherwise zero or less. Lua does not roll
    back, so its checks come before its first write. Its keys, the tasks' owners and the attempt's place must
    share one hash tag. A task carries out whatever lies under another.
    """

    def __init__(self, redis: Any, replicas: int, change: str) -> None:
        self._script = Confirmed(redis, replicas, _WRITE.replace("-- THE CHANGE", change))

    def __call__(
        self,
        names: Sequence[str],
        args: Sequence[object],
        attempt: Attempt = NO_KEY,
        tasks: Mapping[Task, int] | None = None,
        size: int | None = None,
        **kept: Any,
    ) -> Answer:
        """`tasks` says when each is due, and `kept` fills the `Answer`. A retry gets the first answer.

        `size` is how many bytes the change adds to the store, if that is not the size of its `args`.
        """
        if size is None:
            size = sum(len(arg) for arg in args if isinstance(arg, (bytes, str)))
        assert attempt.place or not attempt.key, "Choose the answer's place with `at` or `in_log`."
        names, args, answer = [*names], [*args], Answer(attempt.request, **kept)
        for task, due in (tasks or {}).items():
            names.append(keys.outbox(keys.partition(task.owner), task.queue))
            args += (score_of(due), task.name)
        if attempt.key:
            names.append(attempt.place)
        encoded = canonical(answer) if attempt.key else b""
        args += (len(tasks or ()), encoded, attempt.field)
        if only_if := attempt.only_if:
            names.append(only_if.key)
        args += (only_if.values, only_if.fields) if only_if else (b"", b"")
        outcome = self._script(names, args)
        if isinstance(outcome, bytes):
            return attempt.first_answer(outcome)
        if outcome > 0:
            usage.kept(size + len(encoded) + len(attempt.field))
        return answer if outcome == 1 else replace(answer, result=outcome)


class Answers:
    def __init__(self, redis: Any, replicas: int) -> None:
        self._find = Write(redis, replicas, "return 0")
        self._keep = Write(redis, replicas, "return 1")

    def find(self, attempt: Attempt) -> Answer | None:
        """The key's first answer, if it has one. See `Attempt.first_answer`."""
        answer = self._find([], [], attempt) if attempt.key else None
        return answer if answer and answer.repeated else None

    def keep(self, attempt: Attempt, tasks: Mapping[Task, int] | None = None, **kept: Any) -> Answer:
        """A write that records only an intent: its answer, and the tasks that carry it out."""
        return self._keep([], [], attempt, tasks, **kept)
