"""A game's kept answers hold only versions. The log gives the same reply again."""

from typing import NamedTuple

from app.games.game import Game
from app.games.service import Core
from app.platform.idempotency import Answer, Attempt
from replays.log.record import Record


class Done(NamedTuple):
    """An accepted request: the game right after it, and its records."""

    game: Game
    records: list[Record]


def done_before(service: Core, game_id: str, attempt: Attempt) -> Done | None:
    """What the request's first try did to this game, if it got an answer. A kept refusal is raised."""
    answer = service.store.answers.find(attempt.in_log(game_id))
    return done_again(service, game_id, answer) if answer else None


def done_again(service: Core, game_id: str, answer: Answer) -> Done:
    game = service.games.at(service.games.load(game_id), answer.last)
    return Done(game, service.games.records(game, answer.first))
