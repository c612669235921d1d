"""Checks a board that a game brings in `options.board`."""

from collections import Counter
from collections.abc import Mapping
from string import ascii_uppercase
from typing import Any

import msgspec

from domain.messages import RuleBroken
from domain.phrases import phrase, phrase_in, plural
from domain.renature.board import BROOK, LONGEST_SIDE, START, Board, Layout
from domain.renature.components import MOST_CLOUDS, Space, at

MOST_STARTS = 16
"""Each chain of dominoes adds places to lay one. With this many, a legal list stays under 2,000."""
MOST_CLOUD_SPACES = 30
_MARKS = frozenset(BROOK + START + ascii_uppercase)


def _fault(sentence: str) -> RuleBroken:
    return RuleBroken("bad_board", sentence)


def _spaces(n: int) -> str:
    return plural("{n} space", "{n} spaces", n)


def board_among(written: object, components: Mapping[str, Any]) -> object:
    """The board itself, whether it comes alone or still inside the components that a client was served."""
    if not isinstance(written, dict) or "board" not in written:
        return written
    for name, value in written.items():
        if name != "board" and (name not in components or components[name] != value):
            raise _fault(
                phrase(
                    "Of the components, a game can change only the board, not {part}.", part=ascii(name[:40])
                )
            )
    return written["board"]


def checked_layout(written: object) -> Layout:
    try:
        layout = msgspec.convert(written, Layout)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause = str(error).replace("`$", "`board")[:200]
        raise _fault(phrase("The board has the wrong shape: {cause}.", cause=cause)) from None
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
        raise _fault(
            phrase(
                "A board has 1 to {n} rows and columns; this one is {n_rows} by {n_columns}.",
                n=LONGEST_SIDE,
                n_rows=height,
                n_columns=width,
            )
        )
    # Most rows have the intended length, even when the first is the faulty one.
    width = Counter(map(len, layout.rows)).most_common(1)[0][0]
    for number, row in enumerate(layout.rows):
        if len(row) != width:
            if len(row) < width:
                uneven = phrase("Row {n_row} has {spaces} where the others have {n}: {place} is missing.")
            else:
                uneven = phrase("Row {n_row} has {spaces} where the others have {n}: {place} is too many.")
            place = at((number, min(len(row), width)))
            raise _fault(uneven.format(n_row=number, spaces=_spaces(len(row)), n=width, place=place))
        for col, mark in enumerate(row):
            if mark not in _MARKS:
                raise _fault(
                    phrase(
                        "The space {place} is marked {mark}. "
                        "Use '.' for brook, '*' for a start space or a letter A to Z for an area.",
                        place=at((number, col)),
                        mark=ascii(mark),
                    )
                )
    wrong_width = phrase("The board's width is given as {n_given}, but its rows make it {n}.")
    wrong_height = phrase("The board's height is given as {n_given}, but its rows make it {n}.")
    for wrong, stated, found in ((wrong_width, layout.width, width), (wrong_height, layout.height, height)):
        if stated not in (None, found):
            raise _fault(wrong.format(n_given=stated, n=found))


def _check_starts(layout: Layout, board: Board) -> None:
    marked = list(board.spaces(board.starts))
    if layout.start_spaces is not None:
        for space in layout.start_spaces:
            if space not in marked:
                raise _fault(
                    phrase("The space {place} is in start_spaces but is not marked '*'.", place=at(space))
                )
        for space in marked:
            if layout.start_spaces.count(space) != 1:
                raise _fault(
                    phrase("The space {place} is marked '*': list it once in start_spaces.", place=at(space))
                )
    if not marked:
        raise _fault(phrase("The board has no start space. Mark a brook space '*'."))
    if len(marked) > MOST_STARTS:
        raise _fault(
            phrase(
                "A board has at most {n} start spaces; {place} is one more.",
                n=MOST_STARTS,
                place=at(marked[MOST_STARTS]),
            )
        )
    if not board.starts & board.unisolated(board.brook):
        raise _fault(
            phrase(
                "No domino could be laid: the start space {place} has no brook next to it.",
                place=at(marked[0]),
            )
        )


def _check_areas(board: Board) -> None:
    if not board.areas:
        raise _fault(phrase("The board has no area. Mark the spaces of each with a letter, A to Z."))
    for letter, area, bank in zip(board.letters, board.areas, board.banks, strict=True):
        first = next(board.spaces(area))
        joined = board.bit[first]
        while more := board.next_to(joined) & area & ~joined:
            joined |= more
        if joined != area:
            # The smaller part is the likelier slip.
            stray, rest = sorted((area & ~joined, joined), key=int.bit_count)
            raise _fault(
                phrase(
                    "Area {area} is in pieces: the space {first} is not joined to {second}.",
                    area=letter,
                    first=at(next(board.spaces(stray))),
                    second=at(next(board.spaces(rest))),
                )
            )
        if not bank & board.unisolated(board.brook):
            raise _fault(
                phrase(
                    "No domino could lie next to area {area}, which begins at {place}.",
                    area=letter,
                    place=at(first),
                )
            )


def _check_sizes(layout: Layout, board: Board) -> None:
    if layout.area_sizes is None:
        return
    for letter, area, size in zip(board.letters, board.areas, board.sizes, strict=True):
        if (stated := layout.area_sizes.get(letter, phrase_in("area size", "none"))) != size:
            raise _fault(
                phrase(
                    "Area {area}, which begins at {place}, has {spaces}, but area_sizes gives it {stated}.",
                    area=letter,
                    place=at(next(board.spaces(area))),
                    spaces=_spaces(size),
                    stated=stated,
                )
            )
    for letter in layout.area_sizes:
        if letter not in board.area_named:
            raise _fault(
                phrase("No space belongs to the area {area} that area_sizes names.", area=ascii(letter[:20]))
            )


def _check_clouds(layout: Layout, board: Board) -> None:
    seen: set[Space] = set()
    for cloud in layout.cloud_spaces:
        space = cloud.row, cloud.col
        place = at(space)
        if space not in board.bit:
            raise _fault(
                phrase("The cloud space {place} is off the board; clouds lie on area spaces.", place=place)
            )
        if space not in board.area_at:
            raise _fault(
                phrase("The cloud space {place} is on the brook; clouds lie on area spaces.", place=place)
            )
        if cloud.area not in (None, letter := board.letters[board.area_at[space]]):
            raise _fault(
                phrase(
                    "The cloud space {place} is in area {area}, not {stated}.",
                    place=place,
                    area=letter,
                    stated=ascii(cloud.area),
                )
            )
        if not 1 <= cloud.clouds <= MOST_CLOUDS:
            raise _fault(
                phrase(
                    "The cloud space {place} must hold 1 to {n} clouds, not {n_given}.",
                    place=place,
                    n=MOST_CLOUDS,
                    n_given=cloud.clouds,
                )
            )
        if space in seen:
            raise _fault(phrase("The cloud space {place} is listed twice.", place=place))
        if len(seen) == MOST_CLOUD_SPACES:
            raise _fault(
                phrase(
                    "The cloud space {place} is one too many: a board has at most {n}.",
                    place=place,
                    n=MOST_CLOUD_SPACES,
                )
            )
        seen.add(space)


def _check_tokens(board: Board) -> None:
    for number, token in enumerate(board.tokens):
        if token.small > token.large:
            raise _fault(
                phrase(
                    "Token {n} has a small number, {n_small}, above its large {n_large}.",
                    n=number,
                    n_small=token.small,
                    n_large=token.large,
                )
            )
    left = Counter(token.large for token in board.tokens)
    for letter, area, size in zip(board.letters, board.areas, board.sizes, strict=True):
        if not left[size]:
            raise _fault(
                phrase(
                    "No token is left for area {area}, which begins at {place}: "
                    "it needs one whose large number is its size, {n}.",
                    area=letter,
                    place=at(next(board.spaces(area))),
                    n=size,
                )
            )
        left[size] -= 1
