"""Stands between the service and Redis, and can cut a connection between an append and its reply."""

import asyncio
import contextlib
import threading
from pathlib import Path
from typing import Self

from app.store import keys

# Only an append names a game's kept answers.
_APPEND = keys.beside("", "answers").partition("}")[2].encode()


class Cutter:
    def __init__(self, listen: Path, redis: Path) -> None:
        self.url = f"unix://{listen}"
        self.cut = threading.Event()
        """Cleared to ask for a cut, and set again once an append has lost its reply."""
        self.cut.set()
        self._listen, self._redis = listen, redis
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._joins: set[asyncio.Task[None]] = set()  # the loop's own references are weak
        self._thread = threading.Thread(
            target=lambda: self._loop.run_until_complete(self._run()), daemon=True
        )

    def __enter__(self) -> Self:
        self._server = self._loop.run_until_complete(asyncio.start_unix_server(self._accept, self._listen))
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()
        self._loop.close()

    async def _run(self) -> None:
        await self._stop.wait()
        self._server.close()
        if self._joins:
            await asyncio.wait(self._joins, timeout=5)

    def _accept(self, requests: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        join = self._loop.create_task(self._join(requests, to_client))
        self._joins.add(join)
        join.add_done_callback(self._joins.discard)

    async def _join(self, requests: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        with contextlib.closing(to_client), contextlib.suppress(OSError):
            replies, to_redis = await asyncio.open_unix_connection(self._redis)
            appending = False

            async def pass_requests() -> None:
                nonlocal appending
                with contextlib.closing(to_redis), contextlib.suppress(OSError):
                    while request := await requests.read(2**16):
                        appending = _APPEND in request
                        to_redis.write(request)

            passing = asyncio.create_task(pass_requests())
            try:
                while reply := await replies.read(2**16):
                    if appending and reply == b":1\r\n" and not self.cut.is_set():
                        self.cut.set()
                        return
                    to_client.write(reply)
            finally:
                to_client.close()
                await passing
