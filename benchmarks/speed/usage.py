"""What a service's processes use."""

import os
from pathlib import Path

from tests.servers import Service

_ROLES = {"api": "app.cli api", "workers": " workers.", "redis": "-server"}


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
