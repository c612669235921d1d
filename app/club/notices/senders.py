"""A notice that one player can cause at will counts against that player's allowances, never the reader's."""

from app.club.service import Service
from app.games.game import Game
from app.platform import allowances, meter
from app.platform.errors import Refused
from app.platform.store.allowances import Rate

_CHALLENGES = ("challenge", "rematch_asked")
_FROM_A_COMMAND = (
    "key_replaced",
    "takeback_asked",
    "pause_asked",
    "call_off_asked",
    "seat_offered",
    "request_lapsed",
    "dispute_opened",
    "dispute_ruled",
)
TO_ONE_READER = allowances.Allowance("notice", Rate(10 / 86_400, 10), "")
"""Of each kind. It is smaller than the sender's whole allowance, which would bury one reader."""


def may_tell(service: Service, game: Game, reader: str, kind: str, mark: int) -> bool:
    """Counts the notice, if it may go out. The game shows what happened either way."""
    if not (sender := _sender(game, kind, mark)):
        return True
    if not kind.startswith("dispute_") and service.store.blocks.of(reader).get(sender) == "block":
        return False
    try:
        # Others' notices must not use up the warning that a thief has replaced the player's own key.
        if sender != reader:
            meter.bill(sender)
            meter.spend("notices")
        allowances.spend(service, TO_ONE_READER, f"{sender} {reader} {kind}")
    except Refused:
        return False
    return True


def _sender(game: Game, kind: str, mark: int) -> str | None:
    if kind in _CHALLENGES:
        return None if game.private.league else game.private.host
    step = game.table.step_at(mark) if kind in _FROM_A_COMMAND else None
    return game.person_behind(step) if step else None
