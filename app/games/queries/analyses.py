"""A finished game's analysis: made by a worker, and kept until the result changes."""

from typing import Any

import msgspec

from app.games import projections
from app.games.game import Game
from app.games.service import Core
from app.platform.errors import Refused
from domain.phrases import english, phrase
from domain.table.vocabulary import parse_command
from languages import ENGLISH, Language
from replays.analysis.review import NOTE, analyse


def make_analysis(service: Core, game_id: str) -> None:
    game = service.games.load_cold(game_id)
    version = game.analysed_version
    if version and service.store.analyses.of(game_id, version) is None:
        # The log has no seal, so the analysis holds no name that would have to be forgotten.
        analysis = analyse(service.games.log(game))
        service.store.analyses.keep(game_id, version, msgspec.json.encode(analysis, enc_hook=english))


def analysis(service: Core, game: Game, language: Language = ENGLISH) -> bytes | None:
    """The analysis as JSON, or None while it is being made."""
    version = game.analysed_version
    if version is None:
        raise Refused(
            "forbidden", "game_not_over", phrase("An analysis shows hidden cards, so it waits for the end.")
        )
    made = service.store.analyses.of(game.id, version)
    if made is None:
        # It may have been deleted, and an import has none yet. As someone waits for it, it goes first.
        service.store.outbox.hurry(projections.analysis(game))
    return made if made is None or language is ENGLISH else language.encode(_worded(service, game, made))


def _worded(service: Core, game: Game, made: bytes) -> dict[str, Any]:
    """It is stored in English. Each move is described again, from the position that it was chosen in."""
    rules, found = game.table.rules, msgspec.json.decode(made)
    for review in found["seats"]:
        for decision in review["costliest_decisions"]:
            seen = rules.view(service.games.at(game, decision["version"] - 1).table.game, review["seat"])
            for move in (decision["played"], decision["better"]):
                move["text"] = rules.describe(seen, parse_command(rules, move["command"]))
    return {**found, "note": NOTE}
