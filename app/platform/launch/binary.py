"""Finds a Redis server to run: on the PATH, or else conda-forge's, fetched once into the user's cache."""

import asyncio
import fcntl
import re
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from app.platform.launch.errors import CannotStart

OLDEST = 7
_FETCH_SECONDS = 600


def find_server() -> Path:
    for name in ("redis-server", "valkey-server"):
        found = shutil.which(name)
        if found and _major_version(Path(found)) >= OLDEST:
            return Path(found).absolute()
    return conda_forge_program("redis-server")


def conda_forge_program(package: str) -> Path:
    """The program of that name from the package of that name."""
    cache = user_cache_path("turnbook")
    prefix = cache / package
    program, complete = prefix / "bin" / package, prefix / ".complete"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / f"{package}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (complete.exists() and program.exists()):
                print(f"Fetching {package} from conda-forge into {prefix} (only once).", file=sys.stderr)
                shutil.rmtree(prefix, ignore_errors=True)
                fetch(f"{package} >={OLDEST}", prefix, cache / "downloads")
                if _major_version(program) < OLDEST:
                    raise OSError(f"{program} does not run on this machine")
                complete.touch()
                shutil.rmtree(cache / "downloads", ignore_errors=True)
                print(f"Fetched {package}.", file=sys.stderr)
    except Exception as fault:  # rattler's errors share no base class
        reason = (str(fault).strip() or type(fault).__name__).splitlines()[0]
        raise CannotStart(
            f"Turnbook needs redis-server or valkey-server, version {OLDEST} or newer. There is none on the "
            f"PATH, and fetching one from conda-forge failed ({reason}).\n"
            "Install one and try again: `apt install redis-server` (Debian, Ubuntu), `dnf install valkey` "
            "(Fedora) or `brew install redis` (macOS). Or give --redis-url."
        ) from None
    return program


def fetch(spec: str, prefix: Path, downloads: Path) -> None:
    """Installs the newest package of conda-forge's that fits `spec`."""
    asyncio.run(asyncio.wait_for(_fetch(spec, prefix, downloads), _FETCH_SECONDS))


async def _fetch(spec: str, prefix: Path, downloads: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    records = await solve(
        ["conda-forge"],
        [spec],
        gateway=Gateway(cache_dir=downloads / "index", show_progress=True),
        virtual_packages=VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"Downloading {len(records)} packages, {megabytes:.0f} MB.", file=sys.stderr)
    await install(records, prefix, cache_dir=downloads / "packages", show_progress=True)


def _major_version(program: Path) -> int:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return 0
    version = re.search(r"\bv=(\d+)\.", said)
    return int(version[1]) if version else 0
