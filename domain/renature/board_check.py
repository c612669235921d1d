"""Checks a board that a game brings in `options.board`."""

from collections import Counter
from collections.abc import Mapping
from string import ascii_uppercase
from typing import Any

import msgspec

from domain.messages import RuleBroken
from domain.renature.board import BROOK, LONGEST_SIDE, START, Board, Layout
from domain.renature.components import MOST_CLOUDS, Space, at
from domain.words import counted

MOST_STARTS = 16
"""Each chain of dominoes adds places to lay one. With this many, a legal list stays under 2,000."""
MOST_CLOUD_SPACES = 30
_MARKS = frozenset(BROOK + START + ascii_uppercase)


def _fault(sentence: str) -> RuleBroken:
    return RuleBroken("bad_board", sentence)


def board_among(written: object, components: Mapping[str, Any]) -> object:
    """The board itself, whether it comes alone or still inside the components that a client was served."""
    if not isinstance(written, dict) or "board" not in written:
        return written
    for name, value in written.items():
        if name != "board" and (name not in components or components[name] != value):
            raise _fault(f"Of the components, a game can change only the board, not {name[:40]!a}.")
    return written["board"]


def checked_layout(written: object) -> Layout:
    try:
        layout = msgspec.convert(written, Layout)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause = str(error).replace("`$", "`board")[:200]
        raise _fault(f"The board has the wrong shape: {cause}.") from None
    _check_rows(layout)
    board = Board(layout)
    _check_starts(layout, board)
    _check_areas(board)
    _check_sizes(layout, board)
    _check_clouds(layout, board)
    _check_tokens(board)
    return layout


def _check_rows(layout: Layout) -> None:
    height, width = len(layout.rows), len(layout.rows[0]) if layout.rows else 0
    if not (0 < height <= LONGEST_SIDE and 0 < width <= LONGEST_SIDE):
        raise _fault(f"A board has 1 to {LONGEST_SIDE} rows and columns; this one is {height} by {width}.")
    # Most rows have the intended length, even when the first is the faulty one.
    width = Counter(map(len, layout.rows)).most_common(1)[0][0]
    for number, row in enumerate(layout.rows):
        if len(row) != width:
            raise _fault(
                f"Row {number} has {counted(len(row), 'space')} where the others have {width}: "
                f"{at((number, min(len(row), width)))} is {'missing' if len(row) < width else 'too many'}."
            )
        for col, mark in enumerate(row):
            if mark not in _MARKS:
                raise _fault(
                    f"The space {at((number, col))} is marked {mark!a}. "
                    f"Use '{BROOK}' for brook, '{START}' for a start space or a letter A to Z for an area."
                )
    for name, stated, found in (("width", layout.width, width), ("height", layout.height, height)):
        if stated not in (None, found):
            raise _fault(f"The board's {name} is given as {stated}, but its rows make it {found}.")


def _check_starts(layout: Layout, board: Board) -> None:
    marked = list(board.spaces(board.starts))
    if layout.start_spaces is not None:
        for space in layout.start_spaces:
            if space not in marked:
                raise _fault(f"The space {at(space)} is in start_spaces but is not marked '{START}'.")
        for space in marked:
            if layout.start_spaces.count(space) != 1:
                raise _fault(f"The space {at(space)} is marked '{START}': list it once in start_spaces.")
    if not marked:
        raise _fault(f"The board has no start space. Mark a brook space '{START}'.")
    if len(marked) > MOST_STARTS:
        raise _fault(
            f"A board has at most {MOST_STARTS} start spaces; {at(marked[MOST_STARTS])} is one more."
        )
    if not board.starts & board.unisolated(board.brook):
        raise _fault(f"No domino could be laid: the start space {at(marked[0])} has no brook next to it.")


def _check_areas(board: Board) -> None:
    if not board.areas:
        raise _fault("The board has no area. Mark the spaces of each with a letter, A to Z.")
    for letter, area, bank in zip(board.letters, board.areas, board.banks, strict=True):
        first = next(board.spaces(area))
        joined = board.bit[first]
        while more := board.next_to(joined) & area & ~joined:
            joined |= more
        if joined != area:
            # The smaller part is the likelier slip.
            stray, rest = sorted((area & ~joined, joined), key=int.bit_count)
            raise _fault(
                f"Area {letter} is in pieces: the space {at(next(board.spaces(stray)))} "
                f"is not joined to {at(next(board.spaces(rest)))}."
            )
        if not bank & board.unisolated(board.brook):
            raise _fault(f"No domino could lie next to area {letter}, which begins at {at(first)}.")


def _check_sizes(layout: Layout, board: Board) -> None:
    if layout.area_sizes is None:
        return
    for letter, area, size in zip(board.letters, board.areas, board.sizes, strict=True):
        if (stated := layout.area_sizes.get(letter, "none")) != size:
            raise _fault(
                f"Area {letter}, which begins at {at(next(board.spaces(area)))}, "
                f"has {counted(size, 'space')}, but area_sizes gives it {stated}."
            )
    for letter in layout.area_sizes:
        if letter not in board.area_named:
            raise _fault(f"No space belongs to the area {letter[:20]!a} that area_sizes names.")


def _check_clouds(layout: Layout, board: Board) -> None:
    seen: set[Space] = set()
    for cloud in layout.cloud_spaces:
        space = cloud.row, cloud.col
        name = f"The cloud space {at(space)}"
        if space not in board.area_at:
            where = "on the brook" if space in board.bit else "off the board"
            raise _fault(f"{name} is {where}; clouds lie on area spaces.")
        if cloud.area not in (None, letter := board.letters[board.area_at[space]]):
            raise _fault(f"{name} is in area {letter}, not {cloud.area!a}.")
        if not 1 <= cloud.clouds <= MOST_CLOUDS:
            raise _fault(f"{name} must hold 1 to {MOST_CLOUDS} clouds, not {cloud.clouds}.")
        if space in seen:
            raise _fault(f"{name} is listed twice.")
        if len(seen) == MOST_CLOUD_SPACES:
            raise _fault(f"{name} is one too many: a board has at most {MOST_CLOUD_SPACES}.")
        seen.add(space)


def _check_tokens(board: Board) -> None:
    for number, token in enumerate(board.tokens):
        if token.small > token.large:
            raise _fault(f"Token {number} has a small number, {token.small}, above its large {token.large}.")
    left = Counter(token.large for token in board.tokens)
    for letter, area, size in zip(board.letters, board.areas, board.sizes, strict=True):
        if not left[size]:
            raise _fault(
                f"No token is left for area {letter}, which begins at {at(next(board.spaces(area)))}: "
                f"it needs one whose large number is its size, {size}."
            )
        left[size] -= 1
