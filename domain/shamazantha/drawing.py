"""The table as text."""

from collections.abc import Sequence

from domain.shamazantha.components import DISC_SIZE, NAME, POPULATION, ROUNDS
from domain.shamazantha.score import totals
from domain.shamazantha.view import View

_DOING = {"cut": "to cut", "choose": "to choose", "disintegrate": "to disintegrate more or end the turn"}
_VARIETIES = [f"{number} {name}" for number, name in NAME.items()]
_KEY = [f"Varieties: {', '.join(_VARIETIES[:4])},", f"  {', '.join(_VARIETIES[4:])}."]


def _row(label: str, cells: Sequence[object]) -> str:
    return f"  {label:<14}" + "".join(f"{cell!s:>5}" for cell in cells)


def _disc(view: View) -> list[str]:
    if view.phase == "cut":
        return [_row("disc", view.disc)]
    rows = []
    for number, portion in enumerate(view.portions, 1):
        cells: list[object] = ["."] * DISC_SIZE
        for step, parcel in enumerate(portion.parcels):
            cells[(portion.start + step) % DISC_SIZE] = parcel
        rows.append(_row(f"portion {number}", cells))
    return rows


def draw(view: View, names: Sequence[str]) -> str:
    if view.to_act is None:
        rows = [f"All {ROUNDS} rounds are played."]
    else:
        rows = [
            f"Round {view.round} of {ROUNDS}: {names[view.to_act]} {_DOING[view.phase]}.",
            "",
            *_disc(view),
        ]
    rows += ["", _row("variety, prize", list(NAME)), _row("population", list(POPULATION.values()))]
    scores = totals(view)
    for seat, name in enumerate(names):
        standing = "final score" if view.to_act is None else "if it ended now"
        rows.append(f"{name}: population {view.population[seat]}, {standing} {scores[seat]}")
        for label, parcels in (("kept", view.kept[seat]), ("disintegrated", view.disintegrated[seat])):
            rows.append(_row(label, [parcels.count(variety) or "." for variety in NAME]))
    rows += ["", *_KEY]
    if view.face_down is not None:
        piles = [view.face_down[at : at + DISC_SIZE] for at in range(0, len(view.face_down), DISC_SIZE)]
        rows += ["", "Face down: " + " | ".join(" ".join(map(str, pile)) for pile in piles)]
    return "\n".join(rows)
