"""Taking steps back: freely while it can gain nothing, otherwise by consent."""

from domain.messages import Event, RuleBroken, Seat
from domain.table import guards
from domain.table import messages as m
from domain.table.state import Table


def take_back(table: Table, actor: m.Actor, wish: m.TakeBack) -> list[Event]:
    guards.running(table)
    guards.room_in_log(table)
    seat = guards.person(table, actor)
    if table.takeback:
        raise RuleBroken("takeback_pending", "A takeback is already waiting for an answer.")
    deal, *moves = table.line()
    own = [step.version for step in moves if step.actor.seat == seat]
    if not own:
        raise RuleBroken("nothing_to_take_back", "You have made no step that could be taken back.")
    wanted = own[-1] - 1 if wish.to is None else wish.to
    if not deal.version <= wanted < own[-1]:
        raise RuleBroken(
            "no_such_version",
            f"Take back to a version from {deal.version} (the deal) to {own[-1] - 1}, before your last step.",
        )
    to = max(step.version for step in (deal, *moves) if step.version <= wanted)
    undone = [step for step in moves if step.version > to]
    revealed = any(table.rules.reveals(event) for step in undone for event in step.game_events)
    if not revealed and all(step.actor == actor for step in undone):
        return [m.TakenBack(seat, to, "none")]
    asked = m.TakebackAsked(seat, to)
    return [asked] if len(table.people) > 1 else [asked, _agreed(table, seat, to)]


def answer_takeback(table: Table, actor: m.Actor, wish: m.AnswerTakeback) -> list[Event]:
    seat, asked = guards.person(table, actor), table.takeback
    if asked is None:
        raise RuleBroken("no_takeback_asked", "No takeback is waiting for an answer.")
    withdrawing = seat == asked.seat and not wish.agree
    if seat not in asked.waiting_for and not withdrawing:
        raise RuleBroken("already_agreed", "You have already agreed to this takeback.")
    answer = m.TakebackAnswered(seat, wish.agree)
    if wish.agree and asked.waiting_for == (seat,):
        return [answer, _agreed(table, asked.seat, asked.to)]
    return [answer]


def _agreed(table: Table, seat: Seat, to: int) -> m.TakenBack:
    # Bots always agree, so such a game stops being rated.
    return m.TakenBack(seat, to, "bots" if any(chair.kind == "bot" for chair in table.chairs) else "players")
