import copy

import pytest
from msgspec.structs import replace

from domain import registry
from domain.table import messages as m
from domain.table.seating import deal_key
from domain.table.setup import Fork, Move, Parent, Setup
from replays.arena.selfplay import selfplay
from replays.log.changes import plain
from replays.log.files import Unreadable
from replays.proof.evidence import from_receipts
from replays.proof.verify import verify
from tests.helpers.replays.logs import (
    GAMES,
    SEED,
    SERVER,
    STRANGER,
    Match,
    exported,
    finished,
    forged,
    holder,
    parsed,
    paths,
    rehash,
    short,
    written,
)
from tests.helpers.tiny.game import Tiny, TinyV2

LAST = len(short().records)
spellings = pytest.mark.parametrize("spell", [exported, written])


def statuses(verification):
    return " ".join(verdict.status for verdict in verification.verdicts.values())


def assert_bad_at(version, data, *receipts, **options):
    found = verify(data, evidence=from_receipts(receipts), **options)
    assert (found.sound, found.first_bad_version) == (False, version), found
    assert f"version {version}" in found.sentence.lower()
    return found


@pytest.fixture
def records():
    return parsed(short().export())


@pytest.mark.parametrize("game", GAMES)
def test_a_served_game_passes_all_four_checks(game):
    match = finished(game)
    found = verify(
        match.export(),
        public_key=SERVER.public_key.upper(),
        evidence=from_receipts([match.receipt(1), match.receipt(9)]),
    )
    assert (found.sound, found.first_bad_version, found.records) == (True, None, len(match.records))
    assert statuses(found) == "passed passed passed passed"


def test_an_offline_game_is_sound_without_a_signature():
    found = verify(selfplay(registry.find("shamazantha"), ["random"] * 3, 1)[0].export())
    assert found.sound
    assert statuses(found) == "passed passed passed skipped"


@pytest.mark.parametrize("game", GAMES)
def test_a_log_is_sound_at_every_stage_of_its_life(game):
    match = Match(game, join=False)
    for stage in (
        lambda: match,
        lambda: match.send(1, m.Join()).play(8),
        match.take_back,
        lambda: match.rule(m.Rewind(4, "Again.")).play(),
        lambda: match.send(1, m.OpenDispute(3, "Hm.")),
        lambda: match.send(m.REFEREE, m.AdjustScore(1, 5, "Fair.")),
    ):
        assert verify(stage().export()).sound


def test_a_fork_verifies_on_its_own_and_says_where_its_deal_came_from():
    parent = short()
    moves = tuple(Move(record.actor.seat, plain(record.command)) for record in parent.records[2:5])
    fork = Fork(Parent("g1", 5, parent.records[4].hash), deal_key(parent.table, SEED), moves)
    found = verify(Match(seed="other", game="g2", setup=Setup(fork=fork)).play().export())
    assert found.sound
    assert "game g1" in found.deal.sentence


def test_a_fixed_seed_is_not_called_a_fair_deal():
    assert "fixed the seed" in verify(Match(setup=Setup(seed=7)).export()).deal.sentence


def other_values(value):
    if isinstance(value, bool):
        return [not value, int(value), None]
    if isinstance(value, int):
        return [value - 1, float(value), str(value), True, None]
    if isinstance(value, str):
        return [value + "0", value.upper() + " ", 0, None]
    return [[*value, 0] if isinstance(value, list) else {**value, "extra": 0}, None, 0]


@spellings
def test_any_change_to_any_field_is_caught_at_its_version(records, spell):
    for place, path in [(place, path) for place, record in enumerate(records) for path in paths(record)]:
        if isinstance(path[-1], int) and path[-1] > 2:
            continue
        inside = holder(records[place], path)
        original = copy.copy(inside)
        for value in other_values(inside[path[-1]]):
            inside[path[-1]] = value
            if value is not original[path[-1]]:
                assert_bad_at(place + 1, spell(records))
        inside[path[-1]] = original[path[-1]]
        if isinstance(inside, dict):
            del inside[path[-1]]
            assert_bad_at(place + 1, spell(records))
            inside.update(original)


@spellings
@pytest.mark.parametrize("place", range(LAST))
def test_dropping_adding_or_swapping_a_record_is_caught_at_its_version(records, spell, place):
    before, this, after = records[:place], records[place], records[place + 1 :]
    assert_bad_at(place + 1, spell([*before, *after]))
    assert_bad_at(place + 2, spell([*before, this, this, *after]))
    for stranger in ({"note": 1}, 7, [], records[place - 1]):
        assert_bad_at(place + 1, spell([*before, stranger, this, *after]))
    if after:
        assert_bad_at(place + 1, spell([*before, after[0], this, *after[1:]]))


@pytest.mark.parametrize("place", [0, 3, LAST - 1])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"time":', b'"time":1,"time":'),
        (b'"role":', b'"role":"clock","role":'),
        (b'"prev":', b'"note":"hello","prev":'),
        (b'{"role":', b'{"bot":null,"role":'),
        (b'"prev":', b'"header":null,"prev":'),
        (b'"time":', b'"seal":null,"time":'),
        (b'"time":', b'"seal":{"seed":"%b"},"time":' % SEED.encode()),
        (b'"salt":"', b'"salt":"\\ud800'),
        (b'"time":', b'"time":NaN,"x":'),
    ],
)
def test_nothing_rides_along_unhashed(place, old, new):
    lines = short().export().splitlines(keepends=True)
    lines[place] = lines[place].replace(old, new, 1)
    assert_bad_at(place + 1, b"".join(lines))


@pytest.mark.parametrize("field", ["public_key", "signature"])
def test_a_seal_in_another_spelling_of_hex_is_a_changed_seal(records, field):
    records[-1]["seal"][field] = records[-1]["seal"][field].upper()
    assert_bad_at(LAST, written(records))


def test_an_offline_log_cut_short_is_caught_even_with_its_seal_moved():
    *records, last = parsed(selfplay(registry.find("shamazantha"), ["random"] * 2, 1)[0].export())
    records[-1]["seal"] = last["seal"]
    assert_bad_at(last["version"], written(records))


def test_an_unsigned_log_carries_no_signature():
    records = parsed(selfplay(registry.find("shamazantha"), ["random"] * 2, 1)[0].export())
    records[-1]["seal"]["signature"] = "anything"
    assert_bad_at(len(records), written(records))


@pytest.mark.parametrize("place", [0, 3, LAST - 1])
def test_a_record_with_its_own_hash_mended_is_still_the_one_named(records, place):
    records[place]["time"] += 1
    rehash(records[place])
    assert_bad_at(place + 1, written(records))


def test_a_log_rewritten_by_the_keys_holder_is_caught_only_by_a_receipt(records):
    records[3]["time"] += 1
    rewritten = forged(records)
    assert verify(rewritten, evidence=from_receipts([short().receipt(3)])).sound
    found = assert_bad_at(4, rewritten, short().receipt(6), short().receipt(4))
    assert statuses(found) == "passed passed passed failed"


def test_a_log_cut_short_and_sealed_again_is_caught_by_a_receipt(records):
    records[4]["seal"] = records[-1]["seal"]
    assert_bad_at(5, written(records[:5]))
    assert verify(forged(records[:5])).sound
    assert "cut short" in assert_bad_at(6, forged(records[:5]), short().receipt(LAST)).sentence


def test_a_log_signed_by_another_key_is_caught_by_a_receipt_or_a_pinned_key():
    resigned = short().export(STRANGER)
    assert verify(resigned).sound
    assert_bad_at(LAST, resigned, short().receipt(2))
    assert_bad_at(LAST, resigned, public_key=SERVER.public_key)


def test_a_log_stripped_of_its_signature_is_caught_by_a_pinned_key(records):
    records[0]["header"]["signed"] = False
    records = parsed(forged(records))
    records[-1]["seal"] = {"seed": SEED}
    assert_bad_at(1, written(records), public_key=SERVER.public_key)


def test_a_false_receipt_blames_no_version():
    for receipt in (replace(short().receipt(3, signer), hash="0" * 64) for signer in (SERVER, STRANGER)):
        found = verify(short().export(), public_key=SERVER.public_key, evidence=from_receipts([receipt]))
        assert (found.sound, found.first_bad_version) == (False, None)
        assert "The receipt for version 3 is not" in found.sentence


def test_a_stacked_deck_fails_the_deal_but_not_the_rules(records):
    order = next(event for event in records[1]["events"] if event["type"] == "shuffled")["order"]
    assert order[-10:] != sorted(order[-10:])
    order[-10:] = sorted(order[-10:])
    assert statuses(assert_bad_at(2, forged(records))) == "passed failed passed passed"


def test_a_false_seed_or_salt_fails_the_deal_but_not_the_rules(records):
    for version, path in (
        (LAST, (-1, "seal", "seed")),
        (1, (0, "events", 0, "commitment")),
        (4, (3, "salt")),
    ):
        changed = copy.deepcopy(records)
        holder(changed, path)[path[-1]] = "0" * 32
        assert statuses(assert_bad_at(version, forged(changed))) == "passed failed passed passed"


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ((LAST - 1, "events", 1, "scores"), [99, 0], "has 99 for scores.0"),
        ((LAST - 1, "events"), [{"type": "player_resigned", "seat": 0}], "lacks game_ended"),
        ((2, "actor", "seat"), 1, "not your turn"),
        ((2, "command", "starts"), [99], "rules refuse"),
        ((3, "time"), 5, "earlier time"),
        ((1, "events", 1, "seating"), [7, 9], "not the deal"),
    ],
)
def test_a_forged_record_with_good_hashes_fails_the_rules(records, path, value, words):
    holder(records, path)[path[-1]] = value
    found = assert_bad_at(path[0] + 1, forged(records))
    assert (found.chain.status, found.rules.status) == ("passed", "failed")
    assert words in found.sentence


def test_an_old_game_keeps_its_rules_when_new_ones_are_installed(monkeypatch):
    monkeypatch.setattr(registry, "_RULESETS", [Tiny(), TinyV2()])
    match = Match(Tiny()).play()
    assert any(record.events[0].points == 0 for record in match.records[2:])
    assert verify(match.export()).sound


def test_a_log_of_rules_that_are_not_installed_is_unreadable_and_not_unsound():
    with pytest.raises(Unreadable, match="no ruleset 'tiny'"):
        verify(Match(Tiny()).play().export())
