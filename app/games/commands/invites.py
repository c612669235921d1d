"""Who may take which seat, and why an invite no longer works."""

import hmac

from app.games import access, projections
from app.games.game import Game
from app.games.players import Player
from app.games.service import Core
from app.platform.errors import Refused
from domain.messages import Seat
from domain.phrases import phrase
from domain.table import messages as m
from domain.table.state import DAY, TABLE_EXPIRES_AFTER


def is_invite(game: Game, invite: str | None) -> bool:
    return hmac.compare_digest((invite or "").encode(), game.private.invite.encode())


def takes_players(game: Game) -> bool:
    """Whether the game waits to start, or has a seat open to a substitute."""
    waits = game.table.status == "waiting" or any(chair.offered for chair in game.table.chairs)
    return waits and not game.private.imported


def open_game(service: Core, game_id: str, player: Player | None, invite: str | None) -> Game:
    """An invite shows even a private game, for as long as it could be joined."""
    game = service.games.load(game_id)
    try:
        return access.check_visible(game, player)
    except Refused:
        if not is_invite(game, invite):
            raise
    if not takes_players(game):
        raise _dead(game)
    return game


def seat_for(service: Core, game: Game, player: Player, invite: str | None) -> Seat:
    """The seat that the player would take by joining."""
    table, private = game.table, game.private
    invited = is_invite(game, invite) or (player.id in game.members and not table.started)
    if not invited:
        access.check_visible(game, player)
        public = table.settings.visibility == "public" and (
            projections.has_free_seat(game) or not private.invited
        )
        if invite or not public or (table.started and takes_players(game)):
            raise Refused("forbidden", "bad_invite", phrase("You need this game's invite to join it."))
    if not takes_players(game):
        raise _dead(game)
    if player.id in private.barred:
        raise Refused("forbidden", "removed_by_host", phrase("The host has removed you from this table."))
    if table.started:
        return _offered_seat(service, game, player)
    free = [chair for chair, place in enumerate(table.chairs) if place.kind == "open"]
    for wanted in (player.id, None):
        if (chair := next((each for each in free if game.kept_for(each) == wanted), None)) is not None:
            return chair
    if free and not (private.challenge or private.league):
        return free[0]
    why = phrase("The open seats are kept for other players.") if free else phrase("Every seat is taken.")
    raise Refused("conflict", "game_full", why)


def _offered_seat(service: Core, game: Game, player: Player) -> Seat:
    seat = next(seat for seat, chair in enumerate(game.table.chairs) if chair.offered)
    elsewhere = [each for chair, each in game.private.replaced if chair != game.table.seating[seat]]
    looked = [entry.referee for entry in service.store.audit_log.of(game.id)]
    # A referee's look at a finished game is not listed, and a rewind may have reopened it.
    reopened = player.referee and any(ruling.outcome == "rewound" for ruling in game.table.rulings)
    if player.id in (*elsewhere, *looked) or reopened:
        raise Refused(
            "forbidden",
            "has_seen_hidden",
            phrase("You have seen what this seat may not, so you cannot take it."),
        )
    return seat


def _dead(game: Game) -> Refused:
    table = game.table
    last = set(map(type, table.history.events)) if table.history else set()
    if game.private.imported:
        why = phrase("it is an imported log")
    elif table.started:
        why = phrase("it is over") if table.result else phrase("every seat is taken, and it has started")
    elif m.TableExpired in last:
        why = phrase("it expired after waiting for {n} days", n=TABLE_EXPIRES_AFTER // DAY)
    elif m.Ruled in last:
        why = phrase("it was voided")
    elif m.SharesWithheld in last:
        why = phrase("it was called off before every share of its deal was revealed")
    elif game.private.declined:
        why = phrase("a player whom it kept a seat for declined")
    elif table.history and table.history.actor == m.SERVER:
        why = phrase("one of its players could no longer play")
    else:
        why = phrase("its league called it off") if game.private.league else phrase("its host cancelled it")
    return Refused(
        "conflict", "game_full", phrase("This game is no longer waiting for players: {why}.", why=why)
    )
