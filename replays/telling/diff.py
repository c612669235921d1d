"""The first version at which two logs differ, and how."""

from itertools import count
from typing import Any

from domain.messages import Value
from domain.table.messages import GameCreated
from replays.log.changes import Change, changes, plain
from replays.log.files import Unreadable
from replays.log.reader import Reading

_DERIVED = ("hash", "prev", "salt")


class Parting(Value, frozen=True):
    version: int
    sentence: str
    changes: tuple[Change, ...] = ()
    """From the first log's record to the second's."""


def parting(first: Reading, second: Reading) -> Parting | None:
    """None if the logs say the same. It compares what records hold, as a forger may keep their hashes."""
    for version, one, other in zip(count(1), first.records, second.records, strict=False):
        if first.lines[version - 1] != second.lines[version - 1] and (how := _how(plain(one), plain(other))):
            return Parting(version, _sentence(version, first, second), how)
    shared = min(len(first.records), len(second.records))
    stopped = [
        (name, log) for name, log in (("first", first), ("second", second)) if len(log.records) == shared
    ]
    faults = [f"In the {name} log: {log.fault}" for name, log in stopped if log.fault]
    if len(faults) == 2:
        raise Unreadable(f"Neither log can be read to its end. {' '.join(faults)}")
    if faults:
        return Parting(shared + 1, faults[0])
    if len(stopped) == 1:
        longest = max(first.length, second.length)
        sentence = (
            f"The {stopped[0][0]} log ends at version {shared}; the other goes on to version {longest}."
        )
        return Parting(shared + 1, sentence)
    for version, one, other in zip(count(1), first.records, second.records, strict=False):
        if one.seal != other.seal:
            how = tuple(changes({"seal": one.seal}, {"seal": other.seal}))
            return Parting(version, "The records are the same, but their seals differ.", how)
    return None


def _how(one: dict[str, Any], other: dict[str, Any]) -> tuple[Change, ...]:
    """Hashes and salts differ whenever anything does, so they are named only if nothing else is."""
    found = changes({**one, "seal": None}, {**other, "seal": None})
    return tuple([change for change in found if change.path not in _DERIVED] or found)


def _sentence(version: int, first: Reading, second: Reading) -> str:
    if version > 1:
        return f"They agree up to version {version - 1}."
    for name, fork, other in (("first", first, second), ("second", second, first)):
        match fork.records[0].events:
            case (GameCreated(parent=parent), *_) if (
                parent and other.header and parent.game == other.header.game
            ):
                return f"The {name} log is a fork of the other, from its version {parent.version}."
    same_game = first.header and second.header and first.header.game == second.header.game
    return "Their first records differ." if same_game else "They are logs of different games."
