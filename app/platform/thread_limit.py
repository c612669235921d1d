"""How many more threads Linux lets us start. A systemd unit or a container often allows few."""

import os
import resource
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def spare_threads(root: Path = Path("/")) -> int:
    """Under the tightest limit. Other processes draw on the same ones, so leave some for them."""
    return min([sys.maxsize, *_in_control_groups(root), *_of_the_user(root)])


def _in_control_groups(root: Path) -> Iterator[int]:
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if controllers not in ("", "pids"):  # cgroup v2, and v1
                continue
            group = Path(name.lstrip("/"))
            for each in (group, *group.parents):
                folder = root / "sys/fs/cgroup" / controllers / each
                with suppress(OSError, ValueError):  # without a limit there is no file, or it says "max"
                    yield int((folder / "pids.max").read_text()) - int((folder / "pids.current").read_text())


def _of_the_user(root: Path) -> Iterator[int]:
    """`ulimit -u`, which does not bind root. On Linux it counts threads, and elsewhere only processes."""
    most, _ = resource.getrlimit(resource.RLIMIT_NPROC)
    if sys.platform != "linux" or most == resource.RLIM_INFINITY or os.getuid() == 0:
        return
    for process in root.glob("proc/[0-9]*"):
        with suppress(OSError):  # it has just ended
            if process.stat().st_uid == os.getuid():
                most -= len(os.listdir(process / "task"))
    yield most
