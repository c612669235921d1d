"""The backups that `turnbook serve` makes on a schedule, and what `doctor` says of any backup."""

import logging
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from app.platform.store.backup.file import write_backup
from app.platform.store.backup.last import LastBackup, note_backup, note_failure
from app.platform.store.backup.snapshot import copy_out
from app.platform.store.connection import follow_primary
from domain.words import counted

_log = logging.getLogger("turnbook.backups")
LONGEST_HOURS = 7 * 24
_HOUR_MS = 3_600_000
_LOOK_SECONDS, _RETRY_SECONDS = 30, 600
_NAME = "turnbook-%Y%m%d-%H%M%S.backup.gz"
_NAMES = f"turnbook-{'[0-9]' * 8}-{'[0-9]' * 6}.backup.gz"


class Schedule(NamedTuple):
    folder: Path
    hours: int
    keep: int


def keep_making(schedule: Schedule, redis: Any) -> None:
    """Never returns."""
    while True:
        worked = make_if_due(schedule, redis, time.time_ns() // 10**6)
        time.sleep(_LOOK_SECONDS if worked else _RETRY_SECONDS)


def make_if_due(schedule: Schedule, redis: Any, now: int) -> bool:
    """False if it failed. The folder says when one is due, so a restart neither skips nor repeats one."""
    folder = schedule.folder
    try:
        # A file from the future, which a wrong clock named, must neither put off nor push out the others.
        path = folder / _name(now)
        earlier = sorted(each for each in folder.glob(_NAMES) if each.name <= path.name)
        if earlier and earlier[-1].name > _name(now - schedule.hours * _HOUR_MS):
            return True
        for draft in folder.glob(f".{_NAMES}.*"):  # A stop in the middle of a backup leaves one.
            draft.unlink()
        follow_primary(redis)
        contents = write_backup(path, copy_out(redis))
        note_backup(redis, now)
        for old in [*earlier, path][: -schedule.keep]:
            old.unlink()
    except Exception as fault:
        _log.error("A backup failed.", extra={"reason": str(fault)})
        note_failure(redis, str(fault)[:300])
        return False
    _log.info("Made a backup.", extra={"file": str(path), **contents._asdict()})
    return True


def _name(at: int) -> str:
    return datetime.fromtimestamp(at // 1000, UTC).strftime(_NAME)


def findings(last: LastBackup, now: int) -> tuple[list[str], str]:
    """The problems, and what to say if there are none."""
    problems = [f"The last scheduled backup failed: {last.failure}"] if last.failure else []
    if last.at is None:
        return problems, "none has been made. `turnbook serve --backups FOLDER` makes one a day"
    hours = max(now - last.at, 0) // _HOUR_MS
    if hours >= LONGEST_HOURS + 24:
        problems.append(f"The last backup is {hours // 24} days old. Run `turnbook backup`.")
    return problems, f"the last is {counted(hours, 'hour') if hours else 'less than an hour'} old"
