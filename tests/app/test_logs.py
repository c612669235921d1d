import json
import logging

import pytest

from app.platform import logs
from app.platform.settings import Settings


@pytest.fixture
def lines(capsys):
    root = logging.getLogger()
    before = root.handlers[:], root.level

    def logged(write, level="info"):
        logs.configure(Settings(log_level=level))
        write(logging.getLogger("turnbook.test"))
        return [json.loads(line) for line in capsys.readouterr().err.splitlines()]

    yield logged
    logging.captureWarnings(False)
    root.handlers[:], root.level = before


def test_a_line_is_json_with_its_extra_fields(lines):
    [line] = lines(
        lambda log: log.info("Moved %s.", "twice\n\x1b", extra={"request_id": "r1", "status": 200})
    )
    assert line["message"] == "Moved twice\n\x1b."
    assert (line["level"], line["request_id"], line["status"]) == ("info", "r1", 200)
    assert line["time"].endswith("+00:00")


def test_lines_below_the_level_are_left_out(lines):
    assert lines(lambda log: log.info("Quiet."), level="warning") == []


def test_no_secret_reaches_a_line(lines):
    def write(log):
        try:
            raise ValueError("redis://me:" + "hunter2@host")
        except ValueError:
            fields = {"token": "hunter2", "headers": {"Authorization": "hunter2"}, "path": "/?invite=hunter2"}
            log.exception("Sent Bearer hunter2 to /events?token=hunter2&after=3", extra=fields)

    [line] = lines(write)
    assert "ValueError: redis://[hidden]@host" in line["exception"]
    assert line["message"] == "Sent Bearer [hidden] to /events?token=[hidden]&after=3"
    assert "hunter2" not in json.dumps({**line, "exception": ""})
