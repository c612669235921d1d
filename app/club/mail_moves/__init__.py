"""Moves that players make by answering a turn's mail."""
