"""What verdicts call commands, bots and the server's acts. English names a command by its type."""

from domain.phrases import phrase, phrase_in, quantity

_COMMANDS = {
    str(name): name
    for name in (
        phrase_in("command", "adjust_score"),
        phrase_in("command", "answer_takeback"),
        phrase_in("command", "call_off"),
        phrase_in("command", "cancel"),
        phrase_in("command", "carry_vacation"),
        phrase_in("command", "create_game"),
        phrase_in("command", "credit_downtime"),
        phrase_in("command", "dismiss_dispute"),
        phrase_in("command", "give_seat_back"),
        phrase_in("command", "join"),
        phrase_in("command", "leave"),
        phrase_in("command", "offer_seat"),
        phrase_in("command", "open_dispute"),
        phrase_in("command", "open_seat"),
        phrase_in("command", "pause"),
        phrase_in("command", "remove_player"),
        phrase_in("command", "replace_key"),
        phrase_in("command", "replace_with_bot"),
        phrase_in("command", "resign"),
        phrase_in("command", "resume"),
        phrase_in("command", "return_to_seat"),
        phrase_in("command", "reveal_share"),
        phrase_in("command", "rewind"),
        phrase_in("command", "stand_in"),
        phrase_in("command", "take_back"),
        phrase_in("command", "take_vacation"),
        phrase_in("command", "time_out"),
        phrase_in("command", "unseat"),
        phrase_in("command", "void_game"),
        phrase_in("command", "withdraw_dispute"),
    )
}
BOTS = {
    "random": phrase("Random bot"),
    "greedy": phrase("Greedy bot"),
    "strong": phrase("Strong bot"),
    "expert": phrase("Expert bot"),
}
"""A bot of any other name goes by its seat, as that name could bend a sentence."""
_MOVE = phrase_in("command", "move")
ACTS = {
    str(name): name
    for name in (
        phrase_in("act", "timeout"),
        phrase_in("act", "forfeit"),
        phrase_in("act", "deleted account"),
        phrase_in("act", "unseating"),
        phrase_in("act", "downtime"),
        phrase_in("act", "rewind"),
        phrase_in("act", "score adjustment"),
        phrase_in("act", "removal of a player"),
        phrase_in("act", "stand-in"),
        phrase_in("act", "ending"),
        phrase_in("act", "ruling"),
    )
}


def command_name(kind: str) -> str:
    """Other languages call each of a game's own commands a move."""
    return _COMMANDS.get(kind) or quantity(kind, _MOVE)


def at_version(what: str, version: int) -> str:
    return phrase_in("verdict", "{what} at version {n}", what=what, n=version)
