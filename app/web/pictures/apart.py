"""Makes a PNG in a process of low priority. The renderer holds Python's lock, and would stop every move."""

import subprocess
import sys
from functools import lru_cache
from pathlib import Path
from threading import Semaphore

from app.platform import meter
from app.platform.errors import Refused
from domain.phrases import phrase

# By its path, so that it imports none of the games.
_COMMAND = (sys.executable, "-P", str(Path(__file__).with_name("raster.py")))
_TURN = Semaphore(1)
_PATIENCE_SECONDS = 30


@lru_cache(maxsize=16)
def png_made_apart(svg: str) -> bytes:
    busy = Refused(
        "unavailable", "not_ready", phrase("The server is too busy to draw this picture. Try again.")
    )
    if not _TURN.acquire(timeout=_PATIENCE_SECONDS):
        raise busy
    try:
        done = subprocess.run(
            _COMMAND, input=svg.encode(), stdout=subprocess.PIPE, check=True, timeout=_PATIENCE_SECONDS
        )
    except (subprocess.TimeoutExpired, BlockingIOError):
        raise busy from None
    finally:
        _TURN.release()
    seconds, _, png = done.stdout.partition(b"\n")
    meter.spent("processor", float(seconds))
    return png
