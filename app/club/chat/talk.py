"""Table chat, private notes, refused commands and the audit log: all that is read beside a log."""

from collections.abc import Callable

from msgspec import UNSET, Struct, UnsetType

from app.club.accounts import tokens
from app.club.chat.store.chat import MOST_MESSAGES, Said
from app.club.notices import chatter
from app.club.service import Service
from app.games import access, projections, scopes
from app.games.game import Game
from app.games.players import Player
from app.games.queries import lists
from app.games.store.refusals import Refusal
from app.platform import text
from app.platform.errors import Refused
from app.platform.idempotency import Attempt
from domain.messages import Seat
from domain.phrases import phrase

_FINISHED_HEARD = 20
_MESSAGES_LOOKED_AT = 50


class ChatMessage(Struct):
    number: int
    time: int
    seat: Seat | None
    name: str | None
    text: str
    player: str
    referee: bool
    """Said as a referee. With neither this nor a seat, the speaker has left the table."""


class Speaker(Struct):
    player: str
    name: str


class Chat(Struct):
    messages: list[ChatMessage]
    latest: int
    """Send it as `after` for what is said next."""
    muted: list[Speaker] | UnsetType = UNSET
    """Those whose messages were left out because you have muted or blocked them, if any were."""


class LatestChat(Struct):
    latest: dict[str, int]
    """By game, the number of the latest message from someone else that you have not written after."""


class LookShown(Struct):
    time: int
    version: int
    referee: str
    name: str | None
    what: str


def require_at_table(game: Game, player: Player | None) -> None:
    if not access.referees(game, player):
        access.require_seat(game, player)


def chat(service: Service, game: Game, player: Player, after: int, speaker: str | None = None) -> Chat:
    """Without what the operator has hidden, and without those whom this player has muted or blocked.

    With a `speaker` it has that player's messages alone, even if they are muted, so one can be reported.
    """
    require_at_table(game, player)
    latest = service.store.chat.length(game.id)
    muted = {} if speaker else service.store.blocks.of(player.id)
    said = {
        number: each
        for number, each in service.store.chat.of(game.id, after).items()
        if number <= latest and not each.hidden and speaker in (None, each.player)
    }
    speakers = service.store.players.find_all(each.player for each in said.values())
    return Chat(
        [
            _message(game, n, each, speakers.get(each.player))
            for n, each in said.items()
            if each.player not in muted
        ],
        latest,
        [Speaker(each.id, each.name) for each in speakers.values() if each.id in muted] or UNSET,
    )


def latest_chat(service: Service, player: Player) -> LatestChat:
    """For the player's unfinished games and newest finished ones, without muted or hidden messages."""
    store, muted = service.store, service.store.blocks.of(player.id)
    listed = [
        *store.listings.each([projections.games_of(player.id, each) for each in ("waiting", "playing")]),
        *store.listings.page([projections.games_of(player.id, "finished")], _FINISHED_HEARD),
    ]
    ids = [each.game for each in listed if scopes.reaches(player, each.game)]
    latest = {}
    for game_id, length in zip(ids, store.chat.lengths(ids), strict=True):
        said = store.chat.of(game_id, max(0, length - _MESSAGES_LOOKED_AT)) if length else {}
        heard = [number for number, each in said.items() if not each.hidden and each.player not in muted]
        if heard and said[heard[-1]].player != player.id:
            # A host or an invited player has the game listed, but reads no chat without a seat.
            game = lists.readable(service, game_id)
            if game and game.seat_of(player.id) is not None:
                latest[game_id] = heard[-1]
    return LatestChat(latest)


def say(service: Service, game: Game, player: Player, message: str, attempt: Attempt) -> ChatMessage:
    attempt = attempt.at(game.id)
    first = service.store.answers.find(attempt)
    number = first.result if first else _add_message(service, game, player, message, attempt)
    _undo_if_leaving(service, game, player)
    return _message(game, number, find_message(service, game.id, number), player)


def _add_message(service: Service, game: Game, player: Player, message: str, attempt: Attempt) -> int:
    require_at_table(game, player)
    message = text.checked(message, "message", text.LONGEST_MESSAGE, lines=True)
    said = Said(service.clock.now(), player.id, message, referee=game.seat_of(player.id) is None)
    if number := service.store.chat.say(
        game.id, said, attempt, chatter.notices(service, game, player.id, said.time)
    ):
        return number
    detail = phrase("Each player has {n} messages in a game, and you have sent yours.", n=MOST_MESSAGES)
    raise Refused("conflict", "chat_full", detail)


def find_message(service: Service, game_id: str, number: int) -> Said:
    if said := service.store.chat.find(game_id, number):
        return said
    raise Refused("missing", "no_such_message", phrase("This game's chat has no message {n}.", n=number))


def _message(game: Game, number: int, said: Said, speaker: Player | None) -> ChatMessage:
    seat, referee = game.seat_of(said.player), said.referee
    if referee is None:
        referee = seat is None and speaker is not None and speaker.referee
    name = speaker.name if speaker else None
    return ChatMessage(number, said.time, seat, name, said.text, said.player, referee)


def _undo_if_leaving(service: Service, game: Game, player: Player) -> None:
    """A deletion that began during this write may have swept the game already."""
    latest = service.store.players.find(player.id)
    if latest is None or latest.leaving:
        erase(service, game.id, player.id)
        raise tokens.unknown_token()


def erase(service: Service, game_id: str, player_id: str) -> None:
    """Deletes all that the player left beside this game's log."""
    for kept in (service.store.refusals, service.store.notes, service.store.chat):
        kept.forget(game_id, player_id)
    service.store.traces.remove(player_id, game_id)


def notes(service: Service, game: Game, player: Player) -> str:
    access.require_seat(game, player)
    return service.store.notes.of(game.id, player.id)


def write_notes(
    service: Service,
    game: Game,
    player: Player,
    written: str,
    may_replace: Callable[[str], bool] | None = None,
) -> None:
    """`may_replace` says whether the writer has seen the notes that are kept."""
    kept = notes(service, game, player)
    written = text.checked(written, "note", text.LONGEST_NOTES, lines=True, blank=True)
    if written == kept:  # Such as a retry.
        return
    seen = may_replace is None or may_replace(kept)
    if not (seen and service.store.notes.keep(game.id, player.id, written, kept if may_replace else None)):
        detail = phrase("These notes were changed elsewhere since you read them. Read them again, and merge.")
        raise Refused("changed", "notes_changed", detail)
    _undo_if_leaving(service, game, player)


def refusals(service: Service, game: Game, player: Player) -> list[Refusal]:
    """A player's own. A referee reads everyone's, which can give a hand away and so goes in the audit log."""
    require_at_table(game, player)
    senders = [player.id]
    if access.referees(game, player):
        access.add_to_audit_log(service, game, player, phrase("the refused commands"))
        senders += filter(None, game.players)
    kept = [refusal for sender in senders for refusal in service.store.refusals.of(game.id, sender)]
    return sorted(kept, key=lambda refusal: refusal.time)


def looks(service: Service, game: Game, player: Player) -> list[LookShown]:
    require_at_table(game, player)
    taken = service.store.audit_log.of(game.id)
    names = service.store.players.names(list({entry.referee for entry in taken}))
    return [
        LookShown(each.time, each.version, each.referee, names.get(each.referee), each.what) for each in taken
    ]
