"""The use cases that change a game. `moves.py` shows a command's way into the log."""
