"""What parcels are worth before the end. Varieties never meet, so each is judged alone."""

from functools import cache, lru_cache

from domain.shamazantha.components import DISC_SIZE, NAME, PARCELS, POPULATION, ROUNDS
from domain.shamazantha.state import Parcels

VARIETIES = tuple(NAME)
_SET_ASIDE = len(PARCELS) - ROUNDS * DISC_SIZE
SALVAGE = 0.25
"""The part of its population that a spare kept parcel is worth: cashing it in costs a turn."""
RIVAL = 1.3
"""Among several opponents, how much likelier than the average the closest rival is to get a parcel."""


@lru_cache(maxsize=8192)
def counts(parcels: Parcels) -> tuple[int, ...]:
    return tuple(map(parcels.count, VARIETIES))


@cache
def prospect(variety: int, own: int, rival: int, left: int, rounds: int, players: int) -> tuple[float, float]:
    """The points still to come for a seat and its closest rival, who keep so many of the variety.

    Each parcel left goes to a seat by chance, which keeps or disintegrates it as suits it best. With
    `rounds` yet to be laid out, some of those parcels will turn out to be set aside.
    """
    population = POPULATION[variety]
    if not left:
        salvage = population * SALVAGE if rounds else 0.0
        return _held(variety, own, rival, salvage), _held(variety, rival, own, salvage)
    mine, theirs = prospect(variety, own, rival, left - 1, rounds, players)

    def rise(kept: tuple[float, float], taker: int) -> tuple[float, float]:
        options = [(kept[0] - mine, kept[1] - theirs), (0.0, population) if taker else (population, 0.0)]
        return max(options, key=lambda gains: gains[taker] - gains[1 - taker] / (players - 1))

    to_me = rise(prospect(variety, own + 1, rival, left - 1, rounds, players), 0)
    to_rival = rise(prospect(variety, own, rival + 1, left - 1, rounds, players), 1)
    share = (1 - _SET_ASIDE / (_SET_ASIDE + rounds * DISC_SIZE) if rounds else 1) / players
    rivals = share * RIVAL if players > 2 else share
    return mine + share * to_me[0] + rivals * to_rival[0], theirs + share * to_me[1] + rivals * to_rival[1]


def _held(variety: int, own: int, rival: int, salvage: float) -> float:
    if own and own >= rival:
        return variety + max(0, own - rival - 1) * salvage
    return own * salvage


@cache
def edge(variety: int, own: int, rival: int, left: int, rounds: int, players: int) -> float:
    """The seat's lead in the variety."""
    mine, theirs = prospect(variety, own, rival, left, rounds, players)
    return mine - theirs / (players - 1)


@cache
def keeping(
    variety: int, offered: int, own: int, rival: int, left: int, rounds: int, players: int
) -> tuple[float, int, float]:
    """For parcels on offer: the lead they add, how many to keep, and what keeping one more would lose."""
    gains = [
        edge(variety, own + kept, rival, left, rounds, players) + (offered - kept) * POPULATION[variety]
        for kept in range(offered + 1)
    ]
    best = max(gains)
    kept = gains.index(best)
    loss = best - gains[kept + 1] if kept < offered else 0.0
    return best - edge(variety, own, rival, left, rounds, players), kept, loss
