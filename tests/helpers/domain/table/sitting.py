"""A table that a test sends commands to, through the chain that live play uses."""

import pytest

from domain.messages import RuleBroken
from domain.renature.ruleset import Renature
from domain.table import messages as m
from domain.table.setup import Clock, Settings, Setup
from replays.log.chain import new_chain

HOUR = 3_600_000
DAY = 24 * HOUR
OPENING = 1_000 * DAY


def clock(on_timeout="bot_turn", vacation_days=0):
    """A day a turn."""
    return Clock(86_400, 3_600, on_timeout, vacation_days)


class Sitting:
    """A sender is an actor, or a seat for the person in it. Open seats are filled unless `join` is off."""

    def __init__(
        self, seats="me open", rules=None, setup=None, join=True, seed="secret", table=3, **settings
    ):
        self.chain = new_chain("game", rules or Renature(), seed, signed=False, log_format=table)
        self.records, self.now = [], OPENING
        self.send(m.HOST, m.CreateGame(tuple(seats.split()), Settings(**settings), setup or Setup()))
        for chair, seat in enumerate(seats.split()):
            if seat == "open" and join:
                self.send(chair, m.Join())

    @property
    def table(self):
        return self.chain.table

    def send(self, sender, command):
        actor = m.Actor("player", sender) if isinstance(sender, int) else sender
        record, self.chain = self.chain.play(actor, command, self.now)
        self.records.append(record)
        return list(record.events)

    def refuses(self, sender, command):
        """The code of the refusal."""
        with pytest.raises(RuleBroken) as refused:
            self.send(sender, command)
        return refused.value.code

    def wait(self, milliseconds):
        self.now += milliseconds

    def first_move(self):
        return self.table.rules.legal(self.table.game, self.table.seat)[0]

    def mover(self):
        bot = self.table.chairs[self.table.seat].bot
        return m.Actor("bot" if bot else "player", self.table.seat, bot)

    def step(self):
        """In Renature a turn is three of these: a domino, a plant, and the end of the turn with its draw."""
        return self.send(self.mover(), self.first_move())

    def turn(self):
        seat = self.table.seat
        while self.table.seat == seat:
            self.step()

    def finish(self):
        while self.table.status == "playing":
            self.step()
        return self.table.result

    def time_out(self):
        self.now = max(self.now, self.table.due)
        return self.send(m.CLOCK, m.TimeOut())

    def dispute(self, seat=0):
        return self.send(seat, m.OpenDispute(self.table.version, "That looks wrong."))

    def rule(self, ruling, seat=0):
        """Opens a dispute and has the referee rule on it."""
        self.dispute(seat)
        return self.send(m.REFEREE, ruling)
