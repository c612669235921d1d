"""Small helpers for writing sentences."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def spelt(number: int) -> str:
    """A small number as a word."""
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return words[number] if 0 <= number < len(words) else str(number)


def listed(words: Iterable[object], joiner: str = "and") -> str:
    *most, last = [str(word) for word in words] or ["nothing"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def tallied(pairs: Iterable[tuple[str, int]]) -> str:
    """With colons, since a name can end in a number too."""
    return ", ".join(f"{name}: {number}" for name, number in pairs)


def in_words(data: object) -> str:
    """JSON data as plain text, for a game that brings no words of its own."""
    if isinstance(data, dict):
        return ", ".join(f"{str(key).replace('_', ' ')} {in_words(value)}" for key, value in data.items())
    if isinstance(data, list | tuple):
        nested = any(isinstance(item, dict | list | tuple) for item in data)
        return (" / " if nested else " ").join(map(in_words, data)) or "none"
    if isinstance(data, bool):
        return "yes" if data else "no"
    return "none" if data is None else str(data)
