"""The version of the key layout, checked before anything else is read."""

from typing import Any

from app.platform.store import keys
from app.platform.store.connection import is_cluster

STORE_FORMAT = 3
FORMATS = (1, 2, 3)
"""Each adds to the one before, so an older store is served as it is while workers bring it up to date."""
RESTORING = b"restoring"


class WrongFormat(Exception):
    pass


def format_of(redis: Any) -> int | None:
    """None for a store that is new. Refuses one that this release cannot read."""
    found = redis.get(keys.FORMAT)
    if found == RESTORING:
        raise WrongFormat("A restore into this store has not finished. If it broke off, run it again.")
    if found is not None and found not in (b"%d" % known for known in FORMATS):
        raise WrongFormat(
            f"This store has format {found.decode(errors='replace')}, and this Turnbook reads formats "
            f"up to {STORE_FORMAT}. Run the release that wrote it, or a later one."
        )
    return None if found is None else int(found)


def is_new(redis: Any) -> bool:
    return not redis.exists(keys.FORMAT)


def mark_format(redis: Any) -> None:
    # Also on a Redis that is full, where packing is the cure.
    redis.eval("#!lua flags=allow-oom\nredis.call('SET', KEYS[1], ARGV[1])", 1, keys.FORMAT, STORE_FORMAT)


def use_tags_of(redis: Any) -> None:
    """Makes this process name keys as that store does. A new store on a Cluster gets the even tags."""
    even = False
    if is_cluster(redis):
        if is_new(redis):
            redis.set(keys.EVEN_TAGS, 1)
        even = bool(redis.exists(keys.EVEN_TAGS))
    keys.use_tags(even=even)
