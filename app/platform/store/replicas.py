"""Writes that count only once enough replicas have them."""

from typing import Any

from redis.exceptions import AskError, NoScriptError

from app.platform.store.connection import is_cluster

_WAIT_MS = 2000


class Unconfirmed(Exception):
    """The write happened, but too few replicas said that they have it."""


class Confirmed:
    """A script whose write waits for the replicas. It returns 0 if it wrote nothing."""

    def __init__(self, redis: Any, replicas: int, script: str) -> None:
        self._redis = redis
        self._replicas = replicas
        self._script = redis.register_script(script)

    def __call__(self, names: list[str], args: list[object]) -> Any:
        redis = self._redis
        if not self._replicas:
            try:
                # Calling the script itself would run two imports each time.
                return redis.evalsha(self._script.sha, len(names), *names, *args)
            except NoScriptError:
                return self._script(names, args)
        if not is_cluster(redis):
            return self._run(redis, names, args)
        redis.exists(names[0])  # Follows a slot that has moved.
        try:
            return self._run(redis.get_redis_connection(redis.get_node_from_key(names[0])), names, args)
        except AskError as moving:
            # The slot is on its way to another shard. Nothing was written here.
            shard = redis.get_redis_connection(redis.get_node(moving.host, moving.port))
            return self._run(shard, names, args, asking=True)

    def _run(self, server: Any, names: list[str], args: list[object], asking: bool = False) -> Any:
        # WAIT covers only the writes of its own connection, so both go down one pipeline.
        pipeline = server.pipeline(transaction=False)
        if asking:
            pipeline.execute_command("ASKING")
        pipeline.evalsha(self._script.sha, len(names), *names, *args).wait(self._replicas, _WAIT_MS)
        try:
            *_, outcome, replicas = pipeline.execute()
        except NoScriptError:
            server.script_load(self._script.script)
            return self._run(server, names, args, asking)
        if outcome != 0 and replicas < self._replicas:
            raise Unconfirmed
        return outcome
