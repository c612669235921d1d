"""Writes that count only once enough replicas have them."""

from contextlib import suppress
from typing import Any

from redis.exceptions import NoScriptError

from app.store.batches import Batches
from app.store.connection import is_cluster

_WAIT_MS = 2000


class Unconfirmed(Exception):
    """The write happened, but too few replicas said that they have it."""


class Confirmed:
    """A script that is waited for. It returns 0 to say that it wrote nothing."""

    def __init__(self, redis: Any, replicas: int, script: str, batches: Batches | None = None) -> None:
        self._batches = batches
        self._redis = redis
        self._replicas = replicas
        self._script = redis.register_script(script)

    def __call__(self, names: list[str], args: list[object]) -> Any:
        if not self._replicas:
            if self._batches:
                with suppress(NoScriptError):
                    return self._batches.send("EVALSHA", self._script.sha, len(names), *names, *args)
            return self._script(names, args)
        # WAIT covers only the writes of its own connection, so both go down one pipeline.
        node = self._redis
        if is_cluster(node):
            node.exists(names[0])  # Follows a slot that has moved.
            node = node.get_redis_connection(node.get_node_from_key(names[0]))
        pipeline = node.pipeline(transaction=False)
        pipeline.evalsha(self._script.sha, len(names), *names, *args).wait(self._replicas, _WAIT_MS)
        try:
            outcome, replicas = pipeline.execute()
        except NoScriptError:
            node.script_load(self._script.script)
            return self(names, args)
        if outcome != 0 and replicas < self._replicas:
            raise Unconfirmed
        return outcome
