"""docs/log-format.md against the product, and against a checker that shares no code with it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st
from nacl.signing import SigningKey, VerifyKey

from app import web
from domain.messages import type_name
from domain.shuffle import Dealer, Shuffle, digest
from domain.table import messages as m
from domain.table.setup import Settings, Setup
from replays.log.public import PUBLIC_EVENTS, TABLE_COMMANDS, public_part
from replays.log.record import LARGEST_INTEGER, canonical
from replays.log.signing import (
    Receipt,
    creation_text,
    drawn_signer,
    game_id_of,
    join_text,
    move_text,
    seat_signer,
)
from replays.proof.evidence import from_receipts
from replays.proof.verify import verify
from tests.helpers.replays import check_log
from tests.helpers.replays.logs import GAMES, Match, finished, forged, parsed, short

PAGE = (Path(__file__).parents[2] / "docs/log-format.md").read_text(encoding="utf-8")
VECTORS = re.findall(r"^\| `(.+)` \| `(.+)` \|$", PAGE.partition("## Test vectors")[2], re.MULTILINE)
EXAMPLE, RECEIPT = (text.encode() for text in re.findall(r"```jsonl?\n(.*?)```", PAGE, re.DOTALL))


def notation(hashed, stream, below, shuffle, spelled):
    def draws(key, bound, count):
        words = stream(key)
        return json.dumps([below(words, bound) for _ in range(count)])

    return {
        "H": hashed,
        "draws": draws,
        "words": lambda key, count: draws(key, 2**32, count),
        "shuffle": lambda items, key: json.dumps(shuffle(items, key)),
        "canonical": spelled,
    }


PRODUCT = notation(
    digest,
    Shuffle,
    Shuffle.below,
    lambda items, key: Shuffle(key).shuffled(sorted(items)),
    lambda value: canonical(value).decode(),
)
SCRIPT = notation(check_log.sha, check_log.words, check_log.below, check_log.shuffle, check_log.canonical)


@pytest.mark.parametrize("functions", [PRODUCT, SCRIPT], ids=["product", "script"])
def test_the_vectors_hold(functions):
    assert len(VECTORS) == 11
    assert [(call, eval(call, dict(functions))) for call, _ in VECTORS] == VECTORS


def test_the_example_is_what_the_product_writes_and_accepts():
    assert (
        Match(seed="5eed", game="example", table=1).send(1, m.Resign()).export(names=("Zoë", None)) == EXAMPLE
    )
    assert verify(EXAMPLE, evidence=from_receipts([msgspec.json.decode(RECEIPT, type=Receipt)])).sound


def test_the_examples_signatures_cover_what_the_page_says():
    last, receipt = parsed(EXAMPLE)[-1], json.loads(RECEIPT)
    sealed = {"game": "example", **last, **last["seal"]}
    for signed, more in ((receipt, ()), (sealed, ("seed", "names"))):
        text = rfc8785.dumps({key: signed[key] for key in ("game", "version", "hash", *more)})
        key = VerifyKey(bytes.fromhex(signed["public_key"]))
        assert key.verify(text, bytes.fromhex(signed["signature"])) == text


def test_the_signed_move_is_what_a_client_makes():
    key, text, signature = re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()
    facts, signer = (
        ("example", 1, 2, parsed(EXAMPLE)[1]["hash"], [{"type": "resign"}]),
        seat_signer("tea", "example"),
    )
    assert (signer.public_key, move_text(*facts).decode(), signer.move(*facts)) == (key, text, signature)
    assert SigningKey(bytes.fromhex(check_log.sha("key", "tea", "example"))).verify_key.encode().hex() == key


def test_the_vectors_of_format_3_hold_for_the_product_and_by_the_page_alone():
    _, created, joined = re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL)
    (terms, line, opening, public), (join, signature) = created.splitlines(), joined.splitlines()
    record = json.loads(line)
    bare = {key: value for key, value in record.items() if key != "hash"}
    assert public_part(line.encode()) == check_log.public_part(bare) == json.loads(public)
    assert (check_log.sha(public), check_log.sha(opening)) == (
        record["hash"],
        json.loads(public)["command_hash"],
    )

    game, event = record["header"]["game"], record["events"][0]
    assert game == game_id_of(event["key"]) == check_log.sha("game", event["key"])[:16]
    assert creation_text(game, "shamazantha", event).decode() == terms
    assert join_text(game, 1, record["hash"], json.loads(join)).decode() == join
    for entropy, text, signed in (("ada", terms, record["signature"]["value"]), ("bo", join, signature)):
        key = SigningKey(bytes.fromhex(check_log.sha("seat key", "tea", entropy)))
        assert key.sign(text.encode()).signature.hex() == signed
        assert drawn_signer("tea", entropy).public_key == json.loads(text)["key"]


def test_the_page_and_both_other_checkers_know_the_table_commands_and_public_events():
    """A checker that lacked one would work out another hash for an honest record."""
    listed = PAGE.partition("These are the *table commands*")[2].split("\n\n")[1]
    assert re.findall(r"`(\w+)`", listed) == check_log.TABLE_COMMANDS.split() == sorted(TABLE_COMMANDS)
    assert check_log.PUBLIC_EVENTS.split() == sorted(PUBLIC_EVENTS)
    scripts = "".join(each.read_text() for each in (Path(web.__file__).parent / "static/proof").glob("*.js"))
    lists = [set(names.split()) for names in re.findall(r"`([a-z_\s]+)`\s*\.split", scripts)]
    assert TABLE_COMMANDS in lists and PUBLIC_EVENTS in lists


def test_a_roll_is_the_pages_draws_plus_one():
    draws = json.loads(dict(VECTORS)['draws("turnbook:roll:cup:0", 6, 5)'])
    assert Dealer("turnbook").roll("cup", 6, 5).values == tuple(draw + 1 for draw in draws)


def test_the_page_lists_the_events_that_everyone_sees():
    listed = PAGE.partition("shown whole to everyone:")[2].split("\n\n")[1]
    assert re.findall(r"`(\w+)`", listed) == sorted(map(type_name, m.PUBLIC_EVENTS))


KEYS = st.text(st.characters(max_codepoint=0xFFFF, codec="utf-8"))
LEAVES = st.none() | st.booleans() | st.integers(-LARGEST_INTEGER, LARGEST_INTEGER) | st.text()


@given(st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=12))
def test_canonical_json_is_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value) == check_log.canonical(value).encode()


def test_every_character_is_spelled_as_rfc_8785_says():
    text = "".join(chr(code) for code in range(0x10100) if not 0xD800 <= code < 0xE000)
    assert canonical(text) == rfc8785.dumps(text)


@pytest.mark.parametrize("game", GAMES)
def test_each_exported_line_is_canonical(game):
    export = finished(game).export()
    assert [rfc8785.dumps(record) for record in parsed(export)] == export.splitlines()


def test_the_script_is_short_and_runs_with_the_standard_library_alone(tmp_path):
    (tmp_path / "log").write_bytes(EXAMPLE)
    command = [sys.executable, "-I", "-S", check_log.__file__, tmp_path / "log"]
    assert subprocess.check_output(command, text=True) == "chain and deal of 3 records are sound\n"
    assert len(Path(check_log.__file__).read_text().splitlines()) < 130


def unusual_games():
    order = next(event.order for event in short().records[1].events if hasattr(event, "order"))
    yield Match(setup=Setup(seed=42))
    yield Match(setup=Setup(deal={"parcels": order[::-1]}))
    yield from (Match(seed=str(seed), settings=Settings(random_seating=True)) for seed in range(4))
    yield (
        Match(join=False)
        .send(0, m.Leave())
        .send(1, m.Join("a"))
        .send(1, m.Leave())
        .send(0, m.Join("b"))
        .send(1, m.Join())
    )


def test_the_script_and_the_product_accept_every_kind_of_deal():
    for match in (*map(finished, GAMES), *unusual_games()):
        check_log.check_chain(parsed(match.export()))
        check_log.check_deal(parsed(match.export()))
        assert verify(match.export()).deal.status == "passed"


def test_the_script_catches_a_changed_record_and_a_stacked_deck():
    records = parsed(short().export())
    next(event for event in records[1]["events"] if event["type"] == "shuffled")["order"].sort()
    with pytest.raises(SystemExit, match="version 2: wrong hash"):
        check_log.check_chain(records)
    with pytest.raises(SystemExit, match="version 2: wrong deal"):
        check_log.check_deal(parsed(forged(records)))
