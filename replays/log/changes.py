"""What changed between two views, states or records, value by value."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, Literal

import msgspec

from domain.messages import Value
from replays.log.record import canonical

_LONGEST_MATCHED = 1000


class Change(Value, frozen=True):
    """One value that differs. `path` leads to it by keys and indexes, as in `players.0.hand.3`."""

    path: str
    kind: Literal["added", "removed", "changed"]
    before: Any = None
    after: Any = None

    def __str__(self) -> str:
        before, after = (msgspec.json.encode(value).decode() for value in (self.before, self.after))
        what = {"added": f"+ {after}", "removed": f"- {before}", "changed": f"{before} -> {after}"}
        return f"{self.path or 'all'}: {what[self.kind]}"


def plain(value: object) -> Any:
    """The value as JSON data."""
    return msgspec.json.decode(msgspec.json.encode(value))


def changes(before: object, after: object) -> list[Change]:
    """A removed item has its index in the earlier list, and an added one its index in the later list."""
    return list(_between(plain(before), plain(after), ""))


def _between(before: Any, after: Any, path: str) -> Iterator[Change]:
    inside = f"{path}." if path else ""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            if key not in after:
                yield Change(inside + key, "removed", before=before[key])
            elif key not in before:
                yield Change(inside + key, "added", after=after[key])
            else:
                yield from _between(before[key], after[key], inside + key)
    elif isinstance(before, list) and isinstance(after, list):
        for old, new in _differing_runs(before, after):
            if len(old) == len(new):
                for index, other in zip(old, new, strict=True):
                    yield from _between(before[index], after[other], f"{inside}{other}")
            else:
                yield from (Change(f"{inside}{index}", "removed", before=before[index]) for index in old)
                yield from (Change(f"{inside}{index}", "added", after=after[index]) for index in new)
    elif before != after or type(before) is not type(after):
        yield Change(path, "changed", before, after)


def _differing_runs(before: list[Any], after: list[Any]) -> list[tuple[range, range]]:
    # Lists of one length are mostly by seat or by space, where an item's place is its meaning.
    if len(before) == len(after) or max(len(before), len(after)) > _LONGEST_MATCHED:
        return [(range(len(before)), range(len(after)))]
    matcher = SequenceMatcher(None, [*map(canonical, before)], [*map(canonical, after)], autojunk=False)
    return [(range(a, b), range(c, d)) for kind, a, b, c, d in matcher.get_opcodes() if kind != "equal"]
