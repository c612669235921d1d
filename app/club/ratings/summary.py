"""All that ratings and statistics need to know of a game, from its log alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, permutations

from msgspec.structs import replace

from app.club.ratings.store.exclusions import Exclusions
from app.club.ratings.store.figures import position_of
from app.club.service import Service
from app.games.game import Game
from domain.messages import Seat, Value
from domain.table import messages as m
from domain.table.ending import places
from replays.log.record import Record

BOT = "bot:"


class Seated(Value, frozen=True):
    player: str
    """A person's id, or `bot:NAME`. A seat's result stays with its first player if a substitute takes it."""
    score: int
    place: int
    resigned: bool
    moves: int
    """Without a stand-in's or a substitute's."""
    milliseconds: int
    features: tuple[str, ...]
    team: int = 0
    """The seat's own number, in a game without teams."""
    won: bool = False


class Summary(Value, frozen=True):
    game: str
    ruleset: str
    ending: m.Ending
    started_at: int
    ended_at: int
    """When play stopped. A later ruling on the result does not move it."""
    moves: int
    counted: bool
    rated: bool
    public: bool
    seats: tuple[Seated, ...]
    private: bool | None = None
    """Releases up to 1.1.0 did not keep it. The `refigure` job adds it."""

    @property
    def position(self) -> str:
        return position_of(self.ended_at, self.game)

    @property
    def players(self) -> list[str]:
        """Each once, though a bot may have several seats."""
        return list(dict.fromkeys(seat.player for seat in self.seats))

    @property
    def opponents(self) -> list[tuple[str, str]]:
        """Each pair of players on different teams, both ways round."""
        pairs = ((a.player, b.player) for a, b in permutations(self.seats, 2) if a.team != b.team)
        return [(one, other) for one, other in dict.fromkeys(pairs) if one != other]


def result_version(game: Game) -> int:
    """The last version that gave, changed or took away a result, or 0."""
    for step in game.table.steps():
        if any(isinstance(event, (m.GameEnded, m.GameRewound)) for event in step.events):
            return step.version
    return 0


def summary_of(service: Service, game: Game) -> Summary:
    table, result = game.table, game.table.result
    assert result is not None
    records = service.games.records(game)
    moves, milliseconds = _thinking(game, records)
    teams = table.rules.teams(len(table.chairs)) or range(len(table.chairs))
    seats = tuple(
        Seated(
            f"{BOT}{chair.bot}" if chair.kind == "bot" else game.rated_players[seat] or "",
            result.scores[seat],
            place,
            chair.resigned,
            moves[seat],
            milliseconds[seat],
            tuple(sorted(set(table.rules.features(table.game, seat)))) if result.ending == "played" else (),
            teams[seat],
            seat in result.winners,
        )
        # A game that was never dealt has chairs, but no places.
        for seat, (chair, place) in enumerate(zip(table.chairs, places(table), strict=False))
    )
    counted = table.counts and not table.fixed and not game.private.imported
    ended_at = _ended_at(records)
    summary = Summary(
        game.id,
        table.rules.name,
        result.ending,
        records[table.started - 1].time if table.started else ended_at,
        ended_at,
        sum(step.version > table.started for step in table.line()),
        counted,
        False,
        table.settings.visibility == "public",
        seats,
        table.settings.visibility == "private",
    )
    # A rating says who beats whom, so it takes an opponent and a winner.
    contest = counted and table.rated and summary.opponents and result.winners
    rated = contest and not Exclusions(service.store.redis).has_any(summary.players)
    return replace(summary, rated=bool(rated))


def _ended_at(records: Sequence[Record]) -> int:
    """The time of the first end since the last rewind."""
    ended_at = 0
    for record in reversed(records):
        kinds = set(map(type, record.events))
        if m.GameEnded in kinds:
            ended_at = record.time
        if m.GameRewound in kinds:
            break
    return ended_at


def _thinking(game: Game, records: Sequence[Record]) -> tuple[Counter[Seat], Counter[Seat]]:
    """By seat, the moves that its owner made and the time that they took, less pauses and disputes."""
    table = game.table
    moves: Counter[Seat] = Counter()
    milliseconds: Counter[Seat] = Counter()
    waited, paused, disputed = 0, False, False
    substituted = set[Seat]()
    played = records[table.started - 1 :] if table.started else []
    for before, record in pairwise(played):
        if not (paused or disputed):
            waited += record.time - before.time
        if isinstance(record.command, table.rules.commands):
            seat = record.actor.seat
            if seat is not None and record.actor.role == table.chairs[seat].kind and seat not in substituted:
                moves[seat] += 1
                milliseconds[seat] += waited
            waited = 0
        for event in record.events:
            match event:
                case m.TakenBack() | m.GameRewound() | m.PlayerReturned():
                    waited = 0
                case m.GamePaused() | m.GameResumed() | m.GameEnded():
                    paused = isinstance(event, m.GamePaused)
                case m.SeatSubstituted():
                    substituted.add(event.seat)
                case m.DisputeOpened() | m.DisputeClosed():
                    disputed = isinstance(event, m.DisputeOpened)
    return moves, milliseconds
