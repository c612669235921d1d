"""A service inside the test's own process, on a real Redis, so that the test chooses when jobs run."""

from app.club.accounts import players
from app.games.commands import moves, tables
from app.platform.idempotency import Attempt
from app.platform.store.outbox import QUEUES
from domain import registry
from domain.table.messages import Actor, CreateGame
from domain.table.setup import Settings, Setup
from workers import jobs


def new_game(service, *seats, ruleset="shamazantha", host=None, **settings):
    host = host or players.register(service, "Ada")[0]
    wish = CreateGame(seats, Settings(**settings), Setup())
    return tables.create(service, host, registry.find(ruleset), wish, Attempt()).game


def move(service, game):
    """The first legal move of whoever is to act."""
    table = game.table
    seat, bot = table.to_act, table.bot_to_act
    actor = Actor("bot", seat, bot) if bot else Actor("player", seat)
    return moves.apply(service, game, actor, [table.rules.legal(table.game, seat)[0]]).game


def finished_game(service, **options):
    game = new_game(service, "me", "bot:random", **options)
    while not game.table.result:
        game = move(service, game)
    return game


def work(service, *queues):
    """Runs the tasks that are due, and those that follow from them."""
    outbox = service.store.outbox
    while due := [task for queue in queues or QUEUES for task in outbox.due(queue, service.clock.now(), 99)]:
        for task in due:
            jobs.perform(service, task)
    assert not outbox.failures(), outbox.failures()
