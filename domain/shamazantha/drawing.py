"""The table as text."""

from collections.abc import Sequence

from domain.phrases import Say, chained, in_english, phrase, phrase_in
from domain.shamazantha.components import DISC_SIZE, POPULATION, ROUNDS
from domain.shamazantha.score import totals
from domain.shamazantha.view import View
from domain.shamazantha.words import VARIETY

_HEADING = {
    "cut": phrase("Round {n} of {n_rounds}: {name} to cut."),
    "choose": phrase("Round {n} of {n_rounds}: {name} to choose."),
    "disintegrate": phrase("Round {n} of {n_rounds}: {name} to disintegrate more or end the turn."),
}
_VARIETIES = [chained([number, name]) for number, name in VARIETY.items()]
_KEY = phrase(
    "Varieties: {some},\n  {more}.", some=chained(_VARIETIES[:4], ", "), more=chained(_VARIETIES[4:], ", ")
)
# Translators: The labels of the board as text have room for 16 letters.
_PRIZE = phrase_in("shamazantha", "variety, prize")
_KEPT, _GONE = phrase_in("shamazantha", "kept"), phrase_in("shamazantha", "disintegrated")


def _row(label: str, cells: Sequence[object]) -> str:
    first, *others = map(str, cells)
    return f"  {label}" + first.rjust(19 - len(label)) + "".join(f"{cell:>5}" for cell in others)


def _disc(view: View, say: Say) -> list[str]:
    if view.phase == "cut":
        return [_row(say(phrase_in("shamazantha", "disc")), view.disc)]
    rows = []
    for number, portion in enumerate(view.portions, 1):
        cells: list[object] = ["."] * DISC_SIZE
        for step, parcel in enumerate(portion.parcels):
            cells[(portion.start + step) % DISC_SIZE] = parcel
        rows.append(_row(say(phrase("portion {n}", n=number)), cells))
    return rows


def draw(view: View, names: Sequence[str], say: Say = in_english) -> str:
    if view.to_act is None:
        rows = [say(phrase("All {n} rounds are played.", n=ROUNDS))]
        standing = phrase("{name}: population {n_population}, final score {n}")
    else:
        heading = _HEADING[view.phase].format(n=view.round, n_rounds=ROUNDS, name=names[view.to_act])
        rows = [say(heading), "", *_disc(view, say)]
        standing = phrase("{name}: population {n_population}, if it ended now {n}")
    people = _row(say(phrase_in("shamazantha", "population")), list(POPULATION.values()))
    rows += ["", _row(say(_PRIZE), list(VARIETY)), people]
    scores = totals(view)
    for seat, name in enumerate(names):
        rows.append(say(standing.format(name=name, n_population=view.population[seat], n=scores[seat])))
        for label, parcels in ((_KEPT, view.kept[seat]), (_GONE, view.disintegrated[seat])):
            rows.append(_row(say(label), [parcels.count(variety) or "." for variety in VARIETY]))
    rows += ["", say(_KEY)]
    if view.face_down is not None:
        piles = [view.face_down[at : at + DISC_SIZE] for at in range(0, len(view.face_down), DISC_SIZE)]
        shown = " | ".join(" ".join(map(str, pile)) for pile in piles)
        rows += ["", say(phrase("Face down: {piles}", piles=shown))]
    return "\n".join(rows)
