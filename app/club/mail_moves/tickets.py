"""The address at which a turn's mail is answered. Its secret is good for one move, or one line of moves."""

from itertools import takewhile

from app.club.mail_moves.store import Ticket
from app.club.notices.store.channels import Channel
from app.club.service import Service
from app.games.game import Game
from app.platform.settings import REPLY_SECRET_DIGITS, reply_address
from languages import ENGLISH, Language


def to_move(game: Game, player: str) -> bool:
    seat = game.seat_of(player)
    return seat is not None and seat in game.table.acting and not game.table.chairs[seat].bot


def issue(service: Service, game: Game, player: str, channel: Channel, language: Language) -> str | None:
    """The address, or None if the player cannot move by mail now."""
    offered = channel.replies and service.settings.reply_address
    if not offered or game.table.settings.signed_moves or not to_move(game, player):
        return None
    version = game.table.version
    secret = service.derived("reply", player, channel.id, game.id, str(version))[:REPLY_SECRET_DIGITS]
    # A reminder has the address of its turn's mail, and the player may have changed language in between.
    earlier = service.store.mail_moves.ticket(secret)
    codes = {language.code, *(earlier.languages if earlier else ())} - {ENGLISH.code}
    ticket = Ticket(player, channel.id, game.id, version, tuple(sorted(codes)))
    service.store.mail_moves.keep_ticket(secret, ticket)
    mailbox = reply_address(service.settings.reply_address)
    return f"{mailbox.username}+{secret}@{mailbox.domain}"


def is_current(game: Game, ticket: Ticket) -> bool:
    """Whether the game still waits for the same decision. A pause or a rival's move at once leaves it so."""
    table, seat = game.table, game.seat_of(ticket.player)
    turn = table.turn_of(seat)
    if turn is None or not turn.since <= ticket.version <= table.version:
        return False
    later = takewhile(lambda step: step.version > ticket.version, table.steps())
    return not any(step.back_to is not None or (step.moved and step.actor.seat == seat) for step in later)
