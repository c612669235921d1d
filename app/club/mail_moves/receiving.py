"""Plays the move in a reply, and owes its writer an answer. Taking a message twice changes nothing more."""

from email import message_from_bytes, policy
from hashlib import sha256

from msgspec.structs import replace

import languages
from app.club.mail_moves import screening, tickets
from app.club.mail_moves.own_words import own_words
from app.club.mail_moves.store import Outcome, Ticket
from app.club.notices import delivering, wording
from app.club.notices.store.channels import Channel
from app.club.service import Service
from app.games.commands import moves
from app.games.game import Game
from app.games.idempotency import Done
from app.games.players import Grant, Player
from app.games.queries import lists
from app.platform import allowances, idempotency
from app.platform.errors import Refused
from app.platform.store.allowances import Rate
from domain.messages import RuleBroken
from domain.phrases import chained, phrase
from languages import Language

LARGEST_MESSAGE = 25 * 1024 * 1024
MOST_REFUSALS = 10
_REFUSALS = allowances.Allowance(
    "refused-reply", Rate(MOST_REFUSALS / (100 * 86_400), MOST_REFUSALS), "", always=True
)
"""For each position. It ends an exchange with a responder that does not say that it is one."""
_LATE = phrase("The game has moved on since the mail that you answered.")
_EMPTY = phrase("Your mail has no words of your own. Write your move on its first line.")
_FIRST_ONLY = phrase(
    "Only your first paragraph is read, so put any greeting below the move, after an empty line."
)


class _Typed(Language):
    """A piece may be named in the player's language, or in that of the mail if they have changed it since."""

    def __init__(self, own: Language, ticket: Ticket) -> None:
        super().__init__(own.code)
        self._known = dict.fromkeys([own, *map(languages.find, ticket.languages)])

    def spellings(self, name: str) -> list[str]:
        return [each for language in self._known for each in language.spellings(name)]


def receive(service: Service, raw: bytes) -> str:
    """Says what became of the message, for the operator's log. Raises only if it should be tried again."""
    if len(raw) > LARGEST_MESSAGE:
        return "ignored: too large"
    try:
        message = message_from_bytes(raw, policy=policy.default)
        if reason := screening.why_ignored(message):
            return f"ignored: {reason}"
        secret, author = screening.secret(message), screening.author(message)
    except (RecursionError, ValueError, IndexError):
        return "ignored: malformed"
    ticket = service.store.mail_moves.ticket(secret) if secret else None
    if ticket is None:
        return "ignored: not addressed to a turn"
    channel = service.store.channels.find(ticket.player, ticket.channel)
    if channel is None or channel.status != "active" or not channel.replies:
        return "ignored: replies are switched off"
    if author != channel.address.lower():
        return "ignored: not from the confirmed address"
    player, game = service.store.players.find(ticket.player), lists.readable(service, ticket.game)
    if player is None or player.suspended or player.leaving or not game or game.seat_of(player.id) is None:
        return "ignored: the player cannot play this game"

    words, message_id = own_words(message), screening.message_id(message)
    name = sha256(f"{secret} {message_id} {words}".encode(errors="replace")).hexdigest()
    owed = delivering.owed(service, player.id, channel, "answer", game.id, int(name[:12], 16))
    if service.store.channels.delivery(player.id, channel.id, owed.delivery.id):
        return "ignored: repeated"
    language = _Typed(wording.language_of(service, player.id, channel), ticket)
    try:
        records = _play(service, player, ticket, words, name, language).records
        outcome = Outcome(message_id, records[0].version)
    except Refused as refusal:
        if refusal.kind == "unavailable":
            raise
        if not _may_answer(service, game, channel):
            return f"refused without an answer: {refusal.code}"
        reason = _LATE if refusal.code == "stale_version" else refusal.detail
        if refusal.code == "unclear_move":
            reason = chained([reason, _FIRST_ONLY])
        outcome = Outcome(message_id, 0, reason, tuple(refusal.facts.get("candidates", ())))
    service.store.mail_moves.keep_outcome(owed.delivery.id, outcome)
    service.store.channels.queue(player.id, channel.id, owed)
    return "played" if outcome.played else "refused"


def _play(
    service: Service, player: Player, ticket: Ticket, words: str, name: str, language: Language
) -> Done:
    """The message is its own idempotency key, so after a crash it finds the move that it made."""
    player = replace(player, referee=False, grant=Grant("play", ticket.game, mailed=True))
    attempt = idempotency.attempt(f"mail:{player.id}", name, None)

    def act(game: Game) -> Done:
        if not tickets.is_current(game, ticket):
            raise Refused("conflict", "late_reply", _LATE)
        if not words:
            raise Refused("invalid", "empty_reply", _EMPTY)
        version = game.table.version
        try:
            commands = moves.read(service, game, player, version, words, language)
        except RuleBroken as broken:
            raise moves.as_refusal(broken) from None
        return moves.send(service, game.id, player, version, commands, attempt)

    return moves.once(service, ticket.game, attempt, act)


def _may_answer(service: Service, game: Game, channel: Channel) -> bool:
    position = next((step.version for step in game.table.moves()), 0)
    try:
        allowances.spend(service, _REFUSALS, f"{channel.id} {game.id} {position}")
    except Refused:
        return False
    return True
