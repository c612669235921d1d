"""The one address that the service has for Redis. It can move to another server, and can lose a reply."""

import asyncio
import contextlib
import threading
from pathlib import Path
from typing import Self

# Only an append names a game's kept answers and is answered with 1. Only packing names a draft.
APPEND = b":answers:", b":1\r\n"
PACKING = b":draft:", b""


class Cutter:
    def __init__(self, listen: Path, redis: Path) -> None:
        self.url = f"unix://{listen}"
        self.redis = redis
        """Where new connections go. Open ones stay where they are, as with managed Redis."""
        self.cut = threading.Event()
        """Set once the reply that `cut_reply` asked for has been lost."""
        self.cut.set()
        self._listen = listen
        self._request, self._reply = APPEND
        self._spared = 0
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._joins: set[asyncio.Task[None]] = set()  # the loop's own references are weak
        self._thread = threading.Thread(
            target=lambda: self._loop.run_until_complete(self._run()), daemon=True
        )

    def cut_reply(self, kind: tuple[bytes, bytes], spared: int = 0) -> None:
        """Cuts a connection between a request of this kind and its reply, after sparing some."""
        (self._request, self._reply), self._spared = kind, spared
        self.cut.clear()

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
        for join in self._joins:
            join.cancel()
        await asyncio.gather(*self._joins, return_exceptions=True)

    def _accept(self, requests: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        join = self._loop.create_task(self._join(requests, to_client))
        self._joins.add(join)
        join.add_done_callback(self._joins.discard)

    async def _join(self, requests: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        with contextlib.closing(to_client), contextlib.suppress(OSError):
            replies, to_redis = await asyncio.open_unix_connection(self.redis)
            asked = b""

            async def pass_requests() -> None:
                nonlocal asked
                with contextlib.closing(to_redis), contextlib.suppress(OSError):
                    while asked := await requests.read(2**16):
                        to_redis.write(asked)

            passing = asyncio.create_task(pass_requests())
            try:
                while reply := await replies.read(2**16):
                    if not self.cut.is_set() and self._request in asked and reply.startswith(self._reply):
                        self._spared -= 1
                        if self._spared < 0:
                            self.cut.set()
                            return
                    to_client.write(reply)
            finally:
                to_client.close()
                await passing
