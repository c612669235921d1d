"""Prints Catanatron's actions a CPU second in four-player random play. Argument: seconds."""

# mypy: ignore-errors

import sys
import time

from catanatron import Color, Game, RandomPlayer

began, actions, seed = time.process_time(), 0, 0
while (spent := time.process_time() - began) < float(sys.argv[1]):
    seed += 1
    game = Game([RandomPlayer(color) for color in Color], seed=seed)
    game.play()
    actions += len(game.state.actions)
print(actions / spent)
