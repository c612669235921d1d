"""Fits the weights of `expert` in self-play."""
