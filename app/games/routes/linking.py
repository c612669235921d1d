"""Replies that carry the chain's links, for a client that asks with `?links=N`."""

from app.api.fields import LAST_VERSION, Number, Query
from app.api.routing import Call
from app.games.idempotency import Done
from app.games.queries import replies
from app.games.queries.links import links
from app.games.queries.replies import GameShown
from domain.messages import SPECTATOR


class WithLinks(Query):
    links = Number(
        0, LAST_VERSION, "The last version that you have checked. Adds `links` for the later ones."
    )


def reply_to(call: Call, done: Done, with_view: bool = True) -> GameShown:
    """The game right after the caller's request."""
    shown = replies.show_done(call.service, done, call.player.id, with_view, call.language)
    viewer = SPECTATOR if shown.seat is None else shown.seat
    shown.links = links(call.service, done.game, call.player, viewer, call.query["links"])
    return shown
