"""The table as text."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap

from domain.phrases import Say, chained, in_english, phrase, phrase_in, plural
from domain.renature.components import PLANTS, VALUE
from domain.renature.state import Dominoes
from domain.renature.view import Area, View
from domain.renature.words import ANIMAL, PAIR, PLANT, n_clouds, n_points

_WIDTH = 100
_HEADING = {
    "domino": phrase("Turn {n}: {name} to lay or discard a domino."),
    "plant": phrase("Turn {n}: {name} to plant next to the last domino."),
    "close": phrase("Turn {n}: {name} to end the turn or buy another."),
    "held": phrase("Turn {n}: {name} to spend clouds or finish planting."),
}
_KEY = [
    phrase("Brook: . free, * start, owl = an animal's first letters, OWL = the last domino."),
    phrase(
        "Land: A = free space of area A, J+1 = with 1 cloud, "
        "3:1 = plant of value 3 of player 1 (n = neutral)."
    ),
]
_COLUMNS = (
    phrase_in("renature", "token"),
    phrase_in("renature", "back"),
    phrase_in("renature", "holder"),
    phrase_in("renature", "paid"),
)


def _board(view: View, say: Say) -> list[str]:
    cells = {(r, c): mark for r, row in enumerate(view.rows) for c, mark in enumerate(row)}
    for left in view.cloud_spaces:
        cells[left.space] += f"+{left.clouds}"
    for laid in view.dominoes:
        for animal, space in zip(laid.animals, laid.spaces, strict=True):
            letters = say(ANIMAL[animal])[:3]
            cells[space] = letters.upper() if laid is view.dominoes[-1] else letters
    for area in view.areas:
        for planted in area.plants:
            colour = "n" if planted.seat is None else planted.seat + 1
            cells[planted.space] = f"{VALUE[planted.plant]}:{colour}"
    columns = range(len(view.rows[0]))
    return [
        "   " + "".join(f" {col:^3}" for col in columns),
        *(f"{r:>2} " + "".join(f" {cells[r, c]:^3}" for c in columns) for r in range(len(view.rows))),
    ]


def _areas(areas: Sequence[Area], say: Say) -> list[str]:
    rows = [("", *map(say, _COLUMNS))]
    for area in areas:
        holder = (
            "" if area.taken_by is None else say(phrase_in("renature", "player {n}", n=area.taken_by + 1))
        )
        back, paid = "?" if area.back is None else str(area.back), " ".join(map(str, area.points or ()))
        rows.append((area.letter, f"{area.large:>2}/{area.small:<2}", back, holder, paid))
    fronts, backs, holders = (max(len(row[column]) for row in rows) for column in (1, 2, 3))
    return [
        f"{letter:1} {front:<{fronts}} {back:>{backs}}  {holder:<{max(holders, 8)}}  {paid}"
        for letter, front, back, holder, paid in rows
    ]


def _named(dominoes: Dominoes) -> str:
    return chained(map(PAIR.get, dominoes), ", ") or phrase_in("renature", "none")


def _wrapped(line: str) -> list[str]:
    return wrap(line, _WIDTH, subsequent_indent="    ", break_on_hyphens=False)


def _player(view: View, seat: int, name: str, say: Say) -> list[str]:
    player = view.players[seat]
    if view.to_act is None:
        standing = phrase("{name} (player {n_seat}): {points}, final score {n}; {clouds}")
    else:
        standing = phrase("{name} (player {n_seat}): {points}, if it ended now {n}; {clouds}")
    points, clouds = n_points(player.points), n_clouds(player.clouds)
    own, neutral = (
        chained((phrase("{n} {plant}", n=supply[plant], plant=PLANT[plant, False]) for plant in PLANTS), ", ")
        for supply in (player.own_plants, player.neutral_plants)
    )
    hand = (
        plural("{n} domino", "{n} dominoes", player.hand_size) if player.hand is None else _named(player.hand)
    )
    stack = phrase("stack: {dominoes}", dominoes=_named(player.stack or ()))
    return [
        say(standing.format(name=name, n_seat=seat + 1, points=points, n=player.score, clouds=clouds)),
        "  " + say(phrase("own plants: {own}; neutral: {neutral}", own=own, neutral=neutral)),
        "  " + say(phrase("hand: {hand}; {n} in the stack", hand=hand, n=player.stack_size)),
        *(_wrapped("  " + say(stack)) if player.stack else ()),
    ]


def draw(view: View, names: Sequence[str], say: Say = in_english) -> str:
    heading = phrase("Every domino is played.")
    if view.to_act is not None:
        turn = _HEADING["held" if view.held else view.phase].format(n=view.turn, name=names[view.to_act])
        heading = chained([turn, phrase("The joker is the {joker}.", joker=ANIMAL[view.joker])])
    board, areas = _board(view, say), _areas(view.areas, say)
    if (width := len(board[0]) + 3) + max(map(len, areas)) <= _WIDTH:
        table = [f"{left:<{width}}{right}" for left, right in zip_longest(board, areas, fillvalue="")]
    else:
        table = [*board, "", *areas]
    rows = [say(heading), "", *table, "", *map(say, _KEY), ""]
    for seat, name in enumerate(names):
        rows += _player(view, seat, name, say)
    if view.discarded:
        rows += _wrapped(say(phrase("Discarded: {dominoes}", dominoes=_named(view.discarded))))
    if view.spare_dominoes:
        rows += _wrapped(say(phrase("Out of the game: {dominoes}", dominoes=_named(view.spare_dominoes))))
    return "\n".join(row.rstrip() for row in rows)
