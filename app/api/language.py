"""Which language a reply is in."""

from functools import lru_cache
from typing import Any

from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

import languages
from app.games.players import Player
from languages import Language

_LONGEST_HEADER = 200
_CHOSEN = "turnbook.language"


def choose(environ: dict[str, Any], reader: Player | None) -> None:
    environ[_CHOSEN] = chosen(reader, environ.get("HTTP_ACCEPT_LANGUAGE"))


def language_of(environ: dict[str, Any]) -> Language:
    """A request that is refused before its token is read has only its header to go by."""
    return environ.get(_CHOSEN) or chosen(None, environ.get("HTTP_ACCEPT_LANGUAGE"))


def chosen(caller: Player | None, accept_language: str | None) -> Language:
    """The player's setting, or else what the request asks for, or else English."""
    if caller and caller.language in languages.codes():
        return languages.find(caller.language)
    return _best(accept_language[:_LONGEST_HEADER]) if accept_language else languages.ENGLISH


@lru_cache(maxsize=256)
def _best(header: str) -> Language:
    # Without regions, or `fr-CA, en;q=0.5` would get English as the only exact match.
    asked = [(tag.partition("-")[0], weight) for tag, weight in parse_accept_header(header, LanguageAccept)]
    wanted = (tag.lower() for tag, weight in asked if weight)
    return languages.find(next((tag for tag in wanted if tag in languages.codes()), None))
