import gzip
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from app.cli import main

EXAMPLES = json.loads((Path(__file__).parents[2] / "fixtures/scored_forests.json").read_text())


def run(data, *flags):
    text = data if isinstance(data, str | bytes) else json.dumps(data)
    return CliRunner().invoke(main, ["score", "dartmoor", "-", *flags], input=text, catch_exceptions=False)


def totals(data):
    result = run(data, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["totals"]


def host(species, **slots):
    return {"species": species, "slots": slots}


def table(*hosts, **fields):
    return {"forests": [{"hosts": list(hosts), **fields}]}


@pytest.mark.parametrize("example", EXAMPLES, ids=[example["name"] for example in EXAMPLES])
def test_each_example_scores_its_known_points(example, tmp_path):
    (file := tmp_path / "table.json").write_text(json.dumps(example))
    result = json.loads(CliRunner().invoke(main, ["score", "dartmoor", str(file), "--json"]).stdout)
    assert result["totals"] == [forest["total"] for forest in example["expected"]]
    assert [f["points"] for f in result["forests"]] == [forest["points"] for forest in example["expected"]]


def test_the_text_itemises_each_forest_and_names_the_winners():
    forests = [
        {"name": "Ann", "cave": 4, "hosts": []},
        {
            "name": "Bob\x1b[2J",
            "hosts": [host("moor_birch", top="buzzard", left="shrew", right="field_vole")],
        },
        {"hosts": ["black_alder", "sessile_oak"], "cave_cards": 1},
    ]
    lines = run({"forests": forests}).stdout.splitlines()
    assert [line for line in lines if line[:1].strip()] == [
        "Ann: 5 points",
        "Bob?[2J: 8 points",
        "Forest 3: 8 points",
        "Bob?[2J and Forest 3 share the win with 8 points.",
    ]
    buzzard = lines.index("     4  1 × Buzzard, counting 2 mice")
    assert lines[buzzard + 1].strip() == "2 points for each mouse."


@pytest.mark.parametrize("spelling", ["adders_tongue", "Adder's Tongue", "ADDER’S TONGUE", " adders-tongue "])
@pytest.mark.parametrize("moor", ["Rhôs Pasture", "rhos pasture", "RHO\u0302S_PASTURE"])
def test_species_go_by_id_or_name_in_any_letter_case(spelling, moor):
    assert totals(table(host(moor, Bottom1=spelling))) == [3]


@pytest.mark.parametrize("cave", ["cave_4", "Cave 4", 4, "4"])
@pytest.mark.parametrize("count", [2, "2", 2.0])
def test_caves_and_counts_may_be_spelt_in_several_ways(cave, count):
    assert totals(table(cave=cave, cave_cards=count)) == [7]


def test_tree_symbols_are_taken_as_typed():
    # No Roe Deer of our deck has the goat willow symbol.
    deer = {"species": "roe_deer", "symbol": "Goat Willow"}
    assert totals(table(host("goat_willow", left=deer))) == [6]


def test_cards_that_share_a_slot_may_be_typed_in_any_order():
    tree = host("moor_birch", top=["cuckoo", "wheatear"], left=["dartmoor_black_rabbit", "dartmoor_badger"])
    assert totals(table(tree)) == [1 + 7 + 0 + 1 + 4]


@pytest.mark.parametrize(
    "pack",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda t: gzip.compress(t.encode()),
    ],
)
def test_files_may_come_from_windows_or_be_packed(pack):
    assert totals(pack(json.dumps(EXAMPLES[0], indent=1).replace("\n", "\r\n"))) == [20]


SIDE_HALVES = ["dartmoor_black_rabbit"] * 11 + ["field_vole"] * 8 + ["dartmoor_sheep"] * 6
SIDE_HALVES += ["shrew", "wood_mouse", "dartmoor_badger"] * 5 + ["nuthatch", "treecreeper"] * 3
TREES = ["moor_birch", "black_alder", "crab_apple", "goat_willow"] * 6


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            table("Sesile Oak"),
            'Forest 1, host 1: there is no species "Sesile Oak". Did you mean Sessile Oak?',
        ),
        (table(host("tor", top1="heron")), "Did you mean Grey Heron?"),
        (table("xyzzy"), "Use the English name"),
        (table({"species": "tor", "symbol": "oak"}), 'no tree symbol "oak". Did you mean sessile_oak?'),
        (table({"species": "tor", "slot": {}}), 'there is no key "slot". Did you mean slots?'),
        (table({"species": "tor", "top1": "curlew"}), '"top1" belongs inside'),
        (table(cave_card=3), "Did you mean cave_cards?"),
        (table(cave=6), 'there is no cave "6"'),
        (table(cave_cards=-1), '"cave_cards" must be a number from 0 to 172, not -1'),
        (table(cave_cards=True), "not true"),
        (table(cave_cards=1.5), "not 1.5"),
        (table({"symbol": "ash"}), 'it needs a "species"'),
        (table({"species": ["ash"]}), "not as a list"),
        (table({"species": "tor", "slots": ["curlew"]}), '"slots" must be an object'),
        (table(host("tor", middle="curlew")), 'there is no slot "middle"'),
        (table(host("ash", top="buzzard")), 'the Buzzard needs its "symbol", because the Ash counts'),
        (table({"species": "universal_moor", "symbol": "ash"}), "a universal moor has no tree symbol"),
        (table("otter"), "the Otter is no tree, shrub or moor"),
        (table(host("tor", top1="otter")), "the Otter cannot be in the top1 slot: it goes in a bottom slot"),
        (table(host("tor", top1="tor")), "it goes in the forest as a host"),
        (table(host("tor", left="shrew")), "its slots are top1, top2, bottom1 and bottom2"),
        (table(host("moor_birch", top="curlew")), "Moor Birch (host 1): it lives only on moors"),
        (table(host("moor_birch", top="cuckoo")), "it must join a bird"),
        (table(host("moor_birch", top=["cuckoo", "buzzard", "cuckoo"])), "(R28)"),
        (table(host("moor_birch", left=["shrew", "gnat"])), "that slot holds Shrew"),
        (table(host("moor_birch", left=["dartmoor_black_rabbit"] * 2)), "(R26)"),
        (table(host("moor_birch", top=["keeled_skimmer", "buzzard"], bottom="water_soldiers")), "(R27)"),
        (table(*["tor"] * 4), "it has 4 copies of the Tor, but the game has only 3"),
        ({"forests": [{"hosts": ["tor", "tor"]}] * 2}, "it has 4 copies of the Tor"),
        ({"forests": [{"hosts": [], "cave": 4}] * 2}, "2 forests have Cave 4"),
        (
            table(
                *[
                    host(tree, left=SIDE_HALVES[n], right=SIDE_HALVES[n + 23])
                    for n, tree in enumerate(TREES[:23])
                ]
            ),
            "it has 46 left/right cards, but the game has only 45",
        ),
        (table("tor", cave_cards=172), "hold 173 cards"),
        (table(*["universal_moor"] * 5000), "this is card 173"),
        ({"forests": [{"hosts": []}] * 6}, "it has 6 forests"),
        ({"forests": []}, "it has 0 forests"),
        ({"forests": [7]}, "Forest 1: this must be an object, not 7"),
        ({"forests": [{}]}, 'it needs "hosts"'),
        ({"examples": EXAMPLES}, "it holds several examples"),
        (None, 'it needs "forests"'),
        ("", "empty"),
        ('{"forests": [', "cut off"),
        ("[" * 100_000, "nests deeper"),
        (table("\x1b[2J\u202e"), "there is no species"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_input_exits_with_2_and_names_the_cause(data, words):
    result = run(data, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr and result.stderr.rstrip("\n").isprintable()


def test_a_missing_file_and_another_game_exit_with_2(tmp_path):
    missing = CliRunner().invoke(main, ["score", "dartmoor", str(tmp_path / "none.json")])
    assert missing.exit_code == 2 and "none.json" in missing.stderr
    other = CliRunner().invoke(main, ["score", "renature", "-"])
    assert other.exit_code == 2 and "dartmoor" in other.stderr
