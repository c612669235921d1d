"""Matches between bots: who wins how often, and how long each thinks."""

from collections.abc import Iterable, Sequence
from itertools import count
from math import sqrt
from typing import Any, NamedTuple

from msgspec import field

from domain.bots import choose
from domain.messages import Command, Seat, Shuffled, Value
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer, digest
from domain.table.setup import Setup
from domain.table.state import Table
from replays.arena.bot_process import SECONDS
from replays.arena.offline import Fault, play_out

_Z = 1.959964


class Showing(NamedTuple):
    """How one entry of the line-up did in one game."""

    win: float
    score: int
    decisions: int
    """Steps with more than one legal move."""
    seconds: float
    longest: float
    fault: Fault | None = None
    log: bytes = b""
    """The game's log, if there was a fault."""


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
    faults: dict[str, int] = field(default_factory=dict)
    """How often a bot of one's own raised, stalled or chose an illegal move."""


def play(
    rules: AnyRuleset, bots: Sequence[str], seed: int, number: int, seconds: float = SECONDS
) -> list[Showing]:
    """The match's game of that number, by entry. Each deal is played once in every rotation of the seats."""
    players = len(bots)
    deal, shift = divmod(number, players)
    key = digest("arena", rules.name, players, seed, deal)
    # The piles follow from the key itself, as in every release. Chance during play follows the table's seed.
    shuffles = (event for event in rules.deal(players, Dealer(key)) if type(event) is Shuffled)
    piles = {shuffle.pile: shuffle.order for shuffle in shuffles if shuffle.pile in rules.piles}
    steps = count(1)

    def think(bot: str, table: Table, view: Any, seat: Seat, legal: Sequence[Command]) -> Command:
        chance = digest(key, shift, next(steps))
        return legal[0] if len(legal) == 1 else choose(bot, rules, view, seat, legal, chance)

    seated = [bots[(seat + shift) % players] for seat in range(players)]
    game_id = digest("game", key, shift, *bots)[:16]
    played = play_out(rules, seated, game_id, key, Setup(seed=key, deal=piles or None), think, seconds)
    result, faults = played.table.result, {fault.seat: fault for fault in played.faults}
    assert result is not None
    by_seat = [
        Showing(
            1 / len(result.winners) if seat in result.winners else 0,
            result.scores[seat],
            len(times),
            sum(times),
            max(times, default=0),
            faults.get(seat),
            played.log.export() if seat in faults else b"",
        )
        for seat, times in enumerate(played.times)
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
            by_bot[bot].append(showing._replace(log=b""))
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
        faults={bot: sum(s.fault is not None for s in own) for bot, own in by_bot.items()},
    )
