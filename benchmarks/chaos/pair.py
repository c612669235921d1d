"""A primary and its replica, which can change places."""

import contextlib
from collections.abc import Iterator
from typing import Any, Self

from app.platform.store.connection import UNAVAILABLE
from rig.servers import RedisServer, wait_until

# So that a server is back within a moment, however long the run has gone on.
_QUICK = ("--repl-diskless-sync-delay", "0", "--auto-aof-rewrite-min-size", "4mb")


class Pair:
    def __init__(self, *settings: str) -> None:
        self._settings = [*settings, *_QUICK]
        self.primary, self.replica = (RedisServer(tcp=True) for _ in range(2))
        self._assign_roles()

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            stack.enter_context(self.primary)
            stack.enter_context(self.replica)
            wait_until(self._replica_is_fit, "the replica")
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @contextlib.contextmanager
    def failover(self, *, kill: bool) -> Iterator[None]:
        """Inside it the replica is the primary. The old one is dead, or still takes writes."""
        wait_until(self._replica_is_fit, "the replica")
        if kill:
            self.primary.kill()
        self.primary, self.replica = self.replica, self.primary
        self._assign_roles()
        with self.primary.client() as client:
            client.replicaof("NO", "ONE")
        yield
        if kill:
            self.replica.restart()
        else:
            with self.replica.client() as client:
                client.replicaof("127.0.0.1", self.primary.port)

    def _assign_roles(self) -> None:
        self.primary.settings = self._settings
        self.replica.settings = [*self._settings, "--replicaof", "127.0.0.1", str(self.primary.port)]

    def _replica_is_fit(self) -> bool:
        """After copying the primary, a replica has no file to restart from until it has written one."""
        with contextlib.suppress(*UNAVAILABLE), self.replica.client() as client:
            info: Any = client.info()
            writing = info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]
            return info["master_link_status"] == "up" and not writing
        return False
