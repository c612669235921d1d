"""A ruleset's leaderboard and statistics, as they are served."""

from collections import defaultdict

from msgspec import Struct

from app.club.ratings import estimates, features, privacy, ratings
from app.club.ratings.estimates import Estimate, Spread
from app.club.ratings.people import Competitor, known_names, who
from app.club.ratings.store.figures import Generation, StoredRating
from app.club.ratings.tallies import COMPANIES, HUNDREDTHS, WHOLE, Company, table_tally
from app.club.service import Service
from domain.ruleset import AnyRuleset


class Ranked(Competitor):
    rank: int
    rating: float
    """mu - 3 sigma: a skill that the player very likely has at least."""
    mu: float
    sigma: float
    games: int
    last_played_at: int | None
    """Null if that game was private."""
    provisional: bool
    """Too few different opponents so far. Such players are listed after the rest."""


class Leaderboard(Struct):
    ruleset: str
    total: int
    updating: bool
    """A result has come in or changed, and not every rating has caught up."""
    players: list[Ranked]


class SeatAdvantage(Struct):
    seat: int
    win_share: Estimate
    score: Estimate


class ComponentWorth(Struct):
    """The estimates are over the games in which some seats had it and others did not."""

    component: str
    used: int
    """By how many seats, in all games."""
    points: Estimate
    """The mean score of the seats with it, less that of the seats without."""
    win_share: Estimate
    fair_share: float | None
    """The win share that those seats would have by their number alone."""
    label: str
    """`component` in words."""


class TableStatistics(Struct):
    """The games of one company and size. All but `games` is from those in which nobody gave up."""

    company: Company
    players: int
    games: int
    played_out: int
    seats: list[SeatAdvantage]
    moves: Spread | None
    seconds: Spread | None
    scores: Spread | None
    margins: Spread | None
    """The best score less the second best, of different teams. Null where nobody has an opponent."""
    components: list[ComponentWorth]


class RulesetStatistics(Struct):
    ruleset: str
    games: int
    tables: list[TableStatistics]


def figures(rating: StoredRating) -> tuple[float, float, float]:
    """Rating, mu and sigma."""
    return round(rating.rating / 1e6, 3), round(rating.mu / 1e6, 3), round(rating.sigma / 1e6, 3)


def leaderboard(service: Service, ruleset: str, offset: int, limit: int) -> Leaderboard:
    def read(generation: Generation) -> Leaderboard:
        while True:
            players, total = generation.board(ruleset, offset, limit)
            names = known_names(service, players)
            if not (forgotten := [player for player in players if player not in names]):
                break
            # They were forgotten while a job was rating their last game.
            generation.unlist([ruleset], forgotten)
        # A job may have come between the two reads, so the order is taken from the second.
        untried, last_of = (
            ratings.provisional(generation, ruleset, players),
            generation.ratings(ruleset, players),
        )
        found = sorted(last_of.items(), key=lambda each: (each[0] in untried, -each[1].rating))
        times = privacy.public_times(service, generation, [last for _, last in found])
        ranked = [
            Ranked(
                *who(player, names),
                rank,
                *figures(last),
                last.games,
                time,
                player in untried,
            )
            for rank, ((player, last), time) in enumerate(zip(found, times, strict=True), offset + 1)
        ]
        accounts = service.store.players.find_all(players)
        for each in ranked:
            each.bot = accounts[each.player].bot if each.player in accounts else each.bot
        return Leaderboard(ruleset, total, bool(generation.marks(ruleset, 1)), ranked)

    return service.store.projections.read(read)


def statistics(
    service: Service, rules: AnyRuleset, company: Company | None = None, players: int | None = None
) -> RulesetStatistics:
    kinds = [
        (each, size)
        for each in COMPANIES
        for size in range(rules.min_players, rules.max_players + 1)
        if company in (None, each) and players in (None, size)
    ]
    names = [table_tally(rules.name, *kind) for kind in kinds]
    found = service.store.projections.read(lambda generation: generation.tallies(names))
    tables = [_table(rules.name, *kind, tally) for kind, tally in zip(kinds, found, strict=True) if tally]
    return RulesetStatistics(rules.name, sum(table.games for table in tables), tables)


def _table(ruleset: str, company: Company, players: int, tally: dict[str, int]) -> TableStatistics:
    by: defaultdict[str, defaultdict[str, int]] = defaultdict(lambda: defaultdict(int))
    for field, count in tally.items():
        measure, _, subject = field.partition(" ")
        by[measure][subject] = count
    played = by["played_out"][""]

    def spread(measure: str) -> Spread | None:
        return estimates.spread({int(value): times for value, times in by[measure].items()})

    def seat(number: str) -> SeatAdvantage:
        score = estimates.mean(played, by["seat_sum"][number], by["seat_squares"][number])
        return SeatAdvantage(int(number), estimates.share(by["seat_won"][number] / WHOLE, played), score)

    def component(name: str) -> ComponentWorth:
        split = by["split"][name]
        return ComponentWorth(
            name,
            by["used"][name],
            estimates.mean(split, by["lead_sum"][name], by["lead_squares"][name], HUNDREDTHS),
            estimates.share(by["won"][name] / WHOLE, split),
            round(by["holders"][name] / split / players, 4) if split else None,
            features.label(ruleset, name),
        )

    return TableStatistics(
        company,
        players,
        by["games"][""],
        played,
        [seat(str(number)) for number in range(players)],
        spread("moves"),
        spread("seconds"),
        spread("score"),
        spread("margin"),
        [component(name) for name in sorted(by["used"])],
    )
