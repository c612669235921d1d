"""A game that a test plays move by move, with no table round it."""

import pytest
from msgspec.structs import replace

from domain.messages import EVERYTHING, RuleBroken
from domain.table.ending import places
from domain.table.state import Chair, Table
from tests.helpers.domain.conformance import opening


class Playing:
    def __init__(self, rules, players, fixed=None):
        self.rules = rules
        self.state, self.deal = opening(rules, players, 0, fixed)

    @property
    def seat(self):
        return self.rules.to_act(self.state)

    def arrange(self, **changes):
        self.state = replace(self.state, **changes)
        return self

    def play(self, *commands):
        """Plays each for the seat to act, and gives all their events."""
        events = []
        for command in commands:
            followed = self.rules.decide(self.state, self.seat, command)
            self.state = self.rules.fold(self.state, followed)
            events += followed
        return events

    def refusal(self, command):
        assert command not in self.legal()
        with pytest.raises(RuleBroken) as refused:
            self.rules.decide(self.state, self.seat, command)
        return refused.value

    def refuses(self, command):
        """The code and the ruling of the command's refusal."""
        refusal = self.refusal(command)
        return refusal.code, refusal.ruling

    def legal(self, kind=object):
        return [wish for wish in self.rules.legal(self.state, self.seat) if isinstance(wish, kind)]

    def view(self, viewer=EVERYTHING):
        return self.rules.view(self.state, viewer)

    def totals(self, viewer=EVERYTHING):
        return self.rules.totals(self.state, viewer)

    def itemised(self, seat):
        """The seat's points by source."""
        found = {}
        for line in self.rules.score(self.state, EVERYTHING)[seat]:
            found[line.source] = found.get(line.source, 0) + line.points
        return found

    def winners(self):
        table = Table(self.rules, chairs=(Chair("player"),) * len(self.totals()), game=self.state)
        return [seat for seat, place in enumerate(places(table)) if place == 1]


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]
