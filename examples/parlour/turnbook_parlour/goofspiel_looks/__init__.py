"""Goofspiel's looks: only a rules page."""
