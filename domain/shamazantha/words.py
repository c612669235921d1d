"""What players call the parcels. Views and notation keep the plain names in components.py."""

from functools import cache

from domain.phrases import named, plural
from domain.shamazantha.components import NAME

VARIETY = {number: named(name) for number, name in NAME.items()}


@cache
def n_points(n: int) -> str:
    return plural("{n} point", "{n} points", n)
