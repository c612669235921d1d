"""Ratings from a round robin of two-player matches: the Bradley-Terry model, on Elo's scale."""

from collections.abc import Mapping, Sequence
from math import log10
from random import Random
from statistics import fmean, quantiles

from domain.messages import Value
from replays.arena.matches import Standings

_DRAWS = 400
_MOST_ROUNDS = 500
Pair = tuple[str, str]


class RoundRobin(Value, frozen=True):
    ruleset: str
    rating: dict[str, int]
    """From the best. The mean is 0, and a lead of 400 means odds of 10 to 1."""
    interval_95: dict[str, tuple[int, int]]
    matches: tuple[Standings, ...]


def round_robin(matches: Sequence[Standings]) -> RoundRobin:
    """Each pair must have played equally often. A game that nobody won counts as a draw.

    Half a win is added to each side of each pair, or a bot that won every game would be infinitely good.
    The interval is the spread of the ratings when each pair's share is drawn from its beta distribution.
    """
    wins: dict[Pair, tuple[float, float]] = {}
    for match in matches:
        one, other = match.bots
        won = match.games * (1 + match.win_share[one] - match.win_share[other]) / 2
        wins[one, other] = won + 0.5, match.games - won + 0.5
    rating = _fit({pair: won / (won + lost) for pair, (won, lost) in wins.items()}, {})
    chance = Random(0)
    draws = [_fit({pair: chance.betavariate(*w) for pair, w in wins.items()}, rating) for _ in range(_DRAWS)]
    ranked = sorted(rating, key=lambda bot: -rating[bot])
    cuts = {bot: quantiles([draw[bot] for draw in draws], n=40) for bot in ranked}
    return RoundRobin(
        matches[0].ruleset,
        {bot: round(rating[bot]) for bot in ranked},
        {bot: (round(cuts[bot][0]), round(cuts[bot][-1])) for bot in ranked},
        tuple(matches),
    )


def _fit(shares: Mapping[Pair, float], start: Mapping[str, float]) -> dict[str, float]:
    """The ratings that make the shares most likely, by Newman's iteration."""
    against: dict[str, list[tuple[str, float]]] = {}
    for (one, other), share in shares.items():
        share = min(max(share, 1e-9), 1 - 1e-9)
        against.setdefault(one, []).append((other, share))
        against.setdefault(other, []).append((one, 1 - share))
    strength = {bot: 10 ** (start.get(bot, 0) / 400) for bot in against}
    for _ in range(_MOST_ROUNDS):
        moved = 0.0
        for bot, results in against.items():
            own = strength[bot]
            won = sum(share * strength[other] / (own + strength[other]) for other, share in results)
            lost = sum((1 - share) / (own + strength[other]) for other, share in results)
            strength[bot] = won / lost
            moved = max(moved, abs(strength[bot] / own - 1))
        if moved < 1e-4:
            break
    mean = fmean(map(log10, strength.values()))
    return {bot: 400 * (log10(value) - mean) for bot, value in strength.items()}
