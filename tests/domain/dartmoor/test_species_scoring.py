"""Each species' points, worked out from its card."""

import pytest

from tests.helpers.domain.dartmoor.position import CARDS, Position

U = "universal_moor "
THREE_BATS = "moor_birch(alcathoe_bat brandts_bat) moor_birch(common_noctule)"
ALL_BATS = "moor_birch(alcathoe_bat brandts_bat) moor_birch(common_noctule daubentons_bat) ash(serotine_bat)"
BATS = ["alcathoe_bat", "brandts_bat", "common_noctule", "daubentons_bat", "serotine_bat"]
DRAGONFLIES = [
    "beautiful_demoiselle",
    "emerald_damselfly",
    "keeled_skimmer",
    "small_red_damselfly",
    "southern_damselfly",
]

# The species, a forest, and what all its copies there score together.
CASES = [
    ("moor_birch", "moor_birch moor_birch", 2),
    # The alder, the heather's alder symbol, and two plants.
    ("ash", "ash(heather@black_alder) black_alder(blueberry@crab_apple)", 4),
    ("ash", "ash elderberry@crab_apple", 0),
    ("black_alder", "black_alder black_alder", 10),
    ("crab_apple", "crab_apple(buzzard heather treecreeper shrew)", 8),
    ("crab_apple", "crab_apple(buzzard heather treecreeper)", 0),
    ("goat_willow", f"goat_willow tor {U} ash", 2),
    ("sessile_oak", "sessile_oak ash elderberry tor", 3),
    ("common_hazel", "common_hazel(alcathoe_bat)", 0),
    ("elderberry", "elderberry(heather)", 0),
    ("blanket_bog", "blanket_bog(adders_tongue)", 0),
    ("fountainhead", "fountainhead tor", 0),
    ("lowland_heath", "lowland_heath(adder grass_snake) ash(otter)", 4),
    ("rhos_pasture", "rhos_pasture ash(roe_deer dartmoor_sheep) ash(shrew)", 4),
    ("rivulet", "rivulet@goat_willow goat_willow(heather@goat_willow) ash", 6),
    ("tor", "tor(grey_heron)", 0),
    ("valley_mire", "valley_mire(keeled_skimmer blue_ground_beetle) ash(gnat)", 6),
    ("warrens", "warrens(otter) ash(shrew dartmoor_black_rabbit) ash(roe_deer)", 6),
    ("wet_woodland", f"wet_woodland tor {U} ash", 6),
    ("universal_moor", U * 2, 0),
    ("barn_owl", "ash(barn_owl alcathoe_bat alcathoe_bat)", 6),
    ("black_tailed_godwit", "tor(black_tailed_godwit)", 10),
    ("buzzard", "ash(buzzard shrew field_vole) ash(dartmoor_black_rabbit)", 4),
    ("common_moorhen", "tor(common_moorhen keeled_skimmer) ash(keeled_skimmer gnat)", 4),
    ("cuckoo", "ash(buzzard cuckoo)", 7),
    ("curlew", "tor(curlew keeled_skimmer blue_ground_beetle) ash(gnat lake_fly)", 3),
    ("curlew", "tor(curlew keeled_skimmer blue_ground_beetle blue_ground_beetle) ash(gnat lake_fly)", 10),
    ("grey_heron", "tor(grey_heron grey_heron)", 16),
    ("meadow_pipit", "tor(meadow_pipit meadow_pipit)", 2),
    ("meadow_pipit", "tor(meadow_pipit curlew)", 3),
    ("meadow_pipit", "tor(meadow_pipit curlew) ash(buzzard)", 3),
    ("meadow_pipit", "tor(meadow_pipit curlew) ash(buzzard cuckoo)", 6),
    ("meadow_pipit", "tor(meadow_pipit curlew) ash(buzzard cuckoo nuthatch)", 6),
    ("meadow_pipit", "tor(meadow_pipit curlew) ash(buzzard cuckoo nuthatch treecreeper)", 10),
    ("wheatear", "tor(wheatear) ash(wheatear)", 5),
    ("adder", "ash(adder shrew field_vole) tor(grass_snake otter)", 4),
    ("adders_tongue", "ash(adders_tongue)", 3),
    ("beaver", "ash(beaver)", 0),
    ("blue_ground_beetle", "ash(blue_ground_beetle buzzard shrew) tor(otter heather)", 3),
    ("blueberry", "ash(blueberry buzzard nuthatch) ash(buzzard)", 4),
    ("bog_asphodel", f"tor(bog_asphodel) {U} ash", 2),
    ("common_lizard", "tor(common_lizard adder) ash(adder)", 5),
    ("common_lizard", "tor(common_lizard grass_snake) ash(adder)", 15),
    ("grass_snake", "tor(grass_snake)", 5),
    (
        "greater_butterfly_orchid",
        "tor(greater_butterfly_orchid heather) tor(blueberry royal_fern) ash(heather)",
        3,
    ),
    (
        "greater_butterfly_orchid",
        "tor(greater_butterfly_orchid heather) tor(blueberry royal_fern) ash(meadowsweet)",
        15,
    ),
    ("heather", "ash(heather keeled_skimmer gnat shrew)", 2),
    ("meadowsweet", "tor(meadowsweet) ash(meadowsweet)", 5),
    ("moor_frog", "tor(moor_frog) " + U * 3, 0),
    ("moor_frog", "tor(moor_frog) " + U * 4, 8),
    ("otter", "ash(otter) tor(adder moor_frog)", 6),
    ("royal_fern", "ash(royal_fern) tor(heather heather)", 4),
    ("warty_newt", "tor(warty_newt)", 5),
    ("warty_newt", "tor(warty_newt warty_newt)", 15),
    ("warty_newt", "tor(warty_newt warty_newt) tor(warty_newt)", 25),
    ("water_soldiers", "ash(water_soldiers keeled_skimmer keeled_skimmer gnat)", 4),
    *[(bat, ALL_BATS, 5) for bat in BATS],
    *[
        (bat, f"ash({bat} {bat}) ash({other})", 0)
        for bat, other in zip(BATS, BATS[1:] + BATS[:1], strict=True)
    ],
    ("alcathoe_bat", THREE_BATS + " ash(alcathoe_bat)", 10),
    ("capercaillie", "elderberry(capercaillie heather) ash(heather)", 2),
    ("common_pheasant", "elderberry(common_pheasant) ash ash tor", 3),
    ("dartmoor_badger", "ash(dartmoor_badger shrew otter) ash(roe_deer)", 6),
    ("dartmoor_black_rabbit", "ash(dartmoor_black_rabbit dartmoor_black_rabbit) ash(shrew)", 4),
    ("dartmoor_pony", "ash(dartmoor_pony) tor", 15),
    ("dartmoor_sheep", "ash(dartmoor_sheep roe_deer) ash(shrew)", 4),
    ("field_vole", "ash(field_vole shrew) ash(wood_mouse dartmoor_black_rabbit)", 3),
    ("gnat", "ash(gnat alcathoe_bat) ash(brandts_bat)", 2),
    ("lake_fly", "ash(lake_fly alcathoe_bat) ash(brandts_bat)", 2),
    ("nuthatch", "elderberry(buzzard heather nuthatch shrew)", 10),
    ("nuthatch", "elderberry(buzzard nuthatch shrew)", 0),
    # The deer itself, the tree and the heather.
    ("roe_deer", "ash(roe_deer@ash heather@ash) moor_birch", 9),
    ("shrew", "ash(shrew shrew)", 2),
    ("treecreeper", "ash(treecreeper)", 5),
    ("wood_mouse", "ash(wood_mouse shrew) ash(dartmoor_black_rabbit)", 2),
]


@pytest.mark.parametrize(("species", "forest", "points"), CASES)
def test_a_species_scores_what_its_card_says(species, forest, points):
    assert Position(forest).points()[species] == points


@pytest.mark.parametrize("first", range(5), ids=DRAGONFLIES)
@pytest.mark.parametrize(("size", "points"), [(1, 0), (2, 5), (3, 10), (4, 15), (5, 30)])
def test_each_dragonfly_counts_towards_a_set(first, size, points):
    dragonflies = " ".join((DRAGONFLIES * 2)[first : first + size])
    assert Position(f"ash(water_soldiers {dragonflies})").points()["dragonfly"] == points


def test_second_copies_of_dragonflies_make_a_second_set():
    dragonflies = " ".join(DRAGONFLIES + DRAGONFLIES[:2] + DRAGONFLIES[:1])
    assert Position(f"ash(water_soldiers {dragonflies})").points()["dragonfly"] == 30 + 5 + 0


def test_every_species_has_a_case():
    assert {species for species, *_ in CASES} | set(DRAGONFLIES) == set(CARDS.species)


def test_pony_and_godwit_score_less_when_a_rival_has_more_moors():
    points = Position("ash(dartmoor_pony) tor(black_tailed_godwit)", rivals=["", "rivulet warrens"]).points()
    assert (points["dartmoor_pony"], points["black_tailed_godwit"]) == (5, 0)


def test_r33_a_tie_for_most_moors_counts_for_all_even_at_none():
    tied = Position("ash(dartmoor_pony) tor", rivals=["rivulet(black_tailed_godwit)"])
    assert (tied.points(0)["dartmoor_pony"], tied.points(1)["black_tailed_godwit"]) == (15, 10)
    none = Position("ash(dartmoor_pony)", rivals=["ash(dartmoor_pony)"])
    assert none.points(0)["dartmoor_pony"] == none.points(1)["dartmoor_pony"] == 15


def test_r34_universal_moors_count_as_moors_and_have_no_symbol():
    position = Position("universal_moor(wheatear@ash) wet_woodland@moor_birch rivulet@sessile_oak")
    assert CARDS.symbols[position.state.forests[0].hosts[0].card] == {"goat_willow"}
    assert position.points() == {"universal_moor": 0, "wheatear": 5, "wet_woodland": 6, "rivulet": 0}


def test_r35_cards_in_one_slot_score_separately():
    points = Position("ash(dartmoor_badger" + " dartmoor_black_rabbit" * 4 + ")").points()
    assert (points["dartmoor_black_rabbit"], points["dartmoor_badger"]) == (16, 10)


def test_r35_hidden_halves_and_cave_cards_count_for_nothing():
    # D105 is the Barn Owl, with an Otter below. D045 is a rabbit, with a bat on the right.
    points = Position("ash(D105 D045) warrens wet_woodland", in_cave=3).points()
    assert (points["barn_owl"], points["warrens"], points["wet_woodland"]) == (0, 2, 4)


def test_r36_the_bog_doubles_only_plants_in_its_own_bottom_slots():
    forest = "blanket_bog(adders_tongue grass_snake grey_heron) tor(adders_tongue) ash(capercaillie)"
    points = Position(forest).points()
    assert [points[id] for id in ("adders_tongue", "grass_snake", "grey_heron")] == [6 + 3, 5, 8]
    assert (points["blanket_bog"], points["capercaillie"]) == (0, 2)


def test_r37_the_beaver_counts_cave_cards_but_not_the_points_of_cave_4():
    points = Position("ash(beaver)", cave="cave_4", in_cave=3).points()
    assert (points["beaver"], points["cave"]) == (3, 3 + 5)


def test_hands_score_nothing():
    assert Position(hand="black_alder treecreeper").points() == {}
