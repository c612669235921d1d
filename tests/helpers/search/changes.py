"""Every way to change one thing in some JSON data."""

import json
import os
import time

from tests.helpers.replays.logs import holder, paths

_SECONDS = float(os.environ.get("SEARCH_SECONDS", 0))
"""How long each search may go on, as `make search` sets it. Without it, each takes a small fixed sample."""
DROPPED = object()


def sample(cases, few):
    """The first few cases. A long search goes on with the others until its time is up."""
    until = time.monotonic() + _SECONDS
    for number, case in enumerate(cases):
        if number >= few and time.monotonic() >= until:
            return
        yield case


def at(data, path):
    """The value there, or `DROPPED`."""
    try:
        return holder([data], (0, *path))[(0, *path)[-1]]
    except (LookupError, TypeError):
        return DROPPED


def altered(value):
    """Another value, of the same shape where there is one, so that it gets past a check of types."""
    match value:
        case bool():
            return not value
        case int():
            return value ^ 1
        case str():
            return value[:-1] + ("1" if value.endswith("0") else "0")
        case list():
            return [*value, value[-1] if value else 0]
        case dict():
            return value | {"more": 1}
    return 1


def changed(data, path, value):
    copy = json.loads(json.dumps([data]))
    if value is DROPPED:
        del holder(copy, (0, *path))[path[-1]]
    else:
        holder(copy, (0, *path))[(0, *path)[-1]] = altered(at(data, path)) if value is altered else value
    return copy[0]


def changes(data, other_game, other_versions):
    """Each change as its path, how it is made, and the value to give to `changed`."""
    for path in [(), *paths(data)]:
        own = at(data, path)
        # Past the third, one card of a pile is like another.
        if path and isinstance(path[-1], int) and path[-1] > 2 and not isinstance(own, dict):
            continue
        if path:
            yield path, "dropped", DROPPED
            yield path, "altered", altered
        for how, sources in (("of another game", [other_game]), ("of another version", other_versions)):
            found = (at(source, path) for source in sources)
            if (
                value := next((each for each in found if each not in (own, DROPPED)), DROPPED)
            ) is not DROPPED:
                yield path, how, value
