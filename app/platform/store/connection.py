"""From a URL to a client, for one server, Sentinel or Cluster, and which failures mean "try again later"."""

# redis-py leaves its pools and cluster classes without annotations.
# mypy: disable-error-code="no-untyped-call"

import ssl
from contextlib import suppress
from typing import Any, cast
from urllib.parse import urlsplit, urlunsplit

from redis import BlockingConnectionPool, Redis, exceptions
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode, RedisCluster
from redis.connection import Connection, DefaultParser, parse_url
from redis.retry import Retry
from redis.sentinel import (
    Sentinel,
    SentinelConnectionPool,
    SentinelManagedConnection,
    SentinelManagedSSLConnection,
)

from app.platform.store.direct import DirectPool, DirectRedis, Packer
from app.platform.store.failover import following
from app.platform.store.fair_queue import FairQueue

CONNECTIONS = 64
"""For each server. A thread holds one for a single round trip, so thousands of threads can share them."""
REPLY_SECONDS = 10.0
"""A blocking read must ask for less than this."""
_CONNECT_SECONDS = 1.0
_POOL_SECONDS = 5.0

_FORMS = (
    "redis://HOST:PORT, rediss://HOST:PORT, unix:///PATH, "
    "redis+sentinel://HOST:PORT,HOST:PORT/NAME or redis+cluster://HOST:PORT,HOST:PORT"
)


class BadUrl(ValueError):
    pass


class RefusedForNow(exceptions.ResponseError):
    """Redis cannot write its file, has too few replicas, or is held up by a script."""


# redis-py has no classes for these replies, and `except` needs one.
for _code in ("MISCONF", "NOREPLICAS", "BUSY", "UNBLOCKED"):
    DefaultParser.EXCEPTION_CLASSES.setdefault(_code, RefusedForNow)

UNAVAILABLE: tuple[type[Exception], ...] = (
    exceptions.ConnectionError,  # also: loading its data, no primary, no free connection
    exceptions.TimeoutError,
    exceptions.OutOfMemoryError,
    exceptions.ReadOnlyError,
    exceptions.ClusterError,
    exceptions.TryAgainError,
    exceptions.AskError,  # also MOVED: the slot changed shards under a command
    exceptions.NoScriptError,  # on a new shard, which gets our scripts once it owns a slot
    exceptions.RedisClusterException,
    RefusedForNow,
)


def is_unavailable(error: BaseException) -> bool:
    """Whether the same request may work later. After a timeout or a cut, a write may have happened."""
    return isinstance(error, UNAVAILABLE)


def cause(error: BaseException) -> str:
    """For the log. Redis's refusals go by name alone, as their text can quote a command's secrets."""
    if isinstance(error, exceptions.ConnectionError | exceptions.TimeoutError):
        return f"{type(error).__name__}: {error}"
    return repr(error)


def is_cluster(client: object) -> bool:
    return isinstance(client, RedisCluster)


def primaries(client: Redis) -> list[Redis]:
    """A client for each server that holds keys now."""
    cluster: object = client
    if isinstance(cluster, RedisCluster):
        # The client's own list changes only when a command that it routed goes wrong.
        cluster.nodes_manager.initialize()
        return [cluster.get_redis_connection(node) for node in cluster.get_primaries()]
    return [client]


def follow_primary(client: Redis) -> None:
    """For a process that may only read, and so would stay on a former primary for good.

    A replica answers this script with READONLY, on which the client opens all its connections again.
    """
    if not is_cluster(client):  # There a replica redirects reads too.
        with suppress(exceptions.ResponseError):
            client.eval("#!lua flags=allow-oom\nreturn 1", 0)


def connect(url: str, *, connections: int = CONNECTIONS, timeout: float = REPLY_SECONDS) -> Redis:
    """A client with RESP2 replies in bytes that never sends a command twice.

    Only a Cluster is reached at once; its client takes the same commands, so it is typed as the plain one.
    """
    scheme, _, topology = url.partition("://")[0].partition("+")
    if "://" not in url or scheme not in ("redis", "rediss", "unix") or topology not in _TOPOLOGIES:
        raise BadUrl(f"A Redis URL is one of {_FORMS}.")
    limits: dict[str, Any] = {
        "max_connections": connections,
        "queue_class": FairQueue,
        "timeout": _POOL_SECONDS,
        "socket_timeout": timeout,
        "socket_connect_timeout": _CONNECT_SECONDS,
    }
    if scheme == "rediss":
        # Python 3.13 sets this flag, which refuses private authorities that lack an optional extension.
        limits["ssl_exclude_verify_flags"] = [ssl.VERIFY_X509_STRICT]
    try:
        return _TOPOLOGIES[topology](url, limits)
    except ValueError as fault:
        raise BadUrl(f"The Redis URL is wrong ({fault}). It is one of {_FORMS}.") from None


def without_password(url: str) -> str:
    """The URL as it may be shown or logged."""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}"


class _SentinelPool(SentinelConnectionPool, BlockingConnectionPool):
    pass


class _Cluster(RedisCluster):
    def get_node(self, host: Any = None, port: Any = None, node_name: Any = None) -> Any:
        """While a new shard takes its first slot, ASK names a server that is in no map of slots yet."""
        return super().get_node(host, port, node_name) or (ClusterNode(host, port) if host else None)

    def pipeline(self, *arguments: Any, **options: Any) -> Any:
        pipeline: Any = super().pipeline(*arguments, **options)
        pipeline.get_node = self.get_node
        return pipeline


def _single(url: str, limits: dict[str, Any]) -> Redis:
    options = _options(url, limits)
    options["connection_class"] = following(options.get("connection_class", Connection))
    return DirectRedis.from_pool(DirectPool(**options, retry=Retry(NoBackoff(), 0), command_packer=Packer()))


def _sentinel(url: str, limits: dict[str, Any]) -> Redis:
    name = urlsplit(url).path.strip("/")
    if not name:
        raise ValueError("it does not name the primary")
    addresses, options = _several(url, limits)
    watchers = Sentinel(
        addresses,
        sentinel_kwargs={
            "socket_timeout": _CONNECT_SECONDS,
            "socket_connect_timeout": _CONNECT_SECONDS,
            "password": options.pop("sentinel_password", None),
            "protocol": 2,
            "retry": Retry(NoBackoff(), 0),
            **{key: value for key, value in options.items() if key.startswith("ssl")},
        },
    )
    plain = SentinelManagedSSLConnection if options.pop("ssl", False) else SentinelManagedConnection
    options["connection_class"] = following(plain, lambda: watchers.discover_master(name))
    pool = _SentinelPool(name, watchers, **options, retry=Retry(NoBackoff(), 0), command_packer=Packer())
    return Redis.from_pool(pool)


def _cluster(url: str, limits: dict[str, Any]) -> Redis:
    addresses, options = _several(url, limits)
    cluster = _Cluster(
        startup_nodes=[ClusterNode(host, port) for host, port in addresses],
        retry=Retry(NoBackoff(), 0),
        require_full_coverage=False,  # one lost shard must not stop the games on the others
        dynamic_startup_nodes=False,
        connection_pool_class=BlockingConnectionPool,
        **options,
    )
    return cast(Redis, cluster)


def _several(url: str, limits: dict[str, Any]) -> tuple[list[tuple[str, int]], dict[str, Any]]:
    parts = urlsplit(url)
    login, at, hosts = parts.netloc.rpartition("@")
    addresses = []
    for host in hosts.split(","):
        address = urlsplit(f"//{host}")
        if not address.hostname or not address.port:
            raise ValueError("each server needs a host and a port")
        addresses.append((address.hostname, address.port))
    options = _options(urlunsplit(("redis", f"{login}{at}any", "", parts.query, "")), limits)
    del options["host"]
    if parts.scheme.startswith("rediss"):
        options["ssl"] = True
    return addresses, options


def _options(url: str, limits: dict[str, Any]) -> dict[str, Any]:
    """A URL may change the limits, but not the shape of replies, and may not ask for re-sends."""
    options: dict[str, Any] = limits | parse_url(url)
    for resend in ("retry", "retry_on_timeout", "retry_on_error"):
        options.pop(resend, None)
    return options | {"protocol": 2, "legacy_responses": True, "decode_responses": False}


_TOPOLOGIES = {"": _single, "sentinel": _sentinel, "cluster": _cluster}
