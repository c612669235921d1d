"""Which of a server's settings can lose a move that was acknowledged."""

from typing import cast

from redis import Redis, ResponseError

from app.platform.store.connection import primaries

_SAFE = {
    "appendonly": ("yes", "a restart loses every move since the last snapshot"),
    "appendfsync": ("always", "a power cut can lose the latest moves"),
    "no-appendfsync-on-rewrite": ("no", "a power cut while the file is rewritten can lose moves"),
    "maxmemory-policy": ("noeviction", "Redis may delete data when its memory is full"),
}


def risks(redis: Redis, replicas: int = 0) -> list[str]:
    """A sentence for each risk. `replicas` is how many must have a move before it is acknowledged."""
    found = [risk for server in primaries(redis) for risk in _of_server(server, replicas)]
    return list(dict.fromkeys(found))


def _of_server(server: Redis, replicas: int) -> list[str]:
    found = []
    try:
        for name, (safe, loss) in _SAFE.items():
            actual = cast(dict[str, str], server.config_get(name)).get(name, safe)
            if actual != safe:
                found.append(f"Redis has `{name} {actual}`: {loss}. Set `{name} {safe}`.")
    except ResponseError:
        wanted = ", ".join(f"`{name} {safe}`" for name, (safe, _) in _SAFE.items())
        found.append(f"Redis does not show its settings. Check with its operator that it has {wanted}.")
    connected = server.info("replication").get("connected_slaves", 0)
    if connected and not replicas:
        found.append(
            "Redis has replicas, but moves are acknowledged before they have them: "
            "a failover can lose the latest moves. Set TURNBOOK_REPLICAS."
        )
    return found
