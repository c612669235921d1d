"""Choosing one of any number of lines: by number, a few words at a time, or by typing words from it."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import count, takewhile
from typing import Any, TypeVar

from app.cli.terminal import said, say, sentence_of
from domain.messages import RuleBroken
from domain.phrases import chained, phrase, phrase_in

T = TypeVar("T")
PAGE = 20
_WORD = re.compile(r"\d+,\d+|[^\W_]+|\|")
_PIECE = re.compile(r" *[^ ,]+,?| *,")
"""A word, or the row or the column of a place."""


def ask(question: str) -> str:
    """Raises EOFError once there is nobody left to ask. `question` is never another player's text."""
    return input(f"{said(question)} ").strip()


def agreed(question: str, unless_told: bool = True) -> bool:
    while True:
        answer = ask(f"{said(question)} {'[Y/n]' if unless_told else '[y/N]'}").lower()
        if answer in ("", "y", "yes", "n", "no"):
            return answer.startswith("y") if answer else unless_told


def number(question: str, least: int, most: int, default: int) -> int:
    while answer := ask(
        chained([question, phrase("({n_least} to {n_most})", n_least=least, n_most=most), f"[{default}]"])
    ):
        if re.fullmatch("[0-9]{1,9}", answer) and least <= int(answer) <= most:
            return int(answer)
    return default


def grouped(lines: Sequence[str], among: Sequence[int]) -> list[tuple[str, list[int]]]:
    """The lines by their first words: as many words as still give at most a page, where that can be."""
    words = {index: _PIECE.findall(lines[index]) for index in among}
    groups = [[index] for index in among]
    if len(among) > PAGE:
        best: list[list[int]] = []
        for length in range(1, max(map(len, words.values())) + 1):
            found: dict[tuple[str, ...], list[int]] = {}
            for index in among:
                found.setdefault(tuple(words[index][:length]), []).append(index)
            if len(found) > PAGE and len(best) > 1:
                break
            best = list(found.values())
        groups = best if len(best) > 1 else groups

    def label(group: list[int]) -> str:
        columns = zip(*(words[index] for index in group), strict=False)
        shared = "".join(column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns))
        return shared if len(group) == 1 else f"{shared.rstrip()} ... ({len(group)})"

    return [(label(group), group) for group in groups]


def matching(lines: Sequence[str], among: Sequence[int], typed: str) -> list[int]:
    """The best that there are: with the words in a row, in order, anywhere, or as beginnings of words."""
    wanted = _WORD.findall(typed.casefold())
    words = {index: _WORD.findall(lines[index].casefold()) for index in among}
    tests: list[Callable[[list[str]], bool]] = [
        lambda own: f" {' '.join(wanted)} " in f" {' '.join(own)} ",
        lambda own: _in_order(wanted, own),
        lambda own: set(wanted) <= set(own),
        lambda own: all(any(word.startswith(each) for word in own) for each in wanted),
    ]
    found = ([index for index in among if test(words[index])] for test in tests)
    return next(filter(None, found), []) if wanted else []


def _in_order(wanted: Sequence[str], own: Sequence[str]) -> bool:
    rest = iter(own)
    return all(word in rest for word in wanted)


def choose(
    lines: Sequence[str], letters: Mapping[str, str], read: Callable[[str], list[Any]] | None = None
) -> int | str | list[Any]:
    """The index of a line, or one of the letters, which are given with what each one does.

    With `read`, also the moves that it finds in the answer. If it refuses, the words narrow the menu.
    """
    lines = list(map(said, lines))
    trail, first = [list(range(len(lines)))], 0
    while True:
        groups = grouped(lines, trail[-1])
        shown = zip(count(first + 1), groups[first : first + PAGE])
        more, narrowed = first + PAGE < len(groups), len(trail) > 1
        hints = [
            *([phrase_in("terminal", "a number, or words to look for")] if len(trail[-1]) > PAGE else []),
            *([phrase_in("terminal", "or type your move")] if read else []),
            *([phrase("Enter: {n} more", n=len(groups) - first - PAGE)] if more else []),
            *([phrase_in("terminal", "-: back")] if narrowed else []),
            *(f"{letter}: {said(what)}" for letter, what in letters.items()),
        ]
        say(*(f"{place:>3}. {label}" for place, (label, _) in shown), f"({'; '.join(map(said, hints))})")
        answer = ask(">")
        if not answer:
            first = first + PAGE if more else 0
            continue
        if answer.lower() in letters:
            return answer.lower()
        first = 0
        if answer == "-":
            trail = trail[:-1] or trail
        elif re.fullmatch("[0-9]{1,6}", answer):
            if not 1 <= int(answer) <= len(groups):
                say(phrase("There is no number {answer}.", answer=answer))
            elif len(found := groups[int(answer) - 1][1]) == 1:
                return found[0]
            else:
                trail.append(found)
        else:
            fault: str = phrase("Nothing here has the words {answer}.", answer=repr(answer))
            try:
                if read:
                    return read(answer)
            except RuleBroken as broken:
                fault = sentence_of(broken)
            if ";" not in answer and (found := matching(lines, trail[-1], answer)):
                trail.append(found)
            else:
                say(fault)


def pick(options: Sequence[tuple[str, T]]) -> T | None:
    """The value beside the chosen line, or None to go back."""
    chosen = choose([line for line, _ in options], {"q": phrase_in("terminal", "never mind")})
    return options[chosen][1] if isinstance(chosen, int) else None
