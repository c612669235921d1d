"""Table chat, private notes, refused commands and a referee's looks: all that is read beside a log."""

from msgspec import Struct

from app.service import text
from app.service.errors import Refused
from app.service.games import access
from app.service.games.game import Game
from app.service.service import Service
from app.store.accounts.chat import MOST_MESSAGES, Said
from app.store.accounts.players import Player
from app.store.games.refusals import Refusal
from domain.messages import Seat


class ChatMessage(Struct):
    number: int
    time: int
    seat: Seat | None
    name: str | None
    text: str


class Chat(Struct):
    messages: list[ChatMessage]
    latest: int
    """Send it as `after` for what is said next."""


class LookShown(Struct):
    time: int
    version: int
    referee: str
    name: str | None
    what: str


def require_at_table(game: Game, player: Player | None) -> None:
    if not access.referees(game, player):
        access.require_seat(game, player)


def chat(service: Service, game: Game, player: Player, after: int) -> Chat:
    require_at_table(game, player)
    latest = service.store.chat.length(game.id)
    said = {
        number: each for number, each in service.store.chat.of(game.id, after).items() if number <= latest
    }
    names = service.store.players.names(list({each.player for each in said.values()}))
    return Chat(
        [_message(game, number, each, names.get(each.player)) for number, each in said.items()], latest
    )


def say(service: Service, game: Game, player: Player, message: str) -> ChatMessage:
    require_at_table(game, player)
    said = Said(
        service.clock.now(), player.id, text.checked(message, "message", text.LONGEST_MESSAGE, lines=True)
    )
    number = service.store.chat.say(game.id, said)
    if not number:
        raise Refused("conflict", "chat_full", f"A game's chat holds {MOST_MESSAGES} messages.")
    return _message(game, number, said, player.name)


def _message(game: Game, number: int, said: Said, name: str | None) -> ChatMessage:
    return ChatMessage(number, said.time, game.seat_of(said.player), name, said.text)


def notes(service: Service, game: Game, player: Player) -> str:
    access.require_seat(game, player)
    return service.store.notes.of(game.id, player.id)


def write_notes(service: Service, game: Game, player: Player, written: str) -> None:
    access.require_seat(game, player)
    written = text.checked(written, "note", text.LONGEST_NOTES, lines=True, blank=True)
    service.store.notes.keep(game.id, player.id, written)


def refusals(service: Service, game: Game, player: Player) -> list[Refusal]:
    """A player's own. A referee reads everyone's, which can give a hand away and so counts as a look."""
    require_at_table(game, player)
    senders = [player.id]
    if access.referees(game, player):
        access.record_look(service, game, player, "the refused commands")
        senders += filter(None, game.players)
    kept = [refusal for sender in senders for refusal in service.store.refusals.of(game.id, sender)]
    return sorted(kept, key=lambda refusal: refusal.time)


def looks(service: Service, game: Game, player: Player) -> list[LookShown]:
    require_at_table(game, player)
    taken = service.store.looks.of(game.id)
    names = service.store.players.names(list({look.referee for look in taken}))
    return [
        LookShown(each.time, each.version, each.referee, names.get(each.referee), each.what) for each in taken
    ]
