"""The one way that a command becomes a record's events: for live play, bots and replay alike."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from domain.messages import Command, Event, RuleBroken, Seat, type_name
from domain.phrases import phrase
from domain.shuffle import digest
from domain.table import (
    absences,
    clocks,
    disputes,
    ending,
    guards,
    keys,
    requests,
    seating,
    shares,
    substitutes,
    takebacks,
)
from domain.table import messages as m
from domain.table.evolve import advance
from domain.table.state import Table

ROLES = {
    "host": phrase("host"),
    "player": phrase("player"),
    "bot": phrase("bot"),
    "referee": phrase("referee"),
    "clock": phrase("clock"),
    "server": phrase("server"),
}
_RULES: dict[type, tuple[m.Role, Callable[[Table, m.Actor, Any], list[Event]] | None]] = {
    m.CreateGame: ("host", None),
    m.TimeOut: ("clock", None),
    m.Join: ("player", seating.join),
    m.Leave: ("player", seating.leave),
    m.Cancel: ("host", seating.cancel),
    m.Resign: ("player", ending.resign),
    m.TakeBack: ("player", takebacks.take_back),
    m.AnswerTakeback: ("player", takebacks.answer_takeback),
    m.Pause: ("player", clocks.pause),
    m.Resume: ("player", clocks.resume),
    m.TakeVacation: ("player", clocks.take_vacation),
    m.ReturnToSeat: ("player", clocks.return_to_seat),
    m.CreditDowntime: ("clock", clocks.credit_downtime),
    m.OpenDispute: ("player", disputes.open_dispute),
    m.WithdrawDispute: ("player", disputes.withdraw_dispute),
    m.DismissDispute: ("referee", disputes.dismiss_dispute),
    m.Rewind: ("referee", disputes.rewind),
    m.AdjustScore: ("referee", disputes.adjust_score),
    m.VoidGame: ("referee", disputes.void_game),
    m.StandIn: ("server", absences.stand_in),
    m.GiveSeatBack: ("server", absences.give_seat_back),
    m.CarryVacation: ("server", absences.carry_vacation),
}
_SINCE_VERSION_2: dict[type, tuple[m.Role, Callable[[Table, m.Actor, Any], list[Event]] | None]] = {
    m.Unseat: ("host", seating.unseat),
    m.RevealShare: ("player", shares.reveal_share),
    m.ReplaceKey: ("player", keys.replace_key),
    m.CallOff: ("player", ending.call_off),
    m.OfferSeat: ("player", substitutes.offer_seat),
    m.ReplaceWithBot: ("player", substitutes.replace_with_bot),
    m.OpenSeat: ("referee", disputes.open_seat),
    m.RemovePlayer: ("server", ending.remove_player),
}
_RULES |= _SINCE_VERSION_2


def decide(table: Table, actor: m.Actor, command: Command, time: int, seed: str) -> tuple[list[Event], Table]:
    """The command's events and the table after them, or `RuleBroken`. `seed` is the game's secret."""
    events, after = _decide(table, actor, command, time, seed)
    if requests.any_open(table) and (lapsed := requests.lapsed(table, after, events)):
        events = [*events, *lapsed]
        after = advance(table, time, actor, events)
    return events, after


def _decide(
    table: Table, actor: m.Actor, command: Command, time: int, seed: str
) -> tuple[list[Event], Table]:
    if actor.signed or table.settings.signed_moves:
        keys.check_signing(table, actor, command)
    if type(command) in _RULES:
        events = _table_events(table, actor, command, time, seed)
    elif table.rules.has_chance:
        events = table.rules.step(table.game, _mover(table, actor), command, seating.dealer_of(table, seed))[
            0
        ]
    else:
        events = table.rules.decide(table.game, _mover(table, actor), command)
    after = advance(table, time, actor, events)
    if after.seat is not None and type(command) not in _RULES:
        return events, after
    if consequences := _consequences(after, command, seed):
        events = events + consequences
        after = advance(table, time, actor, events)
    if after.status == "playing" and after.seat is None:
        # A fork of a game's last position is over as soon as it starts.
        events = [*events, ending.game_ended(after, "played")]
        after = advance(table, time, actor, events)
    return events, after


def _table_events(table: Table, actor: m.Actor, command: Command, time: int, seed: str) -> list[Event]:
    role, rule = _RULES[type(command)]
    if type(command) in _SINCE_VERSION_2 or actor.role == "server":
        guards.newer_table(table)
    if actor.role != role and (actor.role, type(command)) != ("server", m.Cancel):
        raise RuleBroken(
            "not_allowed",
            phrase("Only the {role} can send {command}.", role=ROLES[role], command=type_name(command)),
        )
    if isinstance(command, m.CreateGame):
        return seating.create_game(table, command, seed)
    if not table.version:
        raise RuleBroken("not_created", phrase("A log begins with the game's creation."))
    if isinstance(command, m.OfferSeat | m.CallOff | m.ReplaceWithBot):
        table = replace(table, time=time)
    return rule(table, actor, command) if rule else clocks.time_out(table, time)


def _mover(table: Table, actor: m.Actor) -> Seat:
    seat = actor.seat
    if seat is None or seat not in table.on_turn or table.held_at is not None:
        guards.running(table)
        if table.chairs[guards.seat_of(table, actor)].resigned and actor.role == "player":
            raise RuleBroken("resigned", phrase("You have left this game."))
        raise RuleBroken("not_your_turn", phrase("It is not your turn."))
    if actor.role != ("bot" if table.chairs[seat].bot else "player"):
        if actor.role != "player":
            raise RuleBroken("not_allowed", phrase("Only a seat's own player can move for it."))
        guards.person(table, actor)
        raise RuleBroken("bot_in_seat", phrase("A bot is standing in for you. Take your seat back first."))
    return seat


def _consequences(table: Table, command: Command, seed: str) -> list[Event]:
    if table.status == "waiting":
        return seating.start(table, seed) if table.full and not table.awaiting_shares else []
    if table.result:
        return [ending.game_ended(table, table.result.ending)] if isinstance(command, m.AdjustScore) else []
    if table.seat is None:
        return [ending.game_ended(table, "played")]
    if not ending.is_contest(table, table.chairs):
        return [ending.game_ended(table, "resigned")]
    # Nobody would be left to end the pause.
    return [m.GameResumed(table.seat)] if table.paused and not table.people else []


def legal(table: Table, seat: Seat) -> Sequence[Command]:
    """The game's moves that are open to a seat now."""
    return table.rules.legal(table.game, seat) if seat in table.acting else ()


def table_commands(table: Table, seat: Seat, time: int = 0) -> list[Command]:
    """What else the seat's player could send at this time. Fields of their choice hold examples."""
    commands: list[Command] = [
        m.TakeBack(),
        m.AnswerTakeback(agree=True),
        m.AnswerTakeback(agree=False),
        m.Pause(),
        m.Resume(),
        m.TakeVacation(1),
        m.ReturnToSeat(),
        m.OpenDispute(table.version, "Say what went wrong."),
        m.WithdrawDispute(),
        m.Resign(),
        m.Leave(),
        m.CallOff(),
        m.CallOff(agree=False),
        *(m.OfferSeat(other, agree) for other in table.people for agree in (True, False)),
        *map(m.ReplaceWithBot, table.people),
    ]
    return [command for command in commands if accepts(table, m.Actor("player", seat), command, time)]


def accepts(table: Table, actor: m.Actor, command: Command, time: int = 0) -> bool:
    """Whether a table command would be taken, given any signature that it needs."""
    try:
        _table_events(table, actor, command, max(time, table.time), "")
    except RuleBroken:
        return False
    return True


def bot_seed(table: Table, seed: str) -> str:
    """The seed of a bot's next move. Anyone with the finished log can work it out again."""
    return digest("bot", seating.deal_key(table, seed), table.version)
