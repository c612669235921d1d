"""Makes the backups of `turnbook serve`. Its arguments are the folder, the hours and how many to keep."""

import sys
from pathlib import Path

from app.platform import logs
from app.platform.settings import from_environment
from app.platform.store.connection import connect
from app.upkeep.backups import Schedule, keep_making


def main(folder: str, hours: str, keep: str) -> None:
    settings = from_environment()
    logs.configure(settings)
    keep_making(Schedule(Path(folder), int(hours), int(keep)), connect(settings.redis_url))


if __name__ == "__main__":
    main(*sys.argv[1:])
