"""The service's time, in milliseconds since 1970."""

import time
from pathlib import Path


class Clock:
    def __init__(self, offset_file: str = "") -> None:
        self._offset_file = Path(offset_file) if offset_file else None

    def now(self) -> int:
        now = time.time_ns() // 1_000_000
        if self._offset_file is None:
            return now
        return now + int(float(self._offset_file.read_text()) * 1000)
