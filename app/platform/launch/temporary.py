"""Temporary folders that have to last for as long as the service runs."""

import fcntl
import os
import stat
from pathlib import Path

from app.platform.launch.errors import CannotStart

_held: dict[Path, int] = {}


def hold_private_folder(path: Path) -> None:
    """Makes the folder if it is missing, and locks it until this process ends.

    systemd removes temporary files that look unused for ten days, but none from a locked folder.
    """
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = path.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise CannotStart(f"Turnbook needs {path} as a folder that is private to you. Remove what is there.")
    folder = os.open(path, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_SH)
    if path in _held:
        os.close(_held[path])
    _held[path] = folder
