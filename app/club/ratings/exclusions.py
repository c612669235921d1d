"""Takes a player's games out of the ratings, for their opponents too, or puts them back."""

import secrets

from app.club.ratings.store.exclusions import Exclusions
from app.club.service import Service
from app.games import projections
from app.platform.store.outbox import Task


def is_excluded(service: Service, player_id: str) -> bool:
    return Exclusions(service.store.redis).has_any([player_id])


def set_excluded(service: Service, player_id: str, excluded: bool) -> None:
    """It covers games that end later too. Workers then rate every game since the player's first again."""
    Exclusions(service.store.redis).set(player_id, excluded)
    # A job that is running may have read the old state, so these tasks have a name of their own.
    cause, now = secrets.token_hex(4), service.clock.now()
    listings = service.store.listings
    # The listing may have been deleted, and a deleted player has no feed.
    listed = {each.game for each in listings.each([projections.games_of(player_id, "finished")])}
    for game_id in listed | listings.in_feed(player_id):
        service.store.outbox.add(Task("projections", "summarise", game_id, (cause,)), now)
