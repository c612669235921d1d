"""Matches between bots: who wins how often, and how long each thinks."""

from collections.abc import Iterable, Sequence
from math import sqrt
from time import process_time
from typing import NamedTuple

from domain.bots import choose
from domain.messages import EVERYTHING, Value
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer, digest

_Z = 1.959964


class Showing(NamedTuple):
    """How one entry of the line-up did in one game."""

    win: float
    score: int
    decisions: int
    """Steps with more than one legal move."""
    seconds: float
    longest: float


class Standings(Value, frozen=True):
    """By bot. A bot that is named twice has two seats, and its wins in both are added up."""

    ruleset: str
    bots: tuple[str, ...]
    games: int
    seed: int
    win_share: dict[str, float]
    interval_95: dict[str, tuple[float, float]]
    mean_score: dict[str, float]
    cpu_seconds_a_decision: dict[str, float]
    cpu_seconds_longest: dict[str, float]


def play(rules: AnyRuleset, bots: Sequence[str], seed: int, number: int) -> list[Showing]:
    """The match's game of that number, by entry. Each deal is played once in every rotation of the seats."""
    players = len(bots)
    deal, shift = divmod(number, players)
    key = digest("arena", rules.name, players, seed, deal)
    state = rules.fold(rules.empty(players), rules.deal(players, Dealer(key)))
    times: list[list[float]] = [[] for _ in bots]
    step = 0
    while (seat := rules.to_act(state)) is not None:
        legal, step = rules.legal(state, seat), step + 1
        if len(legal) == 1:
            command = legal[0]
        else:
            bot, view, began = bots[(seat + shift) % players], rules.view(state, seat), process_time()
            command = choose(bot, rules, view, seat, legal, digest(key, shift, step))
            times[seat].append(process_time() - began)
        state = rules.fold(state, rules.decide(state, seat, command))
    ranks = [
        (total, rules.tiebreak(state, seat)) for seat, total in enumerate(rules.totals(state, EVERYTHING))
    ]
    by_seat = [
        Showing((rank == max(ranks)) / ranks.count(rank), rank[0], len(own), sum(own), max(own, default=0))
        for rank, own in zip(ranks, times, strict=True)
    ]
    return [by_seat[(entry - shift) % players] for entry in range(players)]


def wilson(share: float, games: int) -> tuple[float, float]:
    """The 95% score interval of a share."""
    pull = _Z * _Z / games
    middle = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
    return round(max(0.0, middle - reach), 4), round(min(1.0, middle + reach), 4)


def standings(ruleset: str, bots: Sequence[str], seed: int, games: Iterable[list[Showing]]) -> Standings:
    by_bot: dict[str, list[Showing]] = {bot: [] for bot in bots}
    played = 0
    for game in games:
        played += 1
        for bot, showing in zip(bots, game, strict=True):
            by_bot[bot].append(showing)
    shares = {bot: min(1.0, sum(s.win for s in own) / played) for bot, own in by_bot.items()}
    return Standings(
        ruleset,
        tuple(bots),
        played,
        seed,
        win_share={bot: round(share, 6) for bot, share in shares.items()},
        interval_95={bot: wilson(share, played) for bot, share in shares.items()},
        mean_score={bot: round(sum(s.score for s in own) / len(own), 1) for bot, own in by_bot.items()},
        cpu_seconds_a_decision={
            bot: round(sum(s.seconds for s in own) / max(1, sum(s.decisions for s in own)), 6)
            for bot, own in by_bot.items()
        },
        cpu_seconds_longest={bot: round(max(s.longest for s in own), 6) for bot, own in by_bot.items()},
    )
