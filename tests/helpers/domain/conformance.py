"""The shipped conformance suite, with what the games in this repository promise beyond it."""

import pytest
from hypothesis import HealthCheck, settings

from domain.messages import EVERYTHING, SPECTATOR, RuleBroken, Shuffled
from domain.shuffle import Dealer
from turnbook import testing
from turnbook.testing import random_game, seen

__all__ = ["Conformance", "opening", "quick", "random_game", "seen"]


def quick(examples):
    return settings(max_examples=examples, suppress_health_check=list(HealthCheck))


def opening(rules, players, seed, fixed=None):
    events, state = rules.opening(players, Dealer(str(seed), fixed))
    return state, events


class Conformance(testing.Conformance):
    def test_the_deal_leaves_something_hidden_from_everyone(self):
        rules, players = self.rules, self.rules.min_players
        state, deal = opening(rules, players, 1)
        pile = next(event for event in deal if isinstance(event, Shuffled))
        # Turning over the bottom quarter of the first pile changes only what nobody has seen.
        cut = len(pile.order) * 3 // 4
        twin, twin_deal = opening(rules, players, 1, {pile.pile: pile.order[:cut] + pile.order[cut:][::-1]})
        assert rules.view(twin, EVERYTHING) != rules.view(state, EVERYTHING)
        for viewer in (SPECTATOR, *range(players)):
            assert rules.view(twin, viewer) == rules.view(state, viewer)
            assert seen(rules, twin_deal, viewer) == seen(rules, deal, viewer)

    def test_a_fixed_pile_holds_only_its_own_pieces(self):
        with pytest.raises(RuleBroken, match="once each"):
            opening(self.rules, self.rules.min_players, 0, {self.rules.piles[0]: ["stranger"]})

    def test_the_game_counts_its_pieces_names_its_players_and_ends_with_open_scores(self):
        rules = self.rules
        assert rules.components()
        for game in self.games(0):
            end = game[-1].after
            assert rules.census(end.state).total() > 0
            assert "Ada" in rules.draw(rules.view(end.state, SPECTATOR), ["Ada", *"BCDE"][: end.players])
            assert rules.totals(end.state, SPECTATOR) == rules.totals(end.state, EVERYTHING)
