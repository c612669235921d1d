"""What one game adds to the statistics.

All are whole numbers, so games can be added in any order and removed exactly.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, TypeAlias, get_args

from app.club.ratings.summary import BOT, Seated, Summary

Company: TypeAlias = Literal["people", "mixed", "bots"]
COMPANIES: tuple[Company, ...] = get_args(Company)
WHOLE = 2520
"""One whole win, as a number that up to ten seats can share evenly."""
HUNDREDTHS = 100

_Counts: TypeAlias = Iterator[tuple[str, int]]


def table_tally(ruleset: str, company: Company, players: int) -> str:
    return f"tables:{ruleset}:{company}:{players}"


def player_tally(ruleset: str, player: str) -> str:
    return f"results:{ruleset}:{player}"


def versus_tally(ruleset: str, player: str, *, with_private: bool) -> str:
    return f"{'versus' if with_private else 'open-versus'}:{ruleset}:{player}"


def opponents_list(ruleset: str, player: str, *, with_private: bool) -> str:
    return f"{'opponents' if with_private else 'open-opponents'}:{ruleset}:{player}"


def rivals_tally(ruleset: str, player: str) -> str:
    """By opponent, the rated games against them."""
    return f"rivals:{ruleset}:{player}"


def counts(summary: Summary) -> Iterator[tuple[tuple[str, str], int]]:
    """Each tally and field, with what to add to it."""
    ruleset, bots = summary.ruleset, [seat.player.startswith(BOT) for seat in summary.seats]
    company: Company = "bots" if all(bots) else "mixed" if any(bots) else "people"
    for field, count in _table(summary):
        yield (table_tally(ruleset, company, len(bots)), field), count
    if len(summary.players) == 1 and company == "bots":
        return  # A bot that plays only itself neither wins nor loses.
    for player in summary.players:
        for field, count in _player(summary, player):
            yield (player_tally(ruleset, player), field), count
    for player, opponent in summary.opponents:
        own, other = _mean_place(summary, player), _mean_place(summary, opponent)
        outcome = "won" if own < other else "tied" if own == other else "lost"
        for with_private in _audiences(summary):
            yield (versus_tally(ruleset, player, with_private=with_private), f"{outcome} {opponent}"), 1


def meetings(summary: Summary) -> Iterator[tuple[str, str]]:
    """Each list of opponents, with whom to add to it."""
    for player, opponent in summary.opponents:
        for with_private in _audiences(summary):
            yield opponents_list(summary.ruleset, player, with_private=with_private), opponent


def _audiences(summary: Summary) -> tuple[bool, ...]:
    """Head-to-heads are kept with private games, for the player, and without, for everyone else."""
    return (True, False) if summary.private is False else (True,)


def _table(summary: Summary) -> _Counts:
    yield "games", 1
    seats = summary.seats
    if any(seat.resigned for seat in seats):
        return
    yield "played_out", 1
    yield f"moves {summary.moves}", 1
    yield f"seconds {_two_figures((summary.ended_at - summary.started_at + 500) // 1000)}", 1
    best = {seat.team: seat.score for seat in sorted(seats, key=lambda seat: seat.score)}
    if len(best) > 1:
        first, second, *_ = sorted(best.values(), reverse=True)
        yield f"margin {first - second}", 1
    for number, seat in enumerate(seats):
        yield f"score {seat.score}", 1
        yield f"seat_won {number}", _share(summary, [seat])
        yield f"seat_sum {number}", seat.score
        yield f"seat_squares {number}", seat.score**2
    for feature in sorted({feature for seat in seats for feature in seat.features}):
        yield from _component(summary, feature)


def _component(summary: Summary, feature: str) -> _Counts:
    """Seats at one table are not independent, so the sample is of games: those where only some had it."""
    having = [seat for seat in summary.seats if feature in seat.features]
    lacking = [seat for seat in summary.seats if feature not in seat.features]
    yield f"used {feature}", len(having)
    if lacking:
        lead = round((_mean_score(having) - _mean_score(lacking)) * HUNDREDTHS)
        yield f"split {feature}", 1
        yield f"holders {feature}", len(having)
        yield f"won {feature}", _share(summary, having)
        yield f"lead_sum {feature}", lead
        yield f"lead_squares {feature}", lead**2


def _player(summary: Summary, player: str) -> _Counts:
    own = [seat for seat in summary.seats if seat.player == player]
    share = _share(summary, own)
    yield "games", 1
    yield "won" if share == WHOLE else "tied" if share else "lost", 1
    yield "share", share
    for seat in own:
        yield "resigned", int(seat.resigned)
        yield "moves", seat.moves
        yield "milliseconds", seat.milliseconds
        if summary.ending == "played" and not seat.resigned:
            yield "scores", 1
            yield "score_sum", seat.score
            yield "score_squares", seat.score**2


def _share(summary: Summary, seats: Sequence[Seated]) -> int:
    """The seats' part of the win. Teams share it, and each member has the team's whole part."""
    winning = {seat.team for seat in summary.seats if seat.won}
    return WHOLE * len({seat.team for seat in seats if seat.won}) // (len(winning) or 1)


def _mean_score(seats: Sequence[Seated]) -> Fraction:
    return Fraction(sum(seat.score for seat in seats), len(seats))


def _mean_place(summary: Summary, player: str) -> Fraction:
    own = [seat.place for seat in summary.seats if seat.player == player]
    return Fraction(sum(own), len(own))


def _two_figures(number: int) -> int:
    """Keeps the number of different durations, and so the cost of a read, small."""
    return round(number, min(0, 2 - len(str(number))))
