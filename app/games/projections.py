"""Projects a game onto its listings and its outbox tasks, which are stored with each new record."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from app.games.game import Game
from app.games.policies import Policies
from app.games.store.streams import Effects
from app.platform.store.outbox import LEASE_MS, Task
from domain.bots import SLOW_BOTS
from domain.table import messages as m
from domain.table import requests
from replays.log.record import Record

K = TypeVar("K")
Awaited: TypeAlias = Literal["move", "takeback_answer", "share", "challenge"]

DISPUTES = "disputes"
_NO_DEADLINE = 10**15
"""Ranks a game without a clock after every game with one."""


def inbox_of(player: str) -> str:
    return f"inbox:{player}"


def games_of(player: str, status: str) -> str:
    return f"games:{status}:{player}"


def lobby_of(ruleset: str) -> str:
    return f"lobby:{ruleset}"


def listings(game: Game) -> dict[str, int]:
    """The game's rank on each listing. Lower comes first, so the newest first is a negative time."""
    table = game.table
    ranks = {games_of(member, table.status): -table.created_at for member in game.members}
    if game.private.imported:
        return ranks
    if table.status == "waiting" and table.settings.visibility == "public" and has_free_seat(game):
        ranks[lobby_of(table.rules.name)] = -table.created_at
    if table.dispute:
        ranks[DISPUTES] = table.dispute.opened_at
    for player in waited_for(game):
        ranks[inbox_of(player)] = deadline_for(game, player) or _NO_DEADLINE + (
            table.turn_began_at or table.created_at
        )
    return ranks


def has_free_seat(game: Game) -> bool:
    chairs = enumerate(game.table.chairs)
    return any(place.kind == "open" and not game.kept_for(chair) for chair, place in chairs)


def deadline_for(game: Game, player: str | None) -> int | None:
    """The player's own deadline, or else the nearest."""
    table, seat = game.table, game.seat_of(player)
    return (seat is not None and table.deadline_of(seat)) or table.turn_deadline


def waited_for(game: Game) -> dict[str, Awaited]:
    """The people whom the game waits for, and what it wants of each."""
    table, private, players = game.table, game.private, game.players
    wanted: dict[str | None, Awaited] = {}
    if table.status == "waiting":
        if private.challenge or private.league:
            wanted = {game.kept_for(chair): "challenge" for chair in range(len(players))}
        wanted |= {players[seat]: "share" for seat in table.awaiting_shares}
    if table.takeback:
        wanted = {players[seat]: "takeback_answer" for seat in table.takeback.waiting_for}
    wanted |= {players[seat]: "move" for seat in table.acting if not table.chairs[seat].bot}
    return {player: what for player, what in wanted.items() if player}


def bot_turn(game: Game) -> Task:
    """The task for a bot's move. Slow bots and games without people have queues of their own."""
    table = game.table
    if all(chair.bot or chair.resigned for chair in table.chairs):
        queue = "unattended"
    elif table.bot_to_act in SLOW_BOTS:
        queue = "experts"
    else:
        return Task("bots", "bot_turn", game.id, (str(table.version), game.private.host))
    # The relay shares these two queues out by payer.
    return Task(queue, "bot_turn", game.id, (str(table.version), game.payer))


def analysis(game: Game) -> Task:
    return Task("analysis", "analyse", game.id, (str(game.analysed_version),))


def standing_tasks(game: Game, policies: Policies) -> dict[Task, int]:
    """The tasks that this state of the game needs, with due times. A later record drops stale ones."""
    table, tasks = game.table, {}
    if game.private.imported:
        return {}
    if table.bot_to_act:
        tasks[bot_turn(game)] = table.time
    if table.due is not None:
        # On the bots' queue, where nothing slow can hold it up.
        tasks[Task("bots", "deadline", game.id, (str(table.due), game.private.host))] = table.due
    return tasks | policies.standing_tasks(game)


class Standing(NamedTuple):
    """What one state of a game has in the store beside its log."""

    listings: dict[str, int]
    tasks: dict[Task, int]


def _standing(game: Game | None, policies: Policies) -> Standing:
    return Standing(listings(game), standing_tasks(game, policies)) if game else Standing({}, {})


def _caused_tasks(game: Game, record: Record, policies: Policies) -> Iterator[Task]:
    for event in record.events:
        if isinstance(event, (m.GameEnded, m.GameRewound)):
            yield Task("projections", "summarise", game.id, (str(record.version),))
        if isinstance(event, m.GameEnded) and game.table.counts:
            yield analysis(game)
        if isinstance(
            event, (m.GameCreated, m.PlayerJoined, m.GameStarted, m.SeatSubstituted, m.GameRewound)
        ):
            # Someone may be on vacation, or have been suspended or deleted while this record was on its way.
            yield Task("projections", "check_seats", game.id, (str(record.version),))
    yield from policies.caused_tasks(game, record)


def _changed(before: dict[K, int], after: dict[K, int]) -> dict[K, int | None]:
    gone: dict[K, int | None] = {key: None for key in before if key not in after}
    return gone | {key: value for key, value in after.items() if before.get(key) != value}


def _same_turn_goes_on(before: Game, after: Game, records: Sequence[Record]) -> bool:
    """Whether a person only made a step inside their turn, which changes no listing and no task."""
    table = before.table
    if table.turns != after.table.turns or table.bot_to_act or requests.any_open(table):
        return False
    return all(isinstance(record.command, table.rules.commands) for record in records)


def effects(
    before: Game | None,
    after: Game,
    records: Sequence[Record],
    bot_goes_on: bool,
    policies: Policies,
    known: Standing | None,
) -> tuple[Effects, Standing | None]:
    """What to write with the records, and what the next call can take as `known` of its `before`.

    `bot_goes_on` says that the caller will make the next bot move itself, so that task starts leased.
    """
    if before and _same_turn_goes_on(before, after, records):
        return Effects({}, {}, after.members, wake_relay=False), known
    now = after.table.time
    old, new = known or _standing(before, policies), _standing(after, policies)
    tasks = _changed(old.tasks, new.tasks)
    if not after.private.imported:
        tasks |= {task: now for record in records for task in _caused_tasks(after, record, policies)}
    bot_waits = bool(after.table.bot_to_act) and not after.private.imported
    if bot_waits and bot_goes_on and before and bot_turn(before).queue == (task := bot_turn(after)).queue:
        tasks[task], bot_waits = now + LEASE_MS[task.queue], False
    followers = list(dict.fromkeys((*after.members, *after.referees, *after.turned_away)))
    return Effects(_changed(old.listings, new.listings), tasks, followers, wake_relay=bot_waits), new
