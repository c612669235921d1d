"""A game in words: its story, its scores, and why a move is legal or not."""
