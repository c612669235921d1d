"""A log's packed form gives back the very bytes that were stored."""

import json
from base64 import b64decode
from hashlib import sha256, sha512

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.games.store.packed import BadPack, Entry, pack, unpack
from replays.log.record import NO_HASH, canonical, salt_of, with_seal
from rig.servers import ROOT

FIXTURES = ROOT / "tests/fixtures"


def entries_of(path):
    *lines, last = path.read_bytes().splitlines()
    private = canonical({"seed": json.loads(last)["seal"]["seed"]})
    return [Entry(lines[0], private), *map(Entry, lines[1:]), Entry(with_seal(last, None))]


SHORT = entries_of(FIXTURES / "logs/shamazantha-3.jsonl")
PACKED_BY_1_1_0 = """
MyA0YTBmZDk5MWQyMjhhNTkyYzUzYjIyOTliMmYyYjk2MDBmNTcyOTcyYzBiMTgxOWYwYjE0MzZiMzNjNjE0ODI1IGRiM2VlNmRlN2Y4OWM4
ZjM1MjRlZTE0ZmQxOWUwMWI0OTg4NDAwODkKksRMePksZV6Em36UyRUxuoQ6oJSRWJwBdLMBhUAJHhKgcfii1DJqmIk8MIU8GDfqgwHywWRW
BobJDIz/GhoaGhmP8FTDBsyAiRcA1H+QUMRATf9Oo0DwqCPxXT9PAati6uDl2lecy4Ufjbnf6ExYsrN7iZA6dA4e4XLaeTpuedVg5ff5vQWK
EqKAQz7W+kZRCg==
"""


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("logs/*.jsonl")), ids=lambda path: path.stem)
def test_a_recorded_game_comes_back_whole_from_a_tenth_of_its_bytes(path):
    entries = entries_of(path)
    packed = pack(entries)
    assert unpack(packed) == entries
    assert len(packed) < sum(len(entry.record) for entry in entries) / 10


def test_what_release_1_1_0_packed_still_opens():
    """It fails if the form or phrases.txt changes, which would leave every packed game unreadable."""
    assert unpack(b64decode(PACKED_BY_1_1_0)) == log_of(3, lambda version: version > 1 and signed_at(1))


def log_of(length, signature=lambda version: None):
    """Its commands spell out a default, and have fields that look like a record's own."""
    entries, prev = [], NO_HASH
    for version in range(1, length + 1):
        fields = {"actor": {}, "command": {"keep": [], "hash": NO_HASH, "prev": NO_HASH}, "events": []}
        fields |= {"prev": prev, "salt": salt_of("s", version), "time": 5, "version": version}
        fields |= {"signature": signature(version)} if signature(version) else {}
        prev = sha256(canonical(fields)).hexdigest()
        entries.append(Entry(canonical(fields | {"hash": prev}), b'{"seed":"s"}' * (version == 1)))
    return entries


def signed_at(version, **more):
    return {"value": sha512(b"%d" % version).hexdigest(), "version": version, **more}


@pytest.mark.parametrize(
    ("signature", "most_bytes"),
    [
        (lambda version: None, 0),
        (lambda version: signed_at(version - 1), 65),
        (lambda version: signed_at((version - 1) // 4 * 4), 18),
        (lambda version: signed_at(version - 1, unplayed=[{"type": "end_turn"}]), 90),
        (lambda version: signed_at(version + version % 2), 90),
    ],
    ids=["none", "one a move", "one a list", "a list cut short", "of no earlier version"],
)
def test_a_command_as_it_was_sent_costs_little_more_than_its_signature(signature, most_bytes):
    entries = log_of(100, signature)
    assert unpack(packed := pack(entries)) == entries
    assert len(packed) < 500 + 100 * most_bytes


@given(st.integers(0, len(SHORT) - 1), st.integers(0, 700), st.integers(0, 3), st.binary(max_size=3))
def test_a_record_that_was_changed_stays_changed(index, at, taken, put):
    record, private = SHORT[index]
    entries = [*SHORT[:index], Entry(record[:at] + put + record[at + taken :], private), *SHORT[index + 1 :]]
    assert unpack(pack(entries)) == entries


@pytest.mark.parametrize("at", [0, 10, 200, -1])
def test_damage_to_the_packed_form_is_noticed(at):
    packed = bytearray(pack(SHORT))
    packed[at] ^= 1
    with pytest.raises(BadPack):
        unpack(bytes(packed))
