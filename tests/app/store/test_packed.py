"""A log's packed form gives back the very bytes that were stored."""

import json
from base64 import b64decode
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.store.games.packed import BadPack, Entry, pack, unpack
from replays.record import NO_HASH, canonical, salt_of, with_seal
from tests.servers import ROOT

FIXTURES = ROOT / "tests/fixtures"


def entries_of(path):
    *lines, last = path.read_bytes().splitlines()
    private = canonical({"seed": json.loads(last)["seal"]["seed"]})
    return [Entry(lines[0], private), *map(Entry, lines[1:]), Entry(with_seal(last, None))]


SHORT = entries_of(FIXTURES / "logs/shamazantha-3.jsonl")
PACKED_BY_1_1_0 = """
MiAyMzIzMjcyNWRiZTIxNDAwNmI0MTNhN2Q4Njg2ODc0YWNlYzNmYzU2YTE5YjAzYzQ4MzY4MTliYzkxNmIyYmRkIDM5Y2Q2ZGQxNGU5MmI4
NGE1MWE1MWJhNDRkYmY4Nzg2MGM5MzQ1NjAKePksZV6ErZvLbQMhEEA38jlNuAIGGAZqSBWww0hJC1Ekp4UcUkXKcI6RG0gBLsOAdzfOytFq
rWhOCA0faQ7wHrx/bu7X0aXKeSfkWhsTSL7o+Y16tgOVbw8XZhRqFXNy0QcHmEpoReAIxdpMLAoNWmMTMHDfG83l0gwqhKTBBSGwzOzb39dF
ZvUP+7tKsea6uj0eXBLWfhDK5VB3ltO1iU0K44+ddi2akKoWGgf73JIGwY1DLo09tkR13uMIpkW4XVjPl7rWWC9bjL/0mK7efZ0em6Vc6LG3
Q9d130+Hj+5rc3y92z9eY48wsUeIjrz4wNEYCSg3schz3ex2ZbqH55E0xuwUMvVOkCwElgCQswKWnEVJtIpEUil1tEkiJfa+HOMT2lLxOqW4
fTkBpJswkQ==
"""


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("logs/*.jsonl")), ids=lambda path: path.stem)
def test_a_recorded_game_comes_back_whole_from_a_tenth_of_its_bytes(path):
    entries = entries_of(path)
    packed = pack(entries)
    assert unpack(packed) == entries
    assert len(packed) < sum(len(entry.record) for entry in entries) / 10


def test_what_release_1_1_0_packed_still_opens():
    """It fails if the form or phrases.txt changes, which would leave every packed game unreadable."""
    assert unpack(b64decode(PACKED_BY_1_1_0)) == SHORT[:2]


def test_a_command_as_it_was_sent_costs_its_signature_and_no_hash():
    def log(**more):
        entries, prev = [], NO_HASH
        for version in range(1, 101):
            fields = {"actor": {}, "command": {"keep": [], "hash": NO_HASH, "prev": NO_HASH}, "events": []}
            fields |= {"prev": prev, "salt": salt_of("s", version), "time": 5, "version": version}
            fields |= {name: make(prev) for name, make in more.items()}
            prev = sha256(canonical(fields)).hexdigest()
            entries.append(Entry(canonical(fields | {"hash": prev}), b'{"seed":"s"}' * (version == 1)))
        return entries

    signed = log(signature=lambda prev: {"value": prev + sha256(prev.encode()).hexdigest(), "version": 1})
    assert unpack(pack(signed)) == signed
    assert len(pack(log())) < 400 and len(pack(signed)) < 400 + 100 * 90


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
