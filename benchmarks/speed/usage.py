"""A running service, and what its processes use."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.platform.launch.folder import DataFolder, reach
from rig.servers import Service, wait_until

PROCESSES = min(os.cpu_count() or 1, 4)
_ROLES = {"api": "app.cli api", "workers": " workers.", "redis": "-server"}


def wait_for_listeners(port: int, processes: int) -> None:
    """A connection stays with the process that accepted it, so none is opened before all listen."""
    listening = f" 0100007F:{port:04X} 00000000:0000 0A "
    wait_until(lambda: Path("/proc/net/tcp").read_text().count(listening) >= processes, "every process")


@contextmanager
def own_redis() -> Iterator[str]:
    """The URL of an empty Redis with the settings of `turnbook serve`."""
    with tempfile.TemporaryDirectory() as folder, reach(DataFolder(Path(folder))) as url:
        yield url


@contextmanager
def serving(
    processes: int = PROCESSES, redis_url: str | None = None, pinned: bool = True
) -> Iterator[Service]:
    """All of `turnbook serve`."""
    environment = {"TURNBOOK_PIN_API": "on" if pinned else "off"}
    with Service("--api-processes", processes, environment=environment, redis_url=redis_url) as service:
        wait_for_listeners(service.port, processes)
        yield service


def _processes(service: Service) -> dict[str, list[int]]:
    running = service.processes().items()
    return {role: [pid for pid, command in running if mark in command] for role, mark in _ROLES.items()}


def cpu_seconds(service: Service) -> dict[str, float]:
    """By role: `api`, `workers` (with the relay) and `redis`."""

    def ticks(pid: int) -> int:
        return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]))

    return {
        role: sum(map(ticks, pids)) / os.sysconf("SC_CLK_TCK") for role, pids in _processes(service).items()
    }


def megabytes(service: Service) -> float:
    """The proportional set size of API, relay and workers together."""
    found = _processes(service)
    rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in found["api"] + found["workers"])
    return sum(int(rollup.partition("\nPss:")[2].split()[0]) for rollup in rollups) * 1024 / 1e6
