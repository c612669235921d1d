"""Whether a command was legal at a table, and by which rules."""

from typing import Any

from msgspec.structs import replace

from domain.messages import SPECTATOR, Command, RuleBroken, Seat, Value, type_name
from domain.notation.reader import UnclearMove, describe_moves, rehearse
from domain.notation.words import Spelling
from domain.phrases import chained, phrase
from domain.ruleset import AnyRuleset
from domain.table.decide import decide
from domain.table.messages import Actor
from domain.table.notation import read_at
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
    reasons: tuple[str, ...] = ()
    """Why a legal move is legal."""


def as_sentence(line: str) -> str:
    """A menu's line with a full stop."""
    return line if line.endswith(".") else chained([line, "."], "")


def reasons(rules: AnyRuleset, state: Any, seat: Seat, move: Command) -> tuple[str, ...]:
    """For a move that is legal in this state. Anyone may read them once it is played."""
    return tuple(rules.reasons(rules.view(state, SPECTATOR), seat, move))


def why(table: Table, seat: Seat | None, command: Command) -> Legality:
    """The answer that the seat would have had. With no seat, the asker is the next to move, even a bot."""
    asker = (table.seat or 0) if seat is None else seat
    chair = table.chairs[asker] if 0 <= asker < len(table.chairs) else None
    is_move = isinstance(command, table.rules.commands)
    by_bot = is_move and chair is not None and chair.bot and (seat is None or chair.kind == "bot")
    actor = Actor("bot", asker, chair.bot) if chair and by_bot else Actor("player", asker)
    if chair and chair.key and not by_bot:
        actor = Actor("player", asker, signed=True)
    return why_sent(table, actor, command)


def why_sent(table: Table, actor: Actor, command: Command) -> Legality:
    """The answer for a seat's command that came just so: from its bot or its player, signed or not."""
    asker, is_move = actor.seat or 0, isinstance(command, table.rules.commands)
    try:
        decide(table, actor, command, table.time, "")
    except RuleBroken as refusal:
        return Legality(table.version, asker, False, refusal.sentence, refusal.code, refusal.ruling)
    rules = table.rules
    what = (
        rules.describe(rules.view(table.game, asker), command)
        if is_move
        else phrase("Send {command}", command=type_name(command))
    )
    because = reasons(rules, table.game, asker, command) if is_move else ()
    return Legality(table.version, asker, True, as_sentence(what), reasons=because)


def why_text(table: Table, seat: Seat | None, text: str, language: Spelling | None = None) -> Legality:
    """The same for moves in notation. Raises `UnclearMove` if the text names no move, or several."""
    asker = (table.seat or 0) if seat is None else seat
    try:
        first, *others = read_at(table, asker, text, language=language)
        answer = why(table, seat, first)
        if not (answer.legal and others):
            return answer
        rules = table.rules
        if not rules.can_guess:
            raise RuleBroken(
                "one_at_a_time", phrase("In {game}, ask about one move at a time.", game=rules.title)
            )
        view, moves = rules.view(table.game, asker), [first, *others]
        sentence = chained(map(as_sentence, describe_moves(rules, view, asker, moves)))
        tried = zip(rehearse(rules, view, asker, moves), moves, strict=False)
        because = tuple(each for state, move in tried for each in reasons(rules, state, asker, move))
        return replace(answer, sentence=sentence, reasons=because)
    except UnclearMove:
        raise
    except RuleBroken as refusal:
        return Legality(table.version, asker, False, refusal.sentence, refusal.code, refusal.ruling)
