"""Small helpers for writing sentences."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def listed(words: Iterable[object], joiner: str = "and") -> str:
    *most, last = [str(word) for word in words] or ["nothing"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def tallied(pairs: Iterable[tuple[str, int]]) -> str:
    """With colons, since a name can end in a number too."""
    return ", ".join(f"{name}: {number}" for name, number in pairs)
