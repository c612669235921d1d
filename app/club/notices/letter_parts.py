"""What an e-mail says about one game, before it is set as text and as HTML."""

import logging
from dataclasses import dataclass, field

from app.club.accounts import buttons
from app.club.mail_moves import tickets
from app.club.mail_moves.store import Outcome
from app.club.notices import wording
from app.club.notices.notice import WITH_POSITION, Notice, addressee, due
from app.club.notices.store.channels import Channel
from app.club.service import Service
from app.games.game import Game
from app.web.pictures import board_svg
from app.web.pictures.raster import as_png
from domain.messages import Seat
from domain.table.ending import scoreboard
from domain.table.notation import write_at
from domain.table.view import view

_log = logging.getLogger(__name__)
_MOST_MOVES = 8
_LINES_IN_A_DIGEST = 8
_PICTURE_WIDTH, _PICTURE_HEIGHT = 600, 6000
"""A mail scrolls, so a tall picture keeps its width and stays readable."""
_WITHOUT_TOKEN = ("chat_message", "key_replaced")
"""Only a game's latest few buttons work, and these must not push out the turn's."""

_OPEN, _MOVE = "Open the game", "Make your move"
_OPEN_TURNBOOK = "Open Turnbook"
_ALL_MOVES = "Your moves:"
_SOME_MOVES = "Some of your {count} moves:"
_CANDIDATES = "The nearest moves:"
_BY_REPLY = "To move, reply to this mail with your move on the first line. Put a ; between several."
_BY_WRITING = "To move by mail, send your move to {address}"
_SIGNED_ONLY = "This game takes only signed moves, so it takes none by mail. Play it on your own device."


@dataclass
class Part:
    headline: str
    url: str
    button: str
    lead: list[str]
    story: list[str]
    board: str = ""
    picture: bytes = b""
    scores: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
    """Names and points, under each heading."""
    about_moves: str = ""
    moves: list[tuple[str, str]] = field(default_factory=list)
    """Each in notation, and in words."""
    advice: list[str] = field(default_factory=list)
    reply_to: str | None = None
    has_token: bool = False


def part(
    service: Service, channel: Channel, mail_id: str, kind: str, notice: Notice, outcome: Outcome | None
) -> Part:
    lead = [*addressee(notice), *due(notice, wording.zone_of(service, notice.player))]
    story = [" ".join(line.split()) for line in notice.story]
    if outcome and outcome.refusal:
        lead.insert(0, outcome.refusal)
    made = Part(notice.headline, notice.url, _OPEN if notice.game else _OPEN_TURNBOOK, lead, story)
    if notice.game is None:
        return made
    game, seat = service.games.load(notice.game), notice.seat
    game = service.games.at(game, notice.version)
    if channel.replies and game.table.settings.signed_moves and not game.table.result:
        made.advice.append(_SIGNED_ONLY)
    if seat is None:
        return made
    if kind not in _WITHOUT_TOKEN:
        made.url, made.has_token = buttons.mail_link(service, notice.player, game.id, mail_id), True
    if kind == "digest":
        made.story = story[-_LINES_IN_A_DIGEST:]
    elif kind not in WITH_POSITION:
        return made
    if game.table.game is not None:
        for heading, points in scoreboard(game.table, seat).items():
            made.scores[heading] = list(zip(notice.names, points, strict=True))
        if kind != "digest":
            _add_position(made, game, seat, notice.names)
    if tickets.to_move(game, notice.player):
        made.button = _MOVE
        _add_moves(made, game, seat, outcome.candidates if outcome else ())
    if address := tickets.issue(service, game, notice.player, channel):
        # A digest may hold several games, so no one address can be its Reply-To.
        made.reply_to = None if kind == "digest" else address
        made.advice.append(_BY_REPLY if made.reply_to else _BY_WRITING.format(address=address))
    return made


def _add_position(made: Part, game: Game, seat: Seat, names: tuple[str, ...]) -> None:
    rules, seen = game.table.rules, view(game.table, seat)
    made.board = rules.draw(seen, names)
    try:
        made.picture = as_png(board_svg(rules, seen, names, width=_PICTURE_WIDTH), _PICTURE_HEIGHT)
    except Exception:
        # A plug-in's picture must not cost its player the notice of a turn.
        _log.exception("a mail goes without its picture", extra={"game": game.id})


def _add_moves(made: Part, game: Game, seat: Seat, candidates: tuple[str, ...]) -> None:
    table, rules = game.table, game.table.rules
    legal = list(rules.legal(table.game, seat))
    written, seen = dict(zip(write_at(table, seat, legal), legal, strict=True)), view(table, seat)
    if shown := [text for text in candidates if text in written]:
        made.about_moves = _CANDIDATES
    elif len(legal) <= _MOST_MOVES:
        shown, made.about_moves = list(written), _ALL_MOVES
    else:
        # One of each type first, so that the few teach the whole notation.
        texts = list(written)
        of_each_type = {type(move): text for text, move in reversed(written.items())}.values()
        chosen = list(dict.fromkeys([*of_each_type, *texts[:: len(texts) // _MOST_MOVES]]))[:_MOST_MOVES]
        shown, made.about_moves = sorted(chosen, key=texts.index), _SOME_MOVES.format(count=len(legal))
    made.moves = [(text, rules.describe(seen, written[text])) for text in shown]
