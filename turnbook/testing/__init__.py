"""Checks that every game must pass, and random games for tests of one's own. See docs/testing-a-game.md."""

from replays.impact.cases import play_moves
from turnbook.testing.conformance import Conformance
from turnbook.testing.games import random_game, seen

__all__ = ["Conformance", "play_moves", "random_game", "seen"]
