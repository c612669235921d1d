"""A player's results and rating history, as they are served."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from app.club.ratings import estimates, people, privacy, ratings
from app.club.ratings.estimates import Estimate
from app.club.ratings.people import Competitor
from app.club.ratings.rulesets import figures
from app.club.ratings.store.figures import Generation, StoredRating, game_at, time_at
from app.club.ratings.tallies import WHOLE, opponents_list, player_tally, versus_tally
from app.club.service import Service

MOST_OPPONENTS = 20
_OUTCOMES = ("won", "tied", "lost")


class CurrentRating(Struct):
    rating: float
    mu: float
    sigma: float
    games: int
    rank: int | None
    provisional: bool


class HeadToHead(Competitor):
    """`won` counts the games that the player ended ahead of this opponent."""

    games: int
    won: int
    tied: int
    lost: int


class RulesetResults(Struct):
    ruleset: str
    games: int
    won: int
    tied: int
    """First place, shared with an opponent."""
    lost: int
    resigned: int
    win_share: Estimate
    score: Estimate
    moves: int
    seconds_a_move: float | None
    rating: CurrentRating | None
    head_to_head: list[HeadToHead]


class PlayerStatistics(Competitor):
    games: int
    won: int
    tied: int
    lost: int
    rulesets: list[RulesetResults]


class RatingAfter(Struct):
    number: int
    """The player's first rated game is 1."""
    time: int | None
    """Null for a private game, unless the history is your own."""
    game: str | None
    """Null unless the game is public or the history is your own."""
    place: int
    players: int
    rating: float
    mu: float
    sigma: float


class RulesetHistory(Struct):
    ruleset: str
    history: list[RatingAfter]
    """Oldest first."""


class RatingHistory(Competitor):
    rulesets: list[RulesetHistory]


def statistics(
    service: Service,
    player: str,
    rulesets: Sequence[str],
    opponent: str | None = None,
    caller: str | None = None,
) -> PlayerStatistics:
    who = people.find(service, player)
    with_private = caller is not None and caller in (player, opponent)
    if opponent is not None:
        people.find(service, opponent)

    def read(generation: Generation) -> list[RulesetResults]:
        found = generation.tallies(player_tally(ruleset, player) for ruleset in rulesets)
        return [
            _results(
                ruleset,
                Counter(tally),
                _rating(generation, ruleset, player),
                _head_to_head(service, generation, ruleset, player, opponent, with_private),
            )
            for ruleset, tally in zip(rulesets, found, strict=True)
            if tally
        ]

    results = service.store.projections.read(read)
    games, won, tied, lost = (sum(getattr(each, name) for each in results) for name in ("games", *_OUTCOMES))
    return PlayerStatistics(*who, games, won, tied, lost, results)


def _results(
    ruleset: str, tally: Counter[str], rating: CurrentRating | None, head_to_head: list[HeadToHead]
) -> RulesetResults:
    return RulesetResults(
        ruleset,
        tally["games"],
        tally["won"],
        tally["tied"],
        tally["lost"],
        tally["resigned"],
        estimates.share(tally["share"] / WHOLE, tally["games"]),
        estimates.mean(tally["scores"], tally["score_sum"], tally["score_squares"]),
        tally["moves"],
        round(tally["milliseconds"] / tally["moves"] / 1000, 3) if tally["moves"] else None,
        rating,
        head_to_head,
    )


def _rating(generation: Generation, ruleset: str, player: str) -> CurrentRating | None:
    last = generation.ratings(ruleset, [player]).get(player)
    if last is None:
        return None
    provisional = bool(ratings.provisional(generation, ruleset, [player]))
    return CurrentRating(*figures(last), last.games, generation.rank(ruleset, player), provisional)


def _head_to_head(
    service: Service, generation: Generation, ruleset: str, player: str, only: str | None, with_private: bool
) -> list[HeadToHead]:
    met = opponents_list(ruleset, player, with_private=with_private)
    opponents = [only] if only else generation.opponents(met, MOST_OPPONENTS)
    fields = [f"{outcome} {opponent}" for opponent in opponents for outcome in _OUTCOMES]
    counts = generation.counts(versus_tally(ruleset, player, with_private=with_private), fields)
    names, found = people.known_names(service, opponents), []
    for opponent in opponents:
        won, tied, lost = (counts[f"{outcome} {opponent}"] for outcome in _OUTCOMES)
        if games := won + tied + lost:
            found.append(HeadToHead(*people.who(opponent, names), games, won, tied, lost))
    return found


def history(
    service: Service, player: str, caller: str | None, rulesets: Sequence[str], offset: int, limit: int
) -> RatingHistory:
    who = people.find(service, player)

    def shown(after: StoredRating, time: int | None) -> RatingAfter:
        # An unlisted game's id is all that it takes to watch it, so it is as secret as a private one's.
        game = game_at(after.position) if after.public or caller == player else None
        return RatingAfter(after.games, time, game, after.place, after.seats, *figures(after))

    def told(generation: Generation, stored: list[StoredRating]) -> list[RatingAfter]:
        if caller == player:
            return [shown(each, time_at(each.position)) for each in stored]
        return list(map(shown, stored, privacy.public_times(service, generation, stored)))

    def read(generation: Generation) -> list[RulesetHistory]:
        found = {ruleset: generation.history(ruleset, player, offset, limit) for ruleset in rulesets}
        return [RulesetHistory(name, told(generation, each[::-1])) for name, each in found.items() if each]

    return RatingHistory(*who, service.store.projections.read(read))
