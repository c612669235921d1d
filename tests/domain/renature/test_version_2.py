"""The moments that rules version 2 adds, and that nothing else differs from version 1."""

from hypothesis import given, reject
from hypothesis import strategies as st

from domain.messages import EVERYTHING, SPECTATOR, RuleBroken
from domain.renature.messages import (
    AreaScored,
    BuyBack,
    BuyTurn,
    ChangeJoker,
    CloudsCollected,
    DominoDrawn,
    DrawDomino,
    EndTurn,
    FinishPlanting,
    PlacePlant,
    PlantingFinished,
    SkipPlant,
)
from domain.renature.ruleset import Renature, RenatureV2
from domain.renature.state import Held
from tests.helpers.domain.conformance import Conformance, opening, quick, random_game
from tests.helpers.domain.playing import only
from tests.helpers.domain.renature.boards import boards
from tests.helpers.domain.renature.clouds import CLOUDY, holding, valley
from tests.helpers.domain.renature.valley import Valley, board, lay, plant

NAMES = ["Ann", "Bob"]


def is_added(command):
    return isinstance(command, DrawDomino | FinishPlanting) or getattr(command, "hold", False)


class TestRenatureV2(Conformance):
    rules = RenatureV2().configured(
        {
            "board": board(
                "*..AA..*",
                "...BB...",
                ".C....D.",
                ".C.*..D.",
                "........",
                cloud_spaces=[{"row": 0, "col": 3, "clouds": 6}, {"row": 2, "col": 1, "clouds": 5}],
            )
        }
    )


@quick(25)
@given(st.integers(0, 2**32), st.integers(2, 4), st.none() | boards())
def test_every_game_of_version_1_is_a_game_of_version_2_with_the_same_events(seed, players, written):
    old, new = Renature(), RenatureV2()
    if written:
        try:
            old = old.configured({"board": written})
        except RuleBroken:
            reject()
        new = new.configured({"board": written})
    assert opening(new, players, seed) == opening(old, players, seed)
    for state, seat, command, events, after in random_game(old, players, seed):
        assert [wish for wish in new.legal(state, seat) if not is_added(wish)] == old.legal(state, seat)
        assert new.decide(state, seat, command) == events
        assert new.fold(state, events) == after
        assert new.view(after, seat) == old.view(after, seat)
    assert new.score(after, EVERYTHING) == old.score(after, EVERYTHING)


def test_a_moment_in_which_nothing_is_bought_changes_nothing():
    rules, met = RenatureV2(), set()
    for seed in range(12):
        for state, seat, *_ in random_game(rules, 2, seed):
            for wish in filter(is_added, [] if state.held else rules.legal(state, seat)):
                if isinstance(wish, DrawDomino):
                    pairs = [([wish, close], [close]) for close in (EndTurn(), BuyTurn())]
                else:
                    pairs = [([wish, FinishPlanting()], [PlacePlant(wish.plant, wish.space, wish.neutral)])]
                for long, short in pairs:
                    assert played(rules, state, seat, long) == played(rules, state, seat, short)
                met.add(type(wish))
    assert met == {DrawDomino, PlacePlant}


def played(rules, state, seat, commands):
    for command in commands:
        state = rules.fold(state, rules.decide(state, seat, command))
    return state


def test_clouds_that_do_not_fit_wait_for_room_and_the_rest_are_lost():
    game = valley("owl-frog", board=CLOUDY)
    game.play(lay("owl-frog", (0, 0), (0, 1)), holding("turf", (1, 0)))
    assert game.view(SPECTATOR).held == Held((1, 0), ("A",), 3)
    assert game.rules.describe(game.view(), FinishPlanting()) == (
        "Finish planting: 3 clouds are lost and area A is scored"
    )
    assert only(CloudsCollected, game.play(ChangeJoker("owl"))) == [CloudsCollected(0, (1, 0), 2, 0)]
    assert game.play(FinishPlanting())[0] == PlantingFinished(0, 1)
    assert (game.clouds, game.points, game.view().held) == ([6, 6], [8, 3], None)


def test_a_plant_can_be_bought_back_between_planting_and_scoring():
    game = valley("owl-frog", "frog-snail")
    game.turn("owl-frog", (0, 2), (1, 2), "neutral bush", (0, 1))
    game.play(lay("snail-frog", (1, 0), (1, 1)))
    events = game.play(holding("oak", (0, 0)))
    assert game.rules.tell(events[-1], NAMES) == "Bob may spend clouds before area A is scored."
    assert not only(AreaScored, events)
    # The oak has earned its planting points, and it goes back to the supply before the area pays.
    [scored] = only(AreaScored, game.play(BuyBack((0, 0)), FinishPlanting()))
    assert (scored.values, scored.neutral, game.points) == ((0, 0), 2, [5, 5])
    assert game.area("A").taken_by == 1


def test_a_held_planting_is_finished_before_the_turn_goes_on():
    game = valley("owl-frog", board=CLOUDY)
    assert game.refuses(FinishPlanting()) == ("nothing_held", "R20")
    game.play(lay("owl-frog", (0, 0), (0, 1)), holding("turf", (1, 0)))
    for wish in (EndTurn(), BuyTurn(), DrawDomino(), SkipPlant(), plant("turf", (1, 1))):
        assert game.refuses(wish) == ("finish_planting", "R20")


def test_holding_is_offered_only_where_it_can_matter():
    game = valley("owl-frog")
    game.play(lay("owl-frog", (0, 2), (1, 2)))
    assert game.refuses(holding("turf", (0, 1))) == ("nothing_to_hold", "R20")

    game = valley("owl-frog", board=board("*.......", "AABBBBBB")).with_clouds(2)
    game.play(lay("owl-frog", (0, 0), (0, 1)))
    assert {wish.plant for wish in game.legal(PlacePlant) if wish.hold} == {"turf", "bush"}


def test_the_draw_can_be_seen_before_buying_a_turn_and_comes_only_once():
    game = valley("owl-frog bat-bat owl-owl snail-snail")
    assert game.refuses(DrawDomino()) == ("domino_first", "R24")
    game.discard()
    [drawn] = game.play(DrawDomino())
    assert drawn == DominoDrawn(0, ("snail", "snail")) and game.rules.reveals(drawn)
    assert not game.rules.ends_turn([drawn])
    assert game.view(1).drawn and game.refuses(DrawDomino()) == ("already_drawn", "R23")
    assert not only(DominoDrawn, game.play(BuyTurn()))
    assert (game.seat, game.view().players[0].hand_size, game.view().drawn) == (0, 3, False)


def test_drawing_first_needs_the_price_of_a_turn_and_a_stack():
    game = valley()
    game.discard()
    assert game.with_clouds(2).refuses(DrawDomino()) == ("too_few_clouds", "R23")
    assert game.with_clouds(3).arrange(stacks=((), ())).refuses(DrawDomino()) == ("stack_empty", "R23")


def test_a_game_of_version_1_cannot_hold_a_planting():
    game = Valley("owl-frog", board=CLOUDY)
    game.play(lay("owl-frog", (0, 0), (0, 1)))
    assert game.refuses(holding("turf", (1, 0))) == ("rules_version_1", "R20")
