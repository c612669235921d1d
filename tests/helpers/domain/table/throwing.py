"""Random commands for a table, allowed or not."""

from contextlib import suppress

from domain.messages import RuleBroken
from domain.shuffle import digest
from domain.table import messages as m
from tests.helpers.domain.table.sitting import DAY, HOUR, clock

CLOCKS = [None, *(clock(policy, vacation_days=4) for policy in ("bot_turn", "bot_seat", "forfeit"))]
JOIN = m.Join("luck", commitment=digest("share", "dice"))
WAITS = [0, 0, 0, 1, HOUR, HOUR, -HOUR, DAY, 15 * DAY]


def table_wish(table, chance):
    """A command with the sender who could rightly send it."""
    version = table.version - chance.choice([-1, 0, 1, 2, 3, 5, chance.below(table.version + 1)])
    number = chance.below(5) - 1
    player = m.Actor("player", chance.below(len(table.chairs)))
    common = [
        *((player, wish) for wish in (JOIN, m.Leave(), m.TakeBack(), m.TakeBack(version))),
        *((player, m.AnswerTakeback(agree)) for agree in (True, True, True, False)),
        *((player, wish) for wish in (m.Pause(), m.Pause(), m.Resume(), m.Resume(), m.ReturnToSeat())),
        *((player, wish) for wish in (m.TakeVacation(number), m.WithdrawDispute())),
        (player, m.OpenDispute(version, "Why?")),
        (m.REFEREE, m.DismissDispute("No.")),
        (m.REFEREE, m.Rewind(version, "Again.")),
        (m.REFEREE, m.Rewind(version - 1, "Again.")),
        (m.REFEREE, m.AdjustScore(number, chance.below(41) - 20, "Points.")),
        (player, m.RevealShare("dice")),
        (player, m.ReplaceKey(digest(version))),
        *((player, m.OfferSeat(seat, agree)) for seat in (player.seat, number) for agree in (True, False)),
        (player, m.CallOff(agree=False)),
        (player, m.CallOff() if table.version > 12 else m.Pause()),
        (player, m.ReplaceWithBot(table.seat or 0)),
        (m.HOST, m.Unseat(number)),
        (m.REFEREE, m.OpenSeat(number, "Gone.")),
        (m.CLOCK, m.TimeOut()),
        (m.CLOCK, m.TimeOut()),
        (m.CLOCK, m.CreditDowntime(number * HOUR)),
        (m.SERVER, m.StandIn(number)),
        (m.SERVER, m.GiveSeatBack(number)),
        (m.SERVER, m.CarryVacation(number, 1)),
    ]
    final = [
        (player, m.Resign()),
        (player, m.Resign()),
        (m.HOST, m.Cancel()),
        (m.SERVER, m.RemovePlayer(number)),
        (m.REFEREE, m.VoidGame("Off.")),
    ]
    return chance.choice(common if chance.below(25) else final)


def throw_something(game, chance):
    table = game.table
    game.wait(chance.choice(WAITS))
    if table.status == "waiting" and not chance.below(4):
        actor, command = m.Actor("player", chance.below(len(table.chairs))), JOIN
        command = m.RevealShare("dice") if table.awaiting_shares else command
    elif (table.call_off_asked_by or table.pause_asked_by) and not chance.below(4):
        # Left to chance, a request would seldom be answered before it lapses.
        answers = [m.CallOff(), m.CallOff(False)] if table.call_off_asked_by else [m.Pause(), m.Resume()]
        actor, command = m.Actor("player", chance.below(len(table.chairs))), chance.choice(answers)
    elif table.seat is not None and not chance.below(3):
        actor, command = game.mover(), chance.choice(table.rules.legal(table.game, table.seat))
    else:
        actor, command = table_wish(table, chance)
    if not chance.below(20):
        command = chance.choice(game.records).command
    if not chance.below(8):
        role = chance.choice(["host", "player", "player", "bot", "referee", "clock", "server"])
        actor = m.Actor(role, chance.choice([None, -1, 0, 1, 2, 9]))
    with suppress(RuleBroken):
        check_no_request_ends_unannounced(table, game.send(actor, command), game.table)


def check_no_request_ends_unannounced(before, events, after):
    def asked(table):
        offers = any(chair.offered or chair.offered_by for chair in table.chairs)
        return [table.takeback, table.pause_asked_by, table.call_off_asked_by, offers]

    answers = {
        "takeback": m.TakebackAnswered,
        "pause": m.PauseDeclined | m.GamePaused,
        "call_off": m.CallOffDeclined,
        "substitute": m.SeatOfferDeclined | m.SeatSubstituted,
    }
    lapsed = {event.request for event in events if isinstance(event, m.RequestLapsed)}
    for (request, answer), then, now in zip(answers.items(), asked(before), asked(after), strict=True):
        if then and not now and not after.result and after.table_version > 2:
            assert request in lapsed or any(isinstance(event, answer) for event in events)
        assert then or request not in lapsed
