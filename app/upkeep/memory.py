"""How much of its memory each Redis server uses."""

from typing import Any, NamedTuple

from app.platform.store.connection import primaries

_NEARLY_FULL = 0.8


class Memory(NamedTuple):
    used: int
    limit: int
    """`maxmemory`, or else the machine's memory. It is 0 if Redis tells neither."""

    def __str__(self) -> str:
        limit = f" of {self.limit / 2**20:,.0f}" if self.limit else ""
        return f"{self.used / 2**20:,.0f}{limit} MiB"


def fullest(redis: Any) -> Memory:
    """On a Cluster, that of the shard that is nearest its limit."""
    found = [
        Memory(info["used_memory"], info.get("maxmemory") or info.get("total_system_memory", 0))
        for info in (server.info("memory") for server in primaries(redis))
    ]
    return max(found, key=lambda each: (each.limit and each.used / each.limit, each.used))


def findings(memory: Memory) -> tuple[list[str], str]:
    """The problems, and what to say if there are none."""
    problem = f"Redis uses {memory}, and takes no moves once it is full. Run `turnbook pack`, or add more."
    return [problem] if 0 < _NEARLY_FULL * memory.limit < memory.used else [], f"Redis uses {memory}"
