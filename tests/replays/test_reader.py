import gzip

import pytest

from domain.shuffle import Shuffle
from replays.log.files import LARGEST_FILE, Unreadable
from replays.log.reader import read_log
from replays.log.strict_json import DEEPEST_NESTING, read_json
from replays.proof.verify import verify
from tests.helpers.replays.forms import CLEAN, FORMS
from tests.helpers.replays.logs import GAMES, Match, forged, holder, parsed, paths


@pytest.mark.parametrize("form", FORMS)
def test_a_log_passed_on_reads_and_verifies_as_the_clean_one(form):
    assert read_log(FORMS[form]).export() == CLEAN
    assert verify(FORMS[form]) == verify(CLEAN)


def test_a_cut_anywhere_in_a_line_is_named_with_that_line():
    ends = {place + shift for place, byte in enumerate(CLEAN) if byte == 10 for shift in (0, 1)}
    for place in set(range(1, len(CLEAN))) - ends:
        line = CLEAN.count(b"\n", 0, place) + 1
        with pytest.raises(Unreadable, match=rf"cut off in line {line}\."):
            verify(CLEAN[:place])


UNREADABLE = [
    (b"", "empty"),
    (b"[]", "empty"),
    (b"seat,score\n0,12\n", "Line 1 is not JSON"),
    (b"\n<!doctype html>", "Line 2 is HTML"),
    (b"PK\x03\x04...", "Line 1 is not JSON"),
    (gzip.compress(FORMS["gzip"]), "Line 1 is not text"),
    (b'{"version": 3, "records": []}', "not a Turnbook log: line 1"),
    (b'{"code": "game_running", "detail": "Not over yet."}', "refusal.*Not over yet"),
    (CLEAN.replace(b'"format":3', b'"format":4'), "Line 1 .* format version 4, which is newer"),
    (b'\n{"header": {"format": 4}, "all": "new"}', "Line 2 .* format version 4"),
    (CLEAN.replace(b'"version":3}', b'"version":3'), "Line 3 is cut off"),
    (CLEAN.replace(b'"version":3}', b'"version":3,}'), "Line 3 is not JSON"),
    (CLEAN.replace("é".encode(), b"\xe9"), "Line 2 is not text"),
    (FORMS["array"][:-2], "cut off in line"),
    (FORMS["utf-16"][:-5], "cut off in line 8"),
    (FORMS["gzip"][:-20], "gzip file is cut off"),
    (FORMS["gzip"][:-8] + bytes(8), "gzip file is damaged"),
    (b"[%b{}]" % (b"{}," * 1_000_000), "more than the limit of about 1,000,000 values"),
    (CLEAN + b"[" * 1_000_000, "Line 9 nests deeper than the limit of 64"),
    (
        CLEAN.replace(b'"setup":{}', b'"setup":{"components":{"a":%b}}' % (b"[" * 99 + b"]" * 99)),
        "Line 1 nests",
    ),
]


@pytest.mark.parametrize(("data", "message"), UNREADABLE, ids=[message for _, message in UNREADABLE])
def test_an_unreadable_file_is_refused_with_its_cause(data, message):
    for read in (read_log, verify):
        with pytest.raises(Unreadable, match=message):
            read(data)


@pytest.mark.parametrize("number", [b"3.0", b"3e0", b"1e400", b"NaN", b"9" * 5000], ids=lambda word: word[:5])
def test_a_number_that_no_record_may_hold_is_a_change_to_that_record(number):
    assert verify(CLEAN.replace(b'"version":3}', b'"version":%b}' % number)).first_bad_version == 3


def test_the_size_limit_holds_also_when_gzip_hides_the_size(tmp_path):
    with pytest.raises(Unreadable, match="limit of 32 MiB when unpacked"):
        verify(gzip.compress(bytes(2**20)) * 4096)
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(LARGEST_FILE + 1)
    with pytest.raises(Unreadable, match="limit of 32 MiB"):
        read_json(tmp_path / "huge")


def test_other_json_files_get_the_same_decoding_and_limits(tmp_path):
    def read(data):
        (tmp_path / "file").write_bytes(data)
        return read_json(tmp_path / "file")

    assert read(gzip.compress('{"a": [1.5, "é"]}'.encode("utf-16"))) == {"a": [1.5, "é"]}
    assert read(b'"\\"' + b"[" * 99 + b'"') == '"' + "[" * 99
    assert read(b"[" * DEEPEST_NESTING + b"]" * DEEPEST_NESTING)
    for data, message in (
        (b"[" * 65 + b"]" * 65, "nests deeper"),
        (b'{"a": 1, "a": 2}', "the key 'a' twice"),
        (b"NaN", "not a JSON value"),
        (b"9" * 5000, "5000 digits"),
        (b'"\\ud800"', "surrogate"),
        (b"1 2", "2 JSON values"),
    ):
        with pytest.raises(Unreadable, match=message):
            read(data)
    with pytest.raises(Unreadable, match="No such file"):
        read_json(tmp_path / "absent")


def test_damaged_bytes_are_refused_or_say_the_same():
    dice, forms = Shuffle("bytes"), [CLEAN] * 8 + list(FORMS.values())
    scraps = [b"", b"\n", b'"', b"\\", b"{", b"]", b",", b"\x00", b"\xff", b"1e9", b"-", b"null", b"\\ud800"]
    for _ in range(3000):
        data = bytearray(dice.choice(forms))
        for _ in range(1 + dice.below(3)):
            place = dice.below(len(data))
            data[place : place + dice.below(4)] = dice.choice([*scraps, bytes([dice.below(256)])])
        try:
            sound = verify(bytes(data)).sound
        except Unreadable:
            continue
        assert not sound or read_log(bytes(data)).export() == CLEAN


@pytest.mark.parametrize("game", GAMES)
def test_forgeries_with_good_hashes_get_a_verdict_and_changed_events_never_pass(game):
    dice, export, judged = Shuffle(game), Match(game).play(12).take_back().export(), 0
    for _ in range(250):
        records = parsed(export)
        path = dice.choice([path for path in paths(records) if len(path) > 1])
        holder(records, path)[path[-1]] = dice.choice([-1, 0, 3, 2**40, "", "D001", [], [99], None, True])
        try:
            forgery = forged(records)
        except (Unreadable, AttributeError):
            continue
        judged += 1
        assert not verify(forgery).sound or path[1] != "events" or forgery == export
    assert judged > 30
