"""`options.cards`: a game's own card file."""

import copy
from contextlib import suppress

import msgspec
import pytest

from domain.dartmoor import messages as m
from domain.dartmoor.forest import grown
from domain.dartmoor.state import Hand, Host
from domain.messages import EVERYTHING, RuleBroken
from domain.shuffle import Shuffle
from tests.helpers.domain.conformance import opening, random_game
from tests.helpers.domain.dartmoor.position import RULES, Position

FILE = RULES.components()
GONE = object()


def changed(changes):
    """The standard file with each dotted path set, or removed. Entries of lists go by their ids."""
    file = copy.deepcopy(FILE)
    for path, value in changes.items():
        *way, key = path.split(".")
        place = file
        for step in way:
            place = next(e for e in place if e["id"] == step) if isinstance(place, list) else place[step]
        if value is GONE:
            del place[key]
        else:
            place[key] = value
    return file


def free_play(tags, source, most=1, use_effect=False):
    return {"kind": "play_free", "tags": tags, "source": source, "max": most, "use_effect": use_effect}


def test_the_served_components_are_a_card_file_that_gives_the_same_game():
    rules = RULES.configured({"cards": FILE})
    assert rules.components() == FILE
    assert list(random_game(rules, 2, 1)) == list(random_game(RULES, 2, 1))


def test_remarks_and_empty_fields_may_be_there_or_not():
    file = changed({"species.tor.note": "Checked.", "species.tor.effect": GONE, "deck.D001.provenance": GONE})
    assert RULES.configured({"cards": file}).cards.species["tor"].note == "Checked."


def test_a_corrected_value_changes_that_game_alone():
    rules = RULES.configured({"cards": changed({"species.tor.permanent.tag": "plant"})})
    for ruleset, draws in ((rules, 1), (RULES, 0)):
        state = Position(hand="D110").state
        forest = grown(ruleset.cards, (Host("D161", "tor", "ash"),))
        state = msgspec.structs.replace(state, forests=(forest, state.forests[1]))
        events = ruleset.decide(state, 0, m.PlayCard("D110", 0, "bottom1"))
        assert sum(type(event) is m.CardDrawn for event in events) == draws


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"deck": GONE}, "missing required field `deck`"),
        ({"species.otter.cost": "two"}, "otter: Expected `int | null`, got `str`"),
        ({"species.otter.cost": None}, "species otter: it needs a cost"),
        ({"species.otter.efect": None}, "otter: Object contains unknown field `efect`"),
        ({"species.otter.effect.kind": "fly"}, "otter: Invalid value 'fly'"),
        ({"species.otter.effect": {"kind": "draw_and_keep", "n": 2, "keep": 1}}, "otter: Invalid value"),
        ({"species.otter.copies": 5}, "species otter: `copies` is 5, but the deck shows it 4 times"),
        ({"species.otter.name": "Ot\x1b[2Jter"}, "species otter: its name holds a character"),
        ({"species.otter.note": "\ud800"}, "surrogates"),
        ({"species.tor.permanent.tag": "fish"}, "species tor: the tag fish is not in `tags`"),
        ({"species.gnat.placement": "moor_only"}, "species gnat: the placement moor_only needs"),
        ({"species.warty_newt.scoring.table": [0, 5]}, "species warty_newt: its table needs an entry"),
        ({"species.curlew.scoring.steps": [{"min": 1, "points": 3}]}, "species curlew: its steps must begin"),
        ({"species.keeled_skimmer.scoring": {"kind": "none"}}, "all species with that tag must score alike"),
        (
            {"species.universal_moor.scoring": {"kind": "copies_table", "table": [0]}},
            "species universal_moor",
        ),
        ({"deck.D002.id": "D001"}, "the card D001 is listed 2 times"),
        ({"deck.D001.id": "winter"}, "card winter: that id is kept"),
        ({"deck.D045.faces.left.species": "otter"}, "card D045: otter has the position bottom"),
        ({"deck.D045.faces.left.symbol": "elm"}, "card D045: the symbol elm is not in `symbols`"),
        ({"deck.D045.faces.left": GONE}, "card D045: its layout needs the faces left and right"),
        ({"caves.cave_1.effect.n": 5}, "cave cave_1: it draws 5 cards"),
        ({"constants.removed_cards.2": 170}, "constants: 2 cards are too few to deal to 2 players"),
        ({"constants.hand_limit": 12}, "constants: a hand of 12 cards in a forest of 94 hosts"),
        ({"species.gnat.effect": free_play(["bird", "plant"], "clearing")}, "species gnat: its free play"),
    ],
)
def test_a_faulty_file_is_refused_with_the_entry_named(changes, words):
    with pytest.raises(RuleBroken) as refusal:
        RULES.configured({"cards": changed(changes)})
    assert refusal.value.code == "bad_cards" and words in refusal.value.sentence
    assert refusal.value.sentence.isprintable()


@pytest.mark.parametrize("cards", ["cards.json", [], {}, 7, False, {"species": [[]]}, {1: 2}])
def test_anything_else_is_refused(cards):
    with pytest.raises(RuleBroken, match="card file is faulty"):
        RULES.configured({"cards": cards})


def test_the_widest_forest_keeps_the_legal_list_under_2000():
    hand = Hand(tuple(f"D{number:03}" for number in range(45, 55)))
    forest = grown(RULES.cards, (Host("D001", "ash", "ash"),) * 94)
    state = msgspec.structs.replace(Position().state, hands=(hand, hand), forests=(forest, forest))
    assert len(RULES.legal(state, 0)) == 10 * 2 * 94


def scrambled(chance):
    """The standard file with values swapped between its entries, and a few unheard of."""
    file = copy.deepcopy(FILE)
    tag = chance.choice(file["tags"])
    effects = [entry[key] for entry in file["species"] for key in ("effect", "bonus") if entry[key]]
    effects += [
        free_play([chance.choice(file["tags"])], source, most, use_effect=True)
        for source in ("hand", "clearing")
        for most in (2, None)
    ] * 4
    for _ in range(1 + chance.below(8)):
        species, other = chance.choice(file["species"]), chance.choice(file["species"])
        key = chance.choice(
            ["effect", "bonus", "permanent", "placement", "sharing", "scoring", "tags", "cost"]
        )
        species[key] = chance.choice(effects) if key in ("effect", "bonus") else other[key]
    chance.choice(file["species"])["sharing"] = {
        "kind": chance.choice(["join_at_sides", "stack_on_top"]),
        "tag": tag,
    }
    chance.choice(file["caves"])["effect"] = chance.choice(effects)
    key = chance.choice(["starting_hand", "hand_limit", "clearing_limit", "winter_cards"])
    file["constants"][key] = 1 + chance.below(10)
    return file


def plays_out(rules, seed):
    players = 2 + seed % 4
    census, names = rules.census(opening(rules, players, seed)[0]), list("ABCDE")
    steps = list(random_game(rules, players, seed))
    after = steps[-1][-1]
    for step, (state, seat, command, events, _) in enumerate(steps):
        assert 0 < len(rules.legal(state, seat)) < 2000
        assert all(rules.tell(event, names) for event in events)
        if step % 25 == 0:
            view = rules.view(state, seat)
            assert rules.describe(view, command) and rules.draw(view, names)
            assert rules.view(rules.guess(view, Shuffle(step)), seat) == view
    assert rules.census(after) == census
    lines = rules.score(after, EVERYTHING)
    assert [sum(line.points for line in seat) for seat in lines] == rules.totals(after, EVERYTHING)


def test_any_accepted_file_gives_a_game_that_ends_with_nothing_lost():
    accepted = []
    for seed in range(60):
        with suppress(RuleBroken):
            accepted.append((RULES.configured({"cards": scrambled(Shuffle(seed))}), seed))
    assert len(accepted) > 15
    for rules, seed in accepted:
        plays_out(rules, seed)
