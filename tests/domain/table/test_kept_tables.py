"""Each release played random table commands, and noted how its table stood after each."""

import gzip
import json
from pathlib import Path

import pytest

from replays.log.reader import read_log
from replays.proof.verify import verify

KEPT = sorted((Path(__file__).parents[2] / "fixtures").glob("table-*/tables.json.gz"))


def facts(table):
    turn = [table.turn, table.credited_until] if table.seat is not None else [0, 0]
    points = [change.points for change in table.adjustments]
    return [table.version, table.due, table.to_act, table.bot_to_act, table.rated, *turn, points]


@pytest.mark.parametrize("file", KEPT, ids=lambda file: file.parent.name)
def test_every_deadline_and_takeback_comes_out_as_it_did(file):
    for kept in json.loads(gzip.decompress(file.read_bytes())):
        assert verify(kept["log"].encode()).rules.status == "passed"
        tables = list(read_log(kept["log"].encode()).tables())
        assert [facts(tables[then[0] - 1]) for then in kept["facts"]] == kept["facts"]
