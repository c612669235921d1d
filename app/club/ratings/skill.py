"""How one game changes its players' skills: openskill's Plackett-Luce model, with fair ties."""

from collections import defaultdict
from collections.abc import Sequence
from math import lcm
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

# Spelt out, so that a change in the library's defaults changes nobody's rating.
_MODEL = PlackettLuce(mu=25.0, sigma=25 / 3, beta=25 / 6, kappa=0.0001, tau=25 / 300)


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma


def mean(skills: Sequence[Skill]) -> Skill:
    return Skill(fmean(skill.mu for skill in skills), fmean(skill.sigma for skill in skills))


def after_game(before: Sequence[Skill], places: Sequence[int], teams: Sequence[int]) -> list[Skill]:
    """All by seat. A team has its best member's place. A member placed behind it is rated at their own."""
    sides = {team: [seat for seat, each in enumerate(teams) if each == team] for team in teams}
    skills = [tuple(before[seat] for seat in seats) for seats in sides.values()]
    best = [min(places[seat] for seat in seats) for seats in sides.values()]
    rated, after = _rate(skills, best), list(before)
    for side, seats in enumerate(sides.values()):
        for member, seat in enumerate(seats):
            own = [places[seat] if each == side else place for each, place in enumerate(best)]
            after[seat] = (rated if own == best else _rate(skills, own))[side][member]
    return after


def _rate(sides: Sequence[tuple[Skill, ...]], places: Sequence[int]) -> list[list[Skill]]:
    """Tied sides take turns in the places that they share, and get the mean.

    The library's own handling of ties can give two who share first place less than the third.
    """
    keys = list(zip(places, sides, strict=True))
    tied = [sorted(key for key in keys if key[0] == place) for place in sorted(set(places))]
    # By place and skill, so that equals gain alike whatever their seats.
    results = defaultdict(list)
    for turn in range(lcm(*map(len, tied))):
        order = [group[(index + turn) % len(group)] for group in tied for index in range(len(group))]
        rated = _MODEL.rate([[_MODEL.rating(*skill) for skill in side] for _, side in order])
        for key, side in zip(order, rated, strict=True):
            results[key].append([Skill(member.mu, member.sigma) for member in side])
    return [[mean(member) for member in zip(*results[key], strict=True)] for key in keys]
