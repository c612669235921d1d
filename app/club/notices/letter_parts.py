"""What an e-mail says about one game, before it is set as text and as HTML."""

import logging

from msgspec import Struct

from app.club.accounts import buttons
from app.club.mail_moves import tickets
from app.club.mail_moves.store import Outcome
from app.club.notices import mail, wording
from app.club.notices.notice import WITH_POSITION, Notice, addressee, due, one_line
from app.club.notices.store.channels import Channel
from app.club.service import Service
from app.games.game import Game
from app.web.pictures import board_svg
from app.web.pictures.raster import as_png
from domain.messages import Seat
from domain.phrases import phrase, plural
from domain.table.ending import scoreboard
from domain.table.notation import write_at
from domain.table.view import view
from languages import Language

_log = logging.getLogger(__name__)
_MOST_MOVES = 8
_LINES_IN_A_DIGEST = 8
_PICTURE_WIDTH, _PICTURE_HEIGHT = 600, 6000
"""A mail scrolls, so a tall picture keeps its width and stays readable."""
_WITHOUT_TOKEN = ("chat_message", "key_replaced")
"""Only a game's latest few buttons work, and these must not push out the turn's."""

_OPEN, _MOVE = phrase("Open the game"), phrase("Make your move")
_OPEN_TURNBOOK = phrase("Open Turnbook")
_ALL_MOVES = phrase("Your moves:")
_CANDIDATES = phrase("The nearest moves:")
_BY_REPLY = phrase("To move, reply to this mail with your move on the first line. Put a ; between several.")
_BY_WRITING = phrase("To move by mail, send your move to {address}")
_SIGNED_ONLY = phrase(
    "This game takes only signed moves, so it takes none by mail. Play it on your own device."
)


class Part(Struct):
    headline: str
    url: str
    button: str
    lead: list[str]
    story: list[str]
    board: str = ""
    picture: bytes = b""
    scores: dict[str, list[tuple[str, int]]] = {}
    """Names and points, under each heading."""
    about_moves: str = ""
    moves: list[tuple[str, str]] = []
    """Each in notation, and in words."""
    advice: list[str] = []
    reply_to: str | None = None
    has_token: bool = False


def part(
    service: Service,
    channel: Channel,
    mail_id: str,
    kind: str,
    notice: Notice,
    outcome: Outcome | None,
    language: Language,
) -> Part:
    """All of it is plain text in the language."""
    made = language.said(_worded(service, channel, mail_id, kind, notice, outcome, language))
    made.url, made.story = mail.opening_in(language, made.url), list(map(one_line, made.story))
    return made


def _worded(
    service: Service,
    channel: Channel,
    mail_id: str,
    kind: str,
    notice: Notice,
    outcome: Outcome | None,
    language: Language,
) -> Part:
    lead = [*addressee(notice), *due(notice, wording.zone_of(service, notice.player))]
    story = list(notice.story)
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
            _add_position(made, game, seat, language.said(notice.names), language)
    if tickets.to_move(game, notice.player):
        made.button = _MOVE
        _add_moves(made, game, seat, outcome.candidates if outcome else ())
    if address := tickets.issue(service, game, notice.player, channel, language):
        # A digest may hold several games, so no one address can be its Reply-To.
        made.reply_to = None if kind == "digest" else address
        made.advice.append(_BY_REPLY if made.reply_to else _BY_WRITING.format(address=address))
    return made


def _add_position(made: Part, game: Game, seat: Seat, names: tuple[str, ...], language: Language) -> None:
    rules, seen = game.table.rules, view(game.table, seat)
    made.board = rules.draw_in(seen, names, language.say)
    try:
        made.picture = as_png(
            board_svg(rules, seen, names, width=_PICTURE_WIDTH, language=language), _PICTURE_HEIGHT
        )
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
        shown = sorted(chosen, key=texts.index)
        made.about_moves = plural("Some of your {n} move:", "Some of your {n} moves:", len(legal))
    made.moves = [(text, rules.describe(seen, written[text])) for text in shown]
