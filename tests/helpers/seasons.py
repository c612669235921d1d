"""A league's season that a test plays by hand."""

from msgspec.structs import replace

from app.club.leagues import archive, members, organising, replies
from app.club.leagues.league import load
from app.platform.idempotency import Attempt
from domain import registry
from domain.table import messages as m
from domain.table.setup import Settings
from replays.proof.league_archive import verify_league
from replays.proof.verify import judge


class Season:
    def __init__(self, club, names, size=2, count=3, rated=False, referee=True, **settings):
        self.club, self.service = club, club.service
        organiser, *self.people = club.register("Organiser", *names)
        # A referee's league seats its players. In anyone else's, each takes their first seat themselves.
        self.organiser = replace(organiser, referee=referee)
        terms = [each.id for each in self.people], size, count, Settings(rated=rated, **settings), Attempt()
        self.id = organising.create(
            self.service, self.organiser, "Cup", registry.find("shamazantha"), *terms
        ).id

    def shown(self):
        return replies.show(self.service, load(self.service, self.id))

    def tables(self, number):
        return self.shown().rounds[number - 1].tables

    def points(self):
        return {each.name: each.points for each in self.shown().standings}

    def finish_round(self):
        """At each table, all but the first in the alphabet resign."""
        for table in self.tables(self.shown().round):
            for number in sorted(table.players)[1:] if table.status == "playing" else ():
                self.club.act(table.game, table.players.index(number), m.Resign())
        self.club.work()

    def finish(self):
        for _ in self.shown().rounds:
            self.finish_round()
        assert self.shown().status == "finished"
        return self

    def withdraw(self, player, substitute=None):
        members.withdraw(self.service, self.id, self.organiser, player.id, substitute and substitute.id)

    def archive(self):
        return archive.archive(self.service, load(self.service, self.id))


def verified(data, key=None):
    return verify_league(data, lambda reading, key: judge(reading, public_key=key), key)
