"""The jobs of the core, by the kind of their task. The worker adds `bot_turn`, which it has to time."""

from collections.abc import Callable

from app.games import packing
from app.games.commands import absences, deadlines, vacations
from app.games.queries import analyses, briefs
from app.games.service import Core
from app.platform import meter
from app.platform.store.outbox import Task


def _seats_changed(service: Core, task: Task) -> None:
    absences.check_seats(service, task.owner)
    # So that not even the lobby's first visitor folds the table.
    game = service.games.load(task.owner)
    meter.bill(game.payer)
    if game.table.status == "waiting" and game.table.settings.visibility == "public":
        briefs.make(service, game)


JOBS: dict[str, Callable[[Core, Task], int | None]] = {
    "deadline": lambda service, task: deadlines.meet_deadline(service, task.owner, int(task.args[0])),
    "analyse": lambda service, task: analyses.make_analysis(service, task.owner),
    "check_seats": _seats_changed,
    "vacation": lambda service, task: vacations.begin(service, task.owner, int(task.args[0])),
    "pack": packing.pack_job,
    "search": packing.search_job,
}
