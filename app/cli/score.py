"""`turnbook score`, which each game that can be scored brings with its looks."""

from app.cli.game_commands import find

score = find("score")
