"""The version of the key layout, checked before anything else is read."""

from typing import Any

from app.store import keys

STORE_FORMAT = 1
RESTORING = b"restoring"


class WrongFormat(Exception):
    pass


def check_format(redis: Any) -> None:
    """Marks an empty store as ours, and refuses one that another release has laid out."""
    found = redis.get(keys.FORMAT)
    if found is None:
        redis.set(keys.FORMAT, STORE_FORMAT, nx=True)
    elif found == RESTORING:
        raise WrongFormat("A restore into this store has not finished. If it broke off, run it again.")
    elif found != b"%d" % STORE_FORMAT:
        raise WrongFormat(
            f"This store has format {found.decode(errors='replace')}, and this Turnbook reads format "
            f"{STORE_FORMAT}. Run the release that wrote it, or a later one."
        )
