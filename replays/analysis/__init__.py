"""A game in review: the chances of winning, and the decisions that cost most."""
