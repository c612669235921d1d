"""A running service, and what its processes use."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from app.platform.launch.folder import DataFolder, reach
from rig.servers import Service, wait_until

PROCESSES = min(os.cpu_count() or 1, 4)
_METERED = {
    "TURNBOOK_RATE_LIMIT": "on",
    "TURNBOOK_ALLOWANCES": "requests=1000,processor=1000,storage=1000,workers=1000",
}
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
    processes: int = PROCESSES, redis_url: str | None = None, pinned: bool = True, metered: bool = False
) -> Iterator[Service]:
    """All of `turnbook serve`. A `metered` one counts as usual, against allowances that no run uses up."""
    environment = {"TURNBOOK_PIN_API": "on" if pinned else "off"} | (_METERED if metered else {})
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
    return _proportional_megabytes(found["api"] + found["workers"])


def all_megabytes(service: Service) -> float:
    """The same for every process, the launcher and Redis included."""
    return _proportional_megabytes(service.processes())


def _proportional_megabytes(pids: Iterable[int]) -> float:
    rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    return sum(int(rollup.partition("\nPss:")[2].split()[0]) for rollup in rollups) * 1024 / 1e6
