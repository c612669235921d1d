"""What a token with a scope may do. Each route declares the scope that it needs."""

from app.games.players import Grant, Player, Scope
from app.platform.errors import Refused
from domain.messages import Command, type_name
from domain.phrases import phrase
from domain.table import messages as m

_TABLE_COMMANDS = (
    m.Resign,
    m.TakeBack,
    m.AnswerTakeback,
    m.Pause,
    m.Resume,
    m.TakeVacation,
    m.ReturnToSeat,
    m.OpenDispute,
    m.WithdrawDispute,
    m.RevealShare,
    m.CallOff,
    m.ReplaceWithBot,
)
"""Those that `play` allows. None changes a seat's key or its person, which revoking could not undo."""

_ONLY = {
    "read": phrase("This token can only read games. Use a device that is signed in."),
    "play": phrase("This token can only play games. Use a device that is signed in."),
}


def out_of_scope(detail: str) -> Refused:
    return Refused("forbidden", "out_of_scope", detail)


def check_route(grant: Grant, needed: Scope | None, game_id: str | None, any_game: bool) -> None:
    if needed is None:
        raise out_of_scope(_ONLY[grant.scope])
    if needed == "play" and grant.scope == "read":
        raise out_of_scope(phrase("This token can read games, but not play them."))
    if grant.game not in (None, game_id) and not any_game:
        raise out_of_scope(phrase("This token is only for the game {game}.", game=grant.game))


def allows(player: Player | None, command: Command) -> bool:
    """Whether the player's token may send this table command."""
    if player is None or player.grant is None:
        return True
    return player.grant.scope == "play" and isinstance(command, _TABLE_COMMANDS)


def check_table_command(player: Player, command: Command) -> None:
    if not allows(player, command):
        raise out_of_scope(
            phrase(
                "This token cannot send {command}. Use a device that is signed in.",
                command=type_name(command),
            )
        )


def reaches(player: Player | None, game_id: str) -> bool:
    """Whether the player's token may learn of this game."""
    return player is None or player.grant is None or player.grant.game in (None, game_id)
