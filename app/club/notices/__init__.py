"""Notices: telling players, outside the API, that a game needs them."""
