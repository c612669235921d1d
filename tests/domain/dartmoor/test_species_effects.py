"""Each species' cost, effect, bonus and permanent effect, as its card gives them."""

import pytest

from domain.dartmoor import messages as m
from tests.helpers.domain.dartmoor.position import CARDS, Position, spares

ROOMY = "sessile_oak sessile_oak sessile_oak universal_moor"
WITH_TAG = {
    "bat": "serotine_bat",
    "plant": "heather",
    "amphibian": "adder",
    "insect": "keeled_skimmer",
    "pawed": "dartmoor_badger",
    "bird": "meadow_pipit",
    "mouse": "shrew",
    "rabbit": "dartmoor_black_rabbit",
    "hoofed": "dartmoor_sheep",
    "moor": "rivulet",
    "tree": "sessile_oak",
}
COSTS = {
    0: """moor_birch beautiful_demoiselle emerald_damselfly keeled_skimmer small_red_damselfly
        southern_damselfly adders_tongue heather water_soldiers dartmoor_black_rabbit field_vole gnat lake_fly
        shrew""",
    1: """crab_apple goat_willow sessile_oak black_tailed_godwit common_moorhen cuckoo curlew grey_heron
        meadow_pipit wheatear adder blue_ground_beetle blueberry bog_asphodel grass_snake
        greater_butterfly_orchid meadowsweet moor_frog royal_fern warty_newt alcathoe_bat brandts_bat
        common_noctule daubentons_bat serotine_bat capercaillie common_pheasant dartmoor_badger wood_mouse""",
    2: """ash black_alder common_hazel elderberry blanket_bog fountainhead lowland_heath rhos_pasture rivulet
        tor valley_mire warrens wet_woodland barn_owl buzzard beaver common_lizard otter dartmoor_pony
        dartmoor_sheep nuthatch roe_deer treecreeper""",
}
DRAW_EFFECT = ["moor_birch", "ash", "adders_tongue", "otter", "dartmoor_sheep", "field_vole", "treecreeper"]
DRAW_BONUS = ["rhos_pasture", "roe_deer"]
TAKE_BONUS = ["ash", "crab_apple", "common_lizard"]
TURN_BONUS = ["black_alder", "royal_fern", "nuthatch"]
MOOR_BONUS = ["goat_willow", "black_tailed_godwit", "moor_frog", "common_pheasant", "dartmoor_pony"]
FREE_EFFECT = {
    "blue_ground_beetle": "bird",
    "blueberry": "amphibian",
    "capercaillie": "plant",
    "lake_fly": "bat",
}
FREE_BONUS = {
    "common_hazel": "bat",
    "elderberry": "plant",
    "lowland_heath": "amphibian",
    "valley_mire": "insect",
    "warrens": "pawed",
    "bog_asphodel": "insect plant",
    "grass_snake": "amphibian",
    "greater_butterfly_orchid": "plant",
    "meadowsweet": "insect",
    "wood_mouse": "mouse",
}
ANY_NUMBER = {"gnat": "bat", "dartmoor_black_rabbit": "rabbit"}
FROM_CLEARING = {"common_noctule": "plant", "daubentons_bat": "insect"}
PERMANENT = {"common_hazel": "bat", "elderberry": "plant", "fountainhead": "moor", "tor": "bird"}
ONE_OF_A_KIND = ["barn_owl", "buzzard", "wheatear", "beaver", "alcathoe_bat", "brandts_bat", "serotine_bat"]
EFFECTS = {*DRAW_EFFECT, *FREE_EFFECT, *ANY_NUMBER, *FROM_CLEARING, *ONE_OF_A_KIND}
BONUSES = {*DRAW_BONUS, *TAKE_BONUS, *TURN_BONUS, *MOOR_BONUS, *FREE_BONUS, "shrew"}
PLAYABLE = [id for id in CARDS.species if id != "universal_moor"]


def drawn(position):
    return len(position.happened(m.CardDrawn))


def offered_species(position):
    return {CARDS.face(p.card, p.slot).species.id for p in position.legal if type(p) is m.PlayCard}


@pytest.mark.parametrize("species", PLAYABLE)
def test_a_species_has_its_cost_and_only_its_own_triggers(species):
    position = Position(f"{ROOMY} moor_birch(meadow_pipit)", species).play(species, bonus=True)
    while m.Decline() in position.legal:
        position.do(m.Decline())
    assert species in COSTS[len(position.paid)].split()
    assert species in position.species
    parts = [part for part, having in (("effect", EFFECTS), ("bonus", BONUSES)) if species in having]
    assert [event.part for event in position.happened(m.EffectTriggered)] == parts


@pytest.mark.parametrize("species", sorted(BONUSES - {"shrew"}))
def test_other_symbols_earn_no_bonus(species):
    position = Position(ROOMY, f"{species} spare").play(species)
    assert "bonus" not in [event.part for event in position.happened(m.EffectTriggered)]
    assert position.to_act == 1


@pytest.mark.parametrize("species", DRAW_EFFECT + DRAW_BONUS)
def test_draws_one_card(species):
    position = Position(ROOMY, species).play(species, bonus=species in DRAW_BONUS)
    assert (drawn(position), len(position.hand), position.to_act) == (1, 1, 1)


@pytest.mark.parametrize("species", [*TAKE_BONUS, "serotine_bat"])
def test_takes_one_card_from_the_clearing(species):
    position = Position(ROOMY, species, "otter").play(species, bonus=species in TAKE_BONUS)
    otter = position.card("otter")
    position.do(m.TakeCard(otter))
    assert otter in position.hand and otter not in position.state.clearing
    assert position.to_act == 1


@pytest.mark.parametrize("species", TURN_BONUS)
def test_gives_an_extra_turn(species):
    position = Position(ROOMY, species).play(species, bonus=True)
    assert position.events[-1] == m.TurnBegan(0, extra=True)


@pytest.mark.parametrize("species", MOOR_BONUS)
def test_lays_one_universal_moor(species):
    position = Position(ROOMY, f"{species} otter spare").play(species, bonus=True)
    position.do(m.LayMoor(position.card("otter")))
    assert (position.species.count("universal_moor"), len(position.hand), position.to_act) == (2, 1, 1)


@pytest.mark.parametrize(
    ("species", "tag"), [(s, tag) for s, tags in (FREE_EFFECT | FREE_BONUS).items() for tag in tags.split()]
)
def test_plays_one_card_of_its_type_free_from_the_hand(species, tag):
    wanted = WITH_TAG[tag]
    position = Position(ROOMY, f"{species} {wanted} {wanted} rivulet").play(species, species in FREE_BONUS)
    tags = set((FREE_EFFECT | FREE_BONUS)[species].split())
    assert all(tags & set(CARDS.species[id].tags) for id in offered_species(position))
    position.play_free(wanted)
    assert position.species.count(wanted) == 1
    assert len(position.happened(m.CardsPaid)) == bool(position.paid)
    assert position.to_act == 1


@pytest.mark.parametrize(("species", "tag"), ANY_NUMBER.items())
def test_plays_any_number_free_from_the_hand(species, tag):
    wanted = WITH_TAG[tag]
    position = Position(ROOMY + " ash", f"{species} {wanted} {wanted} {wanted} spare").play(species)
    position.play_free(wanted).play_free(wanted).play_free(wanted).do(m.Decline())
    assert (len(position.happened(m.CardPlaced)), len(position.hand), position.to_act) == (4, 1, 1)


@pytest.mark.parametrize(("species", "tag"), FROM_CLEARING.items())
def test_plays_one_card_of_its_type_free_from_the_clearing(species, tag):
    wanted = WITH_TAG[tag]
    position = Position(ROOMY, species, f"{wanted} {wanted} dartmoor_sheep").play(species)
    assert offered_species(position) == {wanted}
    position.play_free(wanted)
    assert (position.species.count(wanted), len(position.state.clearing), position.to_act) == (1, 3, 1)


@pytest.mark.parametrize("played", WITH_TAG.items(), ids=list(WITH_TAG))
@pytest.mark.parametrize(("species", "tag"), PERMANENT.items())
def test_a_permanent_effect_draws_for_its_type_alone(species, tag, played):
    position = Position(f"{species} {ROOMY}", played[1]).play(played[1])
    fired = [event.source for event in position.happened(m.EffectTriggered) if event.part == "permanent"]
    assert fired == [species] * (played[0] == tag)
    assert drawn(position) == len(fired) + (played[1] in DRAW_EFFECT)


@pytest.mark.parametrize(("forest", "to_act"), [("ash(serotine_bat)", 0), ("ash(gnat)", 1)])
def test_the_barn_owl_gives_an_extra_turn_with_a_bat(forest, to_act):
    assert Position(forest, "barn_owl").play("barn_owl").to_act == to_act


def test_the_buzzard_draws_a_card_for_each_mouse():
    position = Position("ash(shrew wood_mouse) ash(field_vole dartmoor_black_rabbit)", "buzzard")
    assert len(position.play("buzzard").hand) == 3


def test_the_wheatear_fills_the_cave_for_each_moor():
    position = Position("ash rivulet universal_moor", "wheatear", deck="D001 D002 D003").play("wheatear")
    assert position.cave == ("D001", "D002")


def test_r25_the_beaver_takes_all_trees_and_leaves_the_rest():
    position = Position("ash", "beaver", "D001 D041 D045 D031 D146").play("beaver")
    assert position.cave == ("D001", "D031")
    assert position.state.clearing == ("D041", "D045", "D146", *position.paid)


def test_the_alcathoe_bat_moves_two_cards_from_the_clearing_to_the_cave():
    position = Position("ash", "alcathoe_bat", "D001 D002 D003").play("alcathoe_bat")
    position.do(m.PutInCave("D003"), m.PutInCave("D001"))
    assert (position.cave, position.to_act) == (("D003", "D001"), 1)


def test_brandts_bat_moves_two_cards_from_the_deck_to_the_cave():
    assert Position("ash", "brandts_bat", deck="D001 D002 D003").play("brandts_bat").cave == ("D001", "D002")


def test_r9_r17_the_shrew_always_earns_its_bonus_and_counts_itself():
    position = Position("ash(field_vole) ash", "shrew" + spares(2), deck="D001 D002 D003").play("shrew")
    assert position.cave == ("D001", "D002")
