"""Logs as one JSON object a line on standard error, with `extra` fields and without secrets."""

import json
import logging
import re
from datetime import UTC, datetime
from typing import Any

from app.platform.settings import Settings

_HIDDEN = "[hidden]"
_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "taskName"}
_SECRET_NAME = re.compile(r"token|authorization|password|secret|invite|seed|cookie", re.IGNORECASE)
_SECRET_TEXT = re.compile(
    r"(?<=Bearer )[^\s\"']+|(?<=token=)[^\s&\"']+|(?<=invite=)[^\s&\"']+|(?<=password=)[^\s&\"']+"
    r"|(?<=://)[^\s/]+(?=@)|\bwhsec_[\w+/=]+|tb_[0-9a-f]{16}_\w+",
    re.IGNORECASE,
)
# These report every job and every process start at level "info".
_TALKATIVE = ("rq", "_granian", "urllib3")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
        }
        line |= {name: value for name, value in vars(record).items() if name not in _STANDARD}
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(_without_secrets(line))


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=settings.log_level.upper(), handlers=[handler], force=True)
    logging.captureWarnings(True)
    if settings.log_level == "info":
        for name in _TALKATIVE:
            logging.getLogger(name).setLevel(logging.WARNING)


def _without_secrets(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            str(name): _HIDDEN if _SECRET_NAME.search(str(name)) else _without_secrets(inner)
            for name, inner in value.items()
        }
    if isinstance(value, list | tuple):
        return [_without_secrets(inner) for inner in value]
    if value is None or isinstance(value, int | float):
        return value
    return _SECRET_TEXT.sub(_HIDDEN, str(value))
