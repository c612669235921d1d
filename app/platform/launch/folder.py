"""A data folder: its lock, and the Redis that keeps its files."""

import contextlib
import fcntl
import hashlib
import os
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from app.platform.launch.binary import find_server
from app.platform.launch.child import Child, stop
from app.platform.launch.errors import CannotStart
from app.platform.launch.temporary import hold_private_folder
from app.platform.store.connection import UNAVAILABLE, connect

_SOCKET = "redis.sock"
_LONGEST_SOCKET_PATH = 100  # bytes; the limit is 104 on macOS and 108 on Linux
_STOP_SECONDS = 5.0

_REDIS_SETTINGS = {
    "port": "0",
    "unixsocket": _SOCKET,
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    # Plain commands, so that any Redis or Valkey from version 7 opens the folder.
    "aof-use-rdb-preamble": "no",
    "save": "",
    "maxmemory-policy": "noeviction",
    "logfile": "redis.log",
}


class InUse(CannotStart):
    pass


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()

    def holds_data(self) -> bool:
        return os.path.isdir(self.path / "appendonlydir")

    @property
    def redis_url(self) -> str:
        socket = self.path / _SOCKET
        if len(os.fsencode(socket)) > _LONGEST_SOCKET_PATH:
            socket = self._short_link() / _SOCKET
        return f"unix://{quote(os.fsencode(socket))}"

    def answers(self) -> bool:
        with contextlib.suppress(*UNAVAILABLE), connect(self.redis_url) as redis:
            return bool(redis.ping())
        return False

    @contextlib.contextmanager
    def own_redis(self, patience: float = 0.0) -> Iterator[Child]:
        """Locks the folder and gives its Redis, not yet started. Stops it afterwards."""
        with self._lock(patience) as lock:
            settings = [word for name, value in _REDIS_SETTINGS.items() for word in (f"--{name}", value)]
            extra = ["redis.conf"] if (self.path / "redis.conf").exists() else []
            redis = Child(
                "redis",
                [str(find_server()), *extra, *settings],
                # Redis will not start under a locale that the system lacks.
                {**os.environ, "LC_ALL": "C"},
                directory=self.path,
                # Redis holds the lock too, so that two can never write one file.
                keep_open=(lock,),
            )
            try:
                yield redis
            finally:
                stop([redis], _STOP_SECONDS)

    def why_redis_failed(self) -> CannotStart:
        log = self.path / "redis.log"
        lines = log.read_text(errors="replace").splitlines()[-5:] if log.exists() else []
        return CannotStart("\n".join([f"Redis does not start on {self.path}. The end of {log}:", *lines]))

    @contextlib.contextmanager
    def _lock(self, patience: float) -> Iterator[int]:
        try:
            # Private: it holds the signing key and the seeds of games in play.
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = os.open(self.path / "lock", os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as fault:
            raise CannotStart(f"Cannot use {self.path} as the data folder: {fault.strerror}.") from None
        try:
            deadline = time.monotonic() + patience
            while not _try_lock(lock):
                if time.monotonic() >= deadline:
                    holder = os.pread(lock, 20, 0).decode(errors="replace").strip()
                    raise InUse(
                        f"The data folder {self.path} is in use by another turnbook (process {holder}). "
                        "Stop that one, or choose another folder with --data."
                    )
                time.sleep(0.05)
            with contextlib.suppress(OSError):  # a full disk
                os.pwrite(lock, f"{os.getpid():<20}".encode(), 0)
            yield lock
        finally:
            os.close(lock)

    def _short_link(self) -> Path:
        # Not $TMPDIR, which may be long itself and differs between shells.
        links = Path(f"/tmp/turnbook-{os.getuid()}")
        hold_private_folder(links)
        link = links / hashlib.sha256(os.fsencode(self.path)).hexdigest()[:16]
        with contextlib.suppress(FileExistsError):
            link.symlink_to(self.path)
        return link


def _try_lock(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextlib.contextmanager
def reach(folder: DataFolder) -> Iterator[str]:
    """The URL of the folder's Redis, which is started temporarily if no service is running it."""
    with contextlib.ExitStack() as stack:
        ours = None
        while not folder.answers():
            if ours is None:
                with contextlib.suppress(InUse):  # then its holder is starting or stopping
                    ours = stack.enter_context(folder.own_redis())
                    ours.start()
            elif ours.exit_code() is not None:
                raise folder.why_redis_failed()
            time.sleep(0.02)
        yield folder.redis_url
