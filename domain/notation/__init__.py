"""Moves as short texts that a person can type: how they are written, and how they are read."""
