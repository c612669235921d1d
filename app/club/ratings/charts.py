"""Summaries, ratings and statistics as SVG charts."""

from itertools import groupby

from app.club.ratings import features
from app.club.ratings.careers import PlayerStatistics, RatingHistory, RulesetResults
from app.club.ratings.estimates import Estimate, Spread
from app.club.ratings.plotting import Dot, Sheet, number
from app.club.ratings.ratings import ENOUGH_OPPONENTS
from app.club.ratings.results import GameResult
from app.club.ratings.rulesets import ComponentWorth, Leaderboard, RulesetStatistics, TableStatistics
from domain import registry
from domain.phrases import Phrase, chained, phrase, phrase_in, plural
from languages import ENGLISH

_PLAYED_OUT = {
    "people": phrase("{games} with {seats} among people, played to the end."),
    "mixed": phrase("{games} with {seats} between people and bots, played to the end."),
    "bots": phrase("{games} with {seats} among bots, played to the end."),
}
_ENDINGS = {"resigned": phrase("Ended early."), "cancelled": phrase("Called off."), "voided": phrase("Void.")}
_UNITS = (
    (phrase_in("may have a fraction", "{n} days"), 86_400),
    (phrase("{n} h"), 3600),
    (phrase("{n} min"), 60),
)
_EXTREMES = 10
_FAIR_SAMPLE = 5


def _title(ruleset: str) -> str:
    return registry.find(ruleset).title


def _percent(share: float) -> str:
    return phrase("{n:.0%}", n=share)


def _tenths(value: float, plus: str = "") -> str:
    return chained(["−" if round(value, 1) < 0 else plus, phrase("{n:.1f}", n=abs(round(value, 1)))], "")


def _duration(seconds: float) -> str:
    for unit, length in _UNITS:
        if seconds >= 2 * length:
            return unit.format(n=number(round(seconds / length, 1)))
    if seconds >= 1:
        return phrase("{n} s", n=number(round(seconds, 1)))
    return phrase("{n} ms", n=round(seconds * 1000))


def _games(games: int) -> str:
    return plural("{n} game", "{n} games", games)


def _dot(label: str, estimate: Estimate, figure: str, note: str = "") -> Dot:
    return Dot(label, estimate.value or 0, estimate.low, estimate.high, figure, note)


def game(result: GameResult, sheet: Sheet) -> str:
    sheet.title(_title(result.ruleset))
    took = _duration((result.ended_at - result.started_at) / 1000)
    length = plural("{n} move in {time}.", "{n} moves in {time}.", result.moves, time=took)
    rated = phrase("Rated.") if result.rated else phrase("Not rated.")
    sheet.note(chained(filter(None, [_ENDINGS.get(result.ending), length, rated])))
    dots = [
        Dot(
            chained([f"{seat.place}.", seat.name]),
            seat.score,
            0,
            seat.score,
            number(seat.score),
            phrase_in("in a chart", "resigned") if seat.resigned else "",
            seat.bot,
        )
        for seat in sorted(result.seats, key=lambda seat: seat.place)
    ]
    if dots:
        sheet.dots(dots)
    return sheet.svg()


def leaderboard(board: Leaderboard, sheet: Sheet) -> str:
    sheet.title(phrase("{game} leaderboard", game=_title(board.ruleset)))
    if not board.players:
        sheet.note(phrase("Nobody is this far down.") if board.total else phrase("No rated games yet."))
        return sheet.svg()
    sheet.note(phrase("A dot is a rating, and its bar reaches to the estimated skill. Squares are bots."))
    if any(each.provisional for each in board.players):
        sheet.note(phrase("* Provisional: fewer than {n} different opponents.", n=ENOUGH_OPPONENTS))
    sheet.dots(
        [
            Dot(
                chained([f"{each.rank}.", each.name]),
                each.rating,
                each.rating,
                each.mu,
                _tenths(each.rating),
                chained([_games(each.games), "*" * each.provisional], ""),
                each.bot,
            )
            for each in board.players
        ]
    )
    return sheet.svg()


def history(ratings: RatingHistory, sheet: Sheet) -> str:
    sheet.title(ratings.name)
    sheet.note(
        phrase(
            "The rating after each game. The dashes are the estimated skill, and the band its uncertainty."
        )
        if ratings.rulesets
        else phrase("No rated games yet.")
    )
    for each in ratings.rulesets:
        last = each.history[-1]
        about = plural(
            "{rating} after {n} game", "{rating} after {n} games", last.number, rating=_tenths(last.rating)
        )
        sheet.heading(_title(each.ruleset))
        sheet.note(about)
        sheet.band([(at.number, at.rating, at.mu, at.mu + 3 * at.sigma) for at in each.history], about)
    return sheet.svg()


def player(statistics: PlayerStatistics, sheet: Sheet) -> str:
    sheet.title(statistics.name)
    games = phrase("{games}. Bars show won, tied and lost.", games=_games(statistics.games))
    sheet.note(games if statistics.games else phrase("No finished games yet."))
    for each in statistics.rulesets:
        sheet.heading(_title(each.ruleset))
        sheet.note(_career(each))
        rows = [(phrase("v {name}", name=met.name), met.won, met.tied, met.lost) for met in each.head_to_head]
        sheet.splits([(phrase("All games"), each.won, each.tied, each.lost), *rows])
    return sheet.svg()


def _career(results: RulesetResults) -> str:
    facts = [_games(results.games)]
    if results.rating:
        facts.append(phrase("rating {n}", n=_tenths(results.rating.rating)))
    if results.score.value is not None:
        facts.append(phrase("mean score {n}", n=_tenths(results.score.value)))
    if results.seconds_a_move is not None:
        facts.append(phrase("{time} a move", time=_duration(results.seconds_a_move)))
    return chained(facts, " · ")


def ruleset(statistics: RulesetStatistics, sheet: Sheet) -> str:
    sheet.title(_title(statistics.ruleset))
    table = max(statistics.tables, key=lambda table: table.played_out, default=None)
    if not (table and table.scores and table.moves and table.seconds):
        sheet.note(phrase("No game has been played to its end yet."))
        return sheet.svg()
    size = plural("{n} seat", "{n} seats", table.players)
    played = _PLAYED_OUT[table.company].format(games=_games(table.played_out), seats=size)
    sheet.note(chained([played, phrase("Pale bars are 95% intervals.")]))
    sheet.heading(phrase("Wins by seat"))
    sheet.note(phrase("The dashes mark an even share."))
    seats = [
        _dot(phrase("Seat {n}", n=each.seat + 1), each.win_share, _percent(each.win_share.value or 0))
        for each in table.seats
    ]
    sheet.dots(seats, _percent, level=sum(each.value for each in seats) / table.players)
    scores = phrase("The median is {n}, and the middle half runs from {n_from} to {n_to} points.")
    moves = phrase("The median is {n}, and the middle half runs from {n_from} to {n_to} moves.")
    took = phrase("The median game took {time}.", time=_duration(table.seconds.median))
    _spread(sheet, phrase("Scores"), table.scores, scores)
    _spread(sheet, phrase("Game length"), table.moves, moves, took)
    _components(sheet, statistics.ruleset, table)
    return sheet.svg()


def _spread(sheet: Sheet, heading: str, spread: Spread, about: Phrase, *more: str) -> None:
    sheet.heading(heading)
    lower, upper = number(spread.lower_quartile), number(spread.upper_quartile)
    sheet.note(chained([about.format(n=number(spread.median), n_from=lower, n_to=upper), *more]))
    sheet.columns([(each.least, each.most, each.count) for each in spread.histogram])


def _components(sheet: Sheet, ruleset: str, table: TableStatistics) -> None:
    # The extremes of tiny samples are noise, and their intervals would squeeze the rest.
    known = [each for each in table.components if each.points.sample >= _FAIR_SAMPLE]
    if table.components and not known:
        sheet.heading(phrase("Worth of components"))
        sheet.note(phrase("None has been compared in {n} games yet.", n=_FAIR_SAMPLE))
    for kind, of_kind in groupby(sorted(known, key=_kind), _kind):
        ranked = sorted(of_kind, key=lambda each: -(each.points.value or 0))
        about = phrase("Points ahead of the seats without it in the same game, and the number of games.")
        if len(ranked) > 2 * _EXTREMES:
            about = chained(
                [about, phrase("The best and worst {n} of {n_all}.", n=_EXTREMES, n_all=len(ranked))]
            )
            ranked = ranked[:_EXTREMES] + ranked[-_EXTREMES:]
        sheet.heading(phrase("Worth by {kind}", kind=kind))
        sheet.note(about)
        sheet.dots([_worth(sheet, ruleset, each) for each in ranked], level=0)


def _kind(worth: ComponentWorth) -> str:
    return features.kind_of(worth.component)


def _worth(sheet: Sheet, ruleset: str, worth: ComponentWorth) -> Dot:
    feature, points = worth.component, worth.points
    name = features.spelt(feature) if sheet.language is ENGLISH else features.name_of(ruleset, feature)
    return _dot(name, points, _tenths(points.value or 0, "+"), str(points.sample))
