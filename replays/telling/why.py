"""Whether a command was legal at a table, and if not, by which rule."""

from domain.messages import Command, RuleBroken, Seat, Value, type_name
from domain.table.decide import decide
from domain.table.messages import Actor
from domain.table.state import Table


class Legality(Value, frozen=True):
    """It never tells what the command would have led to, as that could show a hidden card."""

    version: int
    seat: Seat
    legal: bool
    sentence: str
    code: str | None = None
    """The refusal's code, as the API gives it."""
    ruling: str | None = None
    """The number of the rule, if the refusal rests on one."""


def why(table: Table, seat: Seat | None, command: Command) -> Legality:
    """The answer that the seat would have had. With no seat, the asker is the next to move, even a bot."""
    asker = (table.seat or 0) if seat is None else seat
    chair = table.chairs[asker] if 0 <= asker < len(table.chairs) else None
    is_move = isinstance(command, table.rules.commands)
    by_bot = is_move and chair is not None and chair.bot and (seat is None or chair.kind == "bot")
    actor = Actor("bot", asker, chair.bot) if chair and by_bot else Actor("player", asker)
    if chair and chair.key and not by_bot:
        actor = Actor("player", asker, signed=True)
    try:
        decide(table, actor, command, table.time, "")
    except RuleBroken as refusal:
        return Legality(table.version, asker, False, refusal.sentence, refusal.code, refusal.ruling)
    rules = table.rules
    what = rules.describe(rules.view(table.game, asker), command) if is_move else f"Send {type_name(command)}"
    return Legality(table.version, asker, True, f"{what.rstrip('.')}.")
