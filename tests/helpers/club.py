"""Players and games on a real Redis, with a clock and jobs that the test runs by hand."""

import random
import time

from app.club.accounts import players
from app.club.leagues.jobs import JOBS as LEAGUE_JOBS
from app.club.ratings import rebuilding
from app.club.ratings.jobs import JOBS as RATING_JOBS
from app.games.commands import moves, tables
from app.games.queries import exports
from app.platform.idempotency import Attempt
from app.platform.settings import Settings
from app.platform.store import keys
from app.platform.store.outbox import task_named
from app.wiring import wire
from domain import registry
from domain.table import messages as m
from domain.table import setup
from workers.jobs import JOBS


class Hands:
    def __init__(self):
        # Not long ago, or a running server would let a table expire before its guests sit down.
        self.time = (int(time.time()) // 86_400 - 10) * 86_400_000

    def now(self):
        return self.time


def overdue_game(server, *clients):
    """A game with no clock on a running server, whose first turn began over two weeks ago."""
    club = Club(server.redis_url)
    club.clock.time -= 5 * 86_400_000
    return {"id": club.start(*(club.service.store.players.find(each.id) for each in clients))}


class Club:
    def __init__(self, url, seed=0):
        self.service = wire(Settings(redis_url=url))
        self.service.clock = self.clock = Hands()
        self.redis, self.chance = self.service.store.redis, random.Random(seed)

    def register(self, *names):
        return [players.register(self.service, name)[0] for name in names]

    def start(self, *seats, ruleset="shamazantha", seed=None, **settings):
        """Each seat is a player or `bot:NAME`. Returns the game's id."""
        host, *guests = [seat for seat in seats if not isinstance(seat, str)] or self.register("Host")
        kinds = tuple(seat if isinstance(seat, str) else "me" if seat is host else "open" for seat in seats)
        wish = m.CreateGame(kinds, setup.Settings(**settings), setup.Setup(seed=seed))
        game = tables.create(self.service, host, registry.find(ruleset), wish, Attempt()).game
        for guest in guests:
            tables.join(self.service, game.id, guest, game.private.invite, "")
        return game.id

    def table(self, game):
        return self.service.games.load(game).table

    def act(self, game, actor, command, after=1000):
        self.clock.time += after
        actor = m.Actor("player", actor) if isinstance(actor, int) else actor
        moves.apply(self.service, self.service.games.load(game), actor, [command])

    def move(self, game, after=1000):
        table = self.table(game)
        seat, bot = table.to_act, table.bot_to_act
        command = self.chance.choice(table.rules.legal(table.game, seat))
        self.act(game, m.Actor("bot", seat, bot) if bot else seat, command, after)

    def finish(self, game):
        while self.table(game).result is None:
            self.move(game)
        return game

    def play(self, *seats, **options):
        return self.finish(self.start(*seats, **options))

    def beat(self, winner, loser, **options):
        """The shortest game that counts."""
        game = self.start(winner, loser, **options)
        self.act(game, 1, m.Resign())
        return game

    def rule(self, game, ruling):
        self.act(game, 0, m.OpenDispute(1, "Look at this."))
        self.act(game, m.REFEREE, ruling)

    def export(self, game):
        return exports.sealed_export(self.service, self.service.games.load(game))

    def owed(self):
        """The tasks of ratings and leagues, without a league's hourly look."""
        found = (self.redis.zrange(keys.outbox(each, "projections"), 0, -1) for each in keys.PARTITIONS)
        tasks = [task_named("projections", name.decode()) for names in found for name in names]
        self.service.store.outbox.finish([task for task in tasks if task.kind == "check_seats"])
        return [task for task in tasks if task.kind in RATING_JOBS | LEAGUE_JOBS and task.args != ("watch",)]

    def run(self, task):
        """One run of a job, which leaves its task in the outbox. Returns whether it is done."""
        return JOBS[task.kind](self.service, task) is None

    def work(self):
        """Runs the jobs, in any order, until none is owed."""
        while tasks := self.owed():
            self.chance.shuffle(tasks)
            self.service.store.outbox.finish([task for task in tasks if self.run(task)])

    def snapshot(self):
        return rebuilding.snapshot(self.service)

    def assert_a_rebuild_changes_nothing(self):
        live = self.snapshot()
        assert live and not rebuilding.rebuild(self.service).damaged
        assert self.snapshot() == live
