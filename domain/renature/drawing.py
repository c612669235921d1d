"""The table as text."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap

from domain.renature.components import PLANTS, VALUE, domino_name
from domain.renature.state import Dominoes
from domain.renature.view import Area, View
from domain.words import counted

_WIDTH = 100
_DOING = {
    "domino": "to lay or discard a domino",
    "plant": "to plant next to the last domino",
    "close": "to end the turn or buy another",
}
_KEY = [
    "Brook: . free, * start, owl = an animal's first letters, OWL = the last domino.",
    "Land: A = free space of area A, J+1 = with 1 cloud, 3:1 = plant of value 3 of player 1 (n = neutral).",
]


def _board(view: View) -> list[str]:
    cells = {(r, c): mark for r, row in enumerate(view.rows) for c, mark in enumerate(row)}
    for left in view.cloud_spaces:
        cells[left.space] += f"+{left.clouds}"
    for laid in view.dominoes:
        for animal, space in zip(laid.animals, laid.spaces, strict=True):
            cells[space] = animal[:3].upper() if laid is view.dominoes[-1] else animal[:3]
    for area in view.areas:
        for planted in area.plants:
            colour = "n" if planted.seat is None else planted.seat + 1
            cells[planted.space] = f"{VALUE[planted.plant]}:{colour}"
    columns = range(len(view.rows[0]))
    return [
        "   " + "".join(f" {col:^3}" for col in columns),
        *(f"{r:>2} " + "".join(f" {cells[r, c]:^3}" for c in columns) for r in range(len(view.rows))),
    ]


def _area(area: Area) -> str:
    holder = "" if area.taken_by is None else f"player {area.taken_by + 1}"
    paid = " ".join(map(str, area.points or ()))
    back = "?" if area.back is None else area.back
    return f"{area.letter} {area.large:>2}/{area.small:<2} {back:>4}  {holder:<8}  {paid}"


def _named(dominoes: Dominoes) -> str:
    return ", ".join(map(domino_name, dominoes)) or "none"


def _wrapped(label: str, dominoes: Dominoes) -> list[str]:
    return wrap(f"{label}: {_named(dominoes)}", _WIDTH, subsequent_indent="    ", break_on_hyphens=False)


def _player(view: View, seat: int, name: str) -> list[str]:
    player = view.players[seat]
    standing = "final score" if view.to_act is None else "if it ended now"
    own, neutral = (
        ", ".join(f"{supply[plant]} {plant}" for plant in PLANTS)
        for supply in (player.own_plants, player.neutral_plants)
    )
    hand = counted(player.hand_size, "domino", "dominoes") if player.hand is None else _named(player.hand)
    return [
        f"{name} (player {seat + 1}): {counted(player.points, 'point')}, {standing} {player.score}; "
        f"{counted(player.clouds, 'cloud')}",
        f"  own plants: {own}; neutral: {neutral}",
        f"  hand: {hand}; {player.stack_size} in the stack",
        *(_wrapped("  stack", player.stack) if player.stack else ()),
    ]


def draw(view: View, names: Sequence[str]) -> str:
    if view.to_act is None:
        heading = "Every domino is played."
    else:
        doing = "to spend clouds or finish planting" if view.held else _DOING[view.phase]
        heading = f"Turn {view.turn}: {names[view.to_act]} {doing}. The joker is the {view.joker}."
    board, areas = _board(view), ["  token back  holder    paid", *map(_area, view.areas)]
    if (width := len(board[0]) + 3) + max(map(len, areas)) <= _WIDTH:
        table = [f"{left:<{width}}{right}" for left, right in zip_longest(board, areas, fillvalue="")]
    else:
        table = [*board, "", *areas]
    rows = [heading, "", *table, "", *_KEY, ""]
    for seat, name in enumerate(names):
        rows += _player(view, seat, name)
    if view.discarded:
        rows += _wrapped("Discarded", view.discarded)
    if view.spare_dominoes:
        rows += _wrapped("Out of the game", view.spare_dominoes)
    return "\n".join(row.rstrip() for row in rows)
