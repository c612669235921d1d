import pytest
from turnbook_parlour import goofspiel, liars_dice
from turnbook_parlour.goofspiel import Goofspiel
from turnbook_parlour.liars_dice import LiarsDice

from turnbook.game import EVERYTHING, Dealer, RuleBroken, replace
from turnbook.testing import Conformance


class TestGoofspiel(Conformance):
    rules = Goofspiel()


class TestGoofspielForPartners(Conformance):
    rules = Goofspiel().with_variant({"cards": 5, "ties": "carry", "partners": True})


class TestLiarsDice(Conformance):
    rules = LiarsDice().with_variant({"dice": 3, "wild_ones": True})


def after_bids(rounds: list[tuple[int, ...]], **variant: object) -> tuple[Goofspiel, goofspiel.State]:
    """A game for the prizes 3, 1 and 2, in that order."""
    rules, dealer = Goofspiel().with_variant({"cards": 3, **variant}), Dealer("", {"prizes": [3, 1, 2]})
    _, state = rules.opening(len(rounds[0]), dealer)
    for bids in rounds:
        for seat, card in enumerate(bids):
            _, state = rules.step(state, seat, goofspiel.Bid(card), dealer)
    return rules, state


@pytest.mark.parametrize(("ties", "totals"), [("discard", [1, 2]), ("carry", [4, 2])])
def test_a_tied_prize_is_discarded_or_carried(ties: str, totals: list[int]) -> None:
    rules, state = after_bids([(3, 3), (2, 1), (1, 2)], ties=ties)
    assert rules.totals(state, EVERYTHING) == totals


def test_everybody_loses_if_no_prize_is_taken() -> None:
    rules, state = after_bids([(3, 3), (2, 2), (1, 1)])
    assert rules.winners(state) == ()


def test_partners_share_a_place() -> None:
    rules, state = after_bids([(3, 1, 1, 1), (1, 3, 3, 2), (2, 2, 2, 3)], partners=True)
    assert (rules.totals(state, EVERYTHING), rules.places(state)) == ([3, 0, 0, 2], [1, 3, 1, 3])


@pytest.mark.parametrize(("wild_ones", "dice"), [(False, (1, 2)), (True, (2, 1))])
def test_whoever_is_wrong_about_a_bid_loses_a_die_and_opens_a_round(
    wild_ones: bool, dice: tuple[int, int]
) -> None:
    rules, dealer = LiarsDice().with_variant({"dice": 2, "wild_ones": wild_ones}), Dealer("")
    state = replace(rules.opening(2, dealer)[1], cups=((1, 4), (2, 4)))
    _, state = rules.step(state, 0, liars_dice.Bid(3, 4), dealer)
    with pytest.raises(RuleBroken, match="Bid higher"):
        rules.decide(state, 1, liars_dice.Bid(3, 3))
    _, state = rules.step(state, 1, liars_dice.Challenge(), dealer)
    assert (state.dice, state.seat) == (dice, dice.index(1))
    assert tuple(map(len, state.cups)) == dice
