"""A league's standings, from its tables' logs alone. The server and `turnbook verify` both use this."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.messages import Seat, Value
from domain.phrases import chained, phrase
from domain.table import messages as m
from domain.table.ending import places
from domain.table.state import Table

BYE = Fraction(1, 2)
ScoringVersion: TypeAlias = Literal[1, 2]
"""A league keeps the scoring that it began with. Under 1, that of release 1.1.0, not showing up could pay."""
SCORING_VERSION: ScoringVersion = 2
_SCORING = phrase(
    "A table gives each player the share of their opponents that they finished ahead of, with a tie as half: "
    "1 for an outright win and 0 for last place. A bye gives ½."
)
_FORFEITS = phrase(
    "You forfeit a game, and get 0, if you resign, lose on time, never take your seat "
    "or leave most of your moves to a bot."
)
SCORING = {1: _SCORING, 2: chained([_SCORING, _FORFEITS])}
_TIEBREAKS = (
    phrase("most first places"),
    phrase("results against the others who are still level"),
    phrase("the mean points of the opponents met"),
    phrase("the sum of game scores"),
)
TIEBREAKS = {1: _TIEBREAKS, 2: (phrase("fewest forfeits"), *_TIEBREAKS)}


class Outcome(Value, frozen=True):
    """What a table that is over means for its league. Everything is by seat."""

    kind: Literal["played", "walkover", "void", "called_off"]
    places: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    teams: tuple[int, ...] = ()
    winners: tuple[Seat, ...] = ()
    gave_up: tuple[Seat, ...] = ()
    """Those who resigned or forfeited or, in a walkover, never came."""
    left_to_a_bot: tuple[Seat, ...] | UnsetType = UNSET
    """Those for whom a stand-in made most of the moves."""


class Pairing(Value, frozen=True):
    game: str
    players: tuple[int, ...]
    """By seat, each as their number in the league's list of players."""


class Round(Value, frozen=True, omit_defaults=True):
    tables: tuple[Pairing, ...]
    byes: tuple[int, ...]
    left_out: tuple[int, ...] = ()
    """Those who were not seated, as they were suspended."""

    @property
    def players(self) -> set[int]:
        return {*self.byes, *self.left_out, *(number for table in self.tables for number in table.players)}


class StandingsRow(Value, frozen=True):
    rank: int
    number: int
    """The player's number in the league's list, from 0."""
    points: float
    games: int
    byes: int
    wins: int
    head_to_head: int
    """Among players who are still tied: opponents finished ahead of, less opponents finished behind."""
    opponents: float
    score: int
    forfeits: int | None = None
    """Null in a league that began under release 1.1.0, which does not count them."""


def outcome_of(table: Table) -> Outcome | None:
    """None while the game goes on."""
    result, seats = table.result, range(len(table.chairs))
    if result is None:
        return None
    if table.counts:
        teams = table.rules.teams(len(seats)) or seats
        gave_up = tuple(seat for seat in seats if table.chairs[seat].resigned)
        played = Outcome("played", tuple(places(table)), result.scores, tuple(teams), result.winners, gave_up)
        return replace(played, left_to_a_bot=_left_to_a_bot(table) or UNSET)
    if absent := _absent(table):
        return Outcome("walkover", gave_up=absent)
    return Outcome("void" if result.ending == "voided" else "called_off")


def _left_to_a_bot(table: Table) -> tuple[Seat, ...]:
    moves = Counter(
        (step.actor.seat, step.actor.role) for step in table.moves() if step.version > table.started
    )
    return tuple(seat for seat in table.people if moves[seat, "bot"] > moves[seat, "player"])


def _absent(table: Table) -> tuple[Seat, ...]:
    """The seats whose players never came, so that the table was never dealt."""
    last = table.history
    for event in last.events if last and last.actor.role == "clock" else ():
        if isinstance(event, m.SharesWithheld):
            return tuple(event.chairs)
        if isinstance(event, m.TableExpired):
            return tuple(seat for seat, chair in enumerate(table.chairs) if chair.kind == "open")
    return ()


def as_counted(outcome: Outcome, each: Round, pairing: Pairing, version: ScoringVersion) -> Outcome:
    """What a league makes of the outcome at one of a round's tables."""
    seats = range(len(pairing.players))
    left_out = tuple(seat for seat in seats if pairing.players[seat] in each.left_out)
    if left_out and outcome.kind == "called_off":
        outcome = Outcome("walkover", gave_up=left_out)
    out = tuple(sorted({*outcome.gave_up, *(outcome.left_to_a_bot or ())}))
    if version == 1 or not (outcome.kind == "walkover" or outcome.left_to_a_bot):
        return outcome
    order = [(seat in out, outcome.places[seat] if outcome.places else 1) for seat in seats]
    ranked = tuple(1 + sum(other < own for other in order) for own in order)
    all_lost = outcome.kind == "played" and not outcome.winners
    winners = tuple(seat for seat in seats if ranked[seat] == 1 and seat not in out and not all_lost)
    return replace(outcome, places=ranked, teams=outcome.teams or tuple(seats), winners=winners, gave_up=out)


def points_of(outcome: Outcome, seats: int) -> list[Fraction] | None:
    """By seat. None for a table that counts for nothing."""
    if outcome.kind == "walkover":
        return [Fraction(seat not in outcome.gave_up) for seat in range(seats)]
    if outcome.kind != "played":
        return None

    def points(seat: Seat) -> Fraction:
        if seat in outcome.gave_up or not outcome.winners:
            return Fraction(0)
        results = list(_against(outcome, seat).values())
        # Where all are on one team, there is nobody to beat but the game.
        return Fraction(sum(results) + len(results), 2 * len(results)) if results else Fraction(1)

    return [points(seat) for seat in range(seats)]


def _against(outcome: Outcome, seat: Seat) -> dict[Seat, int]:
    """By opponent: 1 for finishing ahead, 0 for level and -1 for behind."""
    own = outcome.places[seat]
    return {
        other: (own < place) - (own > place)
        for other, place in enumerate(outcome.places)
        if outcome.teams[other] != outcome.teams[seat]
    }


class _Record:
    def __init__(self) -> None:
        self.points = Fraction(0)
        self.games = self.byes = self.forfeits = self.wins = self.score = 0
        self.met: list[tuple[int, int]] = []
        """Each opponent of each game, with the result against them."""


class _Merit(NamedTuple):
    """What ranks a player, with the most important field first. More is better."""

    present: bool
    points: Fraction
    less_forfeits: int
    """It comes first, so that a forfeit is always worse than playing on and losing."""
    wins: int
    head_to_head: int
    opponents: Fraction
    score: int


def standings(
    withdrawn: Sequence[bool],
    rounds: Iterable[Round],
    outcomes: Mapping[str, Outcome | None],
    version: ScoringVersion,
) -> list[StandingsRow]:
    """Best first, and those who withdrew after the rest. Players whom nothing separates share a rank."""
    records = _records(rounds, outcomes, version)

    def level(number: int) -> tuple[bool, Fraction, int, int]:
        own = records[number]
        return not withdrawn[number], own.points, -own.forfeits if version > 1 else 0, own.wins

    def merit(number: int) -> _Merit:
        met = records[number].met
        head_to_head = sum(result for other, result in met if level(other) == level(number))
        opponents = Fraction(sum(records[other].points for other, _ in met), len(met) or 1)
        return _Merit(*level(number), head_to_head, opponents, records[number].score)

    merits = [merit(number) for number in range(len(withdrawn))]
    found = [
        StandingsRow(
            1 + sum(other > own for other in merits),
            number,
            rounded(own.points),
            records[number].games,
            records[number].byes,
            own.wins,
            own.head_to_head,
            rounded(own.opponents),
            own.score,
            records[number].forfeits if version > 1 else None,
        )
        for number, own in enumerate(merits)
    ]
    return sorted(found, key=lambda standing: standing.rank)


def told_apart(names: Sequence[str]) -> list[str]:
    """Makes equal names distinct, by adding each player's number in the league's list."""
    times = Counter(name.casefold() for name in names)
    return [f"{name} ({at})" if times[name.casefold()] > 1 else name for at, name in enumerate(names, 1)]


def rounded(points: Fraction) -> float:
    """For showing. Ranks are decided on the exact fractions."""
    return float(round(points, 3))


def _records(
    rounds: Iterable[Round], outcomes: Mapping[str, Outcome | None], version: ScoringVersion
) -> dict[int, _Record]:
    records: defaultdict[int, _Record] = defaultdict(_Record)
    for each in rounds:
        for number in each.byes:
            records[number].byes += 1
            records[number].points += BYE
        for number in set(each.left_out).difference(*(table.players for table in each.tables)):
            records[number].forfeits += 1
        for pairing in each.tables:
            if outcome := outcomes.get(pairing.game):
                _add_game(records, pairing.players, as_counted(outcome, each, pairing, version))
    return records


def _add_game(records: Mapping[int, _Record], players: Sequence[int], outcome: Outcome) -> None:
    for seat, points in enumerate(points_of(outcome, len(players)) or ()):
        record = records[players[seat]]
        record.points += points
        record.games += 1
        record.forfeits += seat in outcome.gave_up
        record.wins += seat in outcome.winners
        record.score += outcome.scores[seat] if outcome.scores else 0
        if outcome.places:
            record.met += [(players[other], how) for other, how in _against(outcome, seat).items()]
