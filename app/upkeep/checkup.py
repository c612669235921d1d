"""What `turnbook doctor` looks for. It only reads, so it is safe beside a running service."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from app.club.service import Service
from app.games import projections
from app.games.commands.deadlines import CLOCKS_APART_MS
from app.games.game import Game
from app.games.queries import exports
from app.platform.errors import Refused
from app.platform.store.outbox import Task
from app.platform.store.uptime import SHORTEST_OUTAGE_MS
from replays.log.files import Unreadable
from replays.proof.verify import verify

OVERDUE_MS = 60_000
_JUMPS_SHOWN_MS = 86_400_000


class GameProblems(NamedTuple):
    unsound: list[str]
    stuck: list[str]
    without_rules: list[str]


def up_since(service: Service) -> int | None:
    """When the API last came back, or None if it is not running."""
    now, uptime = service.clock.now(), service.store.uptime
    if now - uptime.last_beat() > SHORTEST_OUTAGE_MS:
        return None
    return max((end for _, end in uptime.outages(now - OVERDUE_MS)), default=0)


def clock_problems(service: Service) -> list[str]:
    clock, uptime = service.clock, service.store.uptime
    found = [
        f"At {datetime.fromtimestamp(jump.time / 1000, UTC):%Y-%m-%d %H:%M} UTC the clock of {jump.host} "
        f"jumped {abs(jump.seconds):,} s {'ahead' if jump.seconds > 0 else 'back'}. No player's clock is "
        "charged for it. Check how that host sets its time."
        for jump in uptime.jumps(since=min(clock.steady(), clock.now()) - _JUMPS_SHOWN_MS)
    ]
    if (ahead := uptime.last_beat_unskipped() - max(clock.steady(), clock.now())) > CLOCKS_APART_MS:
        found.append(
            f"The API's last heartbeat is {ahead // 1000:,} s ahead of this host's clock. "
            "While clocks disagree, no deadline is acted on."
        )
    return found


def failed_jobs(service: Service) -> list[str]:
    return [
        f"The job `{failure.task}` failed on attempt {failure.attempt}: {failure.error}"
        for failure in service.store.outbox.failures()
    ]


def check_games(service: Service, game_ids: Iterable[str]) -> GameProblems:
    problems, since = GameProblems([], [], []), up_since(service)
    for game_id in game_ids:
        try:
            game = service.games.load_cold(game_id)
            verification = verify(exports.sealed_export(service, game))
        except (Refused, Unreadable) as fault:
            code = fault.code if isinstance(fault, Refused) else ""
            if code == "ruleset_missing":
                problems.without_rules.append(f"Game {game_id}: {fault}")
            elif code != "no_such_game":  # It was deleted while we looked.
                problems.unsound.append(f"Game {game_id} cannot be read: {fault.__cause__ or fault}")
            continue
        if not verification.sound:
            problems.unsound.append(f"Game {game_id}: {verification.sentence}")
        elif why := _why_stuck(service, game, since):
            problems.stuck.append(f"Game {game_id} is stuck at version {game.table.version}: {why}")
    return problems


def _why_stuck(service: Service, game: Game, since: int | None) -> str | None:
    for task, due in projections.standing_tasks(game, service.policies).items():
        if task.queue == "notices":
            continue
        what = f"its {task.kind.replace('_', ' ')}"
        late = 0 if since is None else service.clock.now() - max(due, since)
        # Earlier releases put these tasks on one queue, and named no player in them.
        as_before = Task("bots", task.kind, task.owner, task.args[:1])
        if not any(map(service.store.outbox.is_owed, (task, as_before))):
            why = f"{what} is not in the outbox. `turnbook rebuild` puts it back."
        elif late > OVERDUE_MS and task.queue != "unattended":  # Nobody waits for those.
            why = f"{what} is {late // 1000} s late. Are a relay and a worker for `bots` running?"
        else:
            continue
        # A game that has moved on while we looked is not stuck.
        if service.games.load_cold(game.id).table.version == game.table.version:
            return why
    return None
