"""Each release played random table commands, and noted how its table stood after each."""

import gzip
import json
from pathlib import Path

import pytest

from replays.log.reader import read_log
from replays.proof.verify import verify
from tests.helpers.domain.table.facts import facts

KEPT = sorted((Path(__file__).parents[2] / "fixtures").glob("table-*/tables.json.gz"))


@pytest.mark.parametrize("file", KEPT, ids=lambda file: file.parent.name)
def test_every_deadline_and_takeback_comes_out_as_it_did(file):
    for kept in json.loads(gzip.decompress(file.read_bytes())):
        assert verify(kept["log"].encode()).rules.status == "passed"
        tables = list(read_log(kept["log"].encode()).tables())
        assert [facts(tables[then[0] - 1]) for then in kept["facts"]] == kept["facts"]
