"""Clocks in the running service. The rules themselves are tested in tests/domain/table."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from app.club.accounts import players
from app.games.commands import deadlines, tables
from app.platform.idempotency import Attempt
from app.platform.settings import Settings
from app.platform.store.outbox import Task
from app.wiring import wire
from domain import registry
from domain.table.messages import CreateGame
from domain.table.setup import Clock, Setup
from domain.table.setup import Settings as TableSettings
from replays.proof.verify import verify
from rig.servers import RedisServer
from tests.helpers.by_post import DAY, HOUR, Hook, PostOffice, finish_turn, happened, records
from tests.helpers.client import play_out, together


@pytest.fixture(scope="module")
def post_office():
    with PostOffice() as office:
        yield office


@pytest.fixture
def office(post_office):
    yield post_office
    assert not post_office.errors()


def timed(people, **clock):
    return together(people, clock={"turn_seconds": DAY, **clock})


def pass_time(office, seconds):
    office.skip(seconds)
    office.settle()


def timeouts(player, game):
    return [event["seat"] for event in happened(player, game, "turn_timed_out")]


def test_a_bot_makes_the_late_turn_and_hands_the_seat_back(office):
    ada, bo = office.players("Ada", "Bo")
    game = timed([ada, bo], on_timeout="bot_turn")
    pass_time(office, DAY - HOUR)
    assert timeouts(ada, game) == []
    pass_time(office, 2 * HOUR)
    now = ada.game(game)
    assert (timeouts(ada, game), now["to_act"], now["seats"][0]["bot"]) == ([0], [1], None)
    assert records(ada, game)[-1]["actor"]["role"] == "bot"
    finish_turn(bo, game)
    assert ada.legal(game)["commands"]


def test_a_bot_keeps_the_seat_until_its_player_returns(office):
    ada, bo = office.players("Ada", "Bo")
    game = timed([ada, bo], on_timeout="bot_seat")
    pass_time(office, DAY + HOUR)
    finish_turn(bo, game)
    office.settle()
    assert (timeouts(ada, game), ada.game(game)["to_act"]) == ([0], [1])
    ada.send(game, {"type": "return_to_seat"})
    finish_turn(bo, game)
    office.settle()
    assert ada.legal(game)["commands"]


def test_a_forfeit_ends_a_game_of_two_and_the_log_needs_no_clock(office):
    ada, bo = office.players("Ada", "Bo")
    game = timed([ada, bo], on_timeout="forfeit")
    pass_time(office, DAY + HOUR)
    assert ada.game(game)["result"]["winners"] == [1]
    assert verify(ada.game(game, "/export")).sound


def test_after_a_forfeit_in_a_game_of_three_the_others_play_on(office):
    ada, bo, cy = office.players("Ada", "Bo", "Cy")
    game = timed([ada, bo, cy], on_timeout="forfeit")
    pass_time(office, DAY + HOUR)
    ended = play_out(game, [bo, cy])
    assert (ended["ending"], ended["seats"][0]["resigned"], timeouts(bo, game)) == ("played", True, [0])
    assert 0 not in ended["result"]["winners"]


def test_a_reminder_comes_once_and_only_to_whoever_has_not_moved(office):
    ada, bo = office.players("Ada", "Bo")
    with Hook(ada, notices=["deadline_near"]) as hook:
        late, prompt = (timed([ada, bo], reminder_seconds=3 * HOUR) for _ in range(2))
        pass_time(office, 20 * HOUR)
        assert not hook.tried
        finish_turn(ada, prompt)
        for seconds in (2 * HOUR, HOUR):
            pass_time(office, seconds)
            assert [(each["data"]["game"], each["data"]["deadline"]) for each in hook.notices()] == [
                (late["id"], late["deadline"])
            ]


def test_a_vacation_puts_off_the_deadline_and_its_reminder(office):
    ada, bo = office.players("Ada", "Bo")
    with Hook(ada, notices=["deadline_near"]) as hook:
        game = timed([ada, bo], vacation_days=5)
        away = ada.send(game, {"type": "take_vacation", "days": 3})
        assert (away["deadline"] - game["deadline"], away["seats"][0]["vacation_days"]) == (3 * DAY * 1000, 2)
        pass_time(office, 3 * DAY + 17 * HOUR)
        assert (timeouts(ada, game), hook.tried) == ([], [])
        pass_time(office, 2 * HOUR)
        assert (timeouts(ada, game), len(hook.notices())) == ([], 1)
        pass_time(office, 6 * HOUR)
        assert timeouts(ada, game) == [0]


def test_an_agreed_pause_stops_the_clock_and_a_mere_request_does_not(office):
    ada, bo = office.players("Ada", "Bo")
    agreed, asked = timed([ada, bo]), timed([ada, bo])
    pass_time(office, 10 * HOUR)
    for player, game in ((ada, agreed), (bo, agreed), (ada, asked)):
        player.send(game, {"type": "pause"})
    pass_time(office, 30 * DAY)
    assert (timeouts(ada, agreed), timeouts(ada, asked)) == ([], [0])
    bo.send(agreed, {"type": "resume"})
    pass_time(office, 13 * HOUR)
    assert timeouts(ada, agreed) == []
    pass_time(office, 2 * HOUR)
    assert timeouts(ada, agreed) == [0]


def test_a_deadline_survives_a_crash_and_fires_once(office):
    ada, bo = office.players("Ada", "Bo")
    game = timed([ada, bo])
    office.beats()
    office.kill()
    office.start()
    pass_time(office, DAY + HOUR)
    assert timeouts(ada, game) == [0]
    version = ada.game(game)["version"]
    office.inside.store.outbox.add(Task("bots", "deadline", game["id"], (str(game["deadline"]),)), 0)
    office.settle()
    assert ada.game(game)["version"] == version


def test_downtime_is_not_charged(office):
    ada, bo = office.players("Ada", "Bo")
    game = timed([ada, bo], on_timeout="forfeit")
    pass_time(office, 20 * HOUR)
    office.beats()
    office.stop()
    office.skip(3 * DAY)
    office.start()
    office.settle()
    left = (ada.game(game)["deadline"] - office.now()) / 1000
    assert 3.5 * HOUR < left < 4.5 * HOUR
    pass_time(office, 5 * HOUR)
    assert timeouts(ada, game) == [0]


def test_a_move_that_races_its_deadline_has_one_outcome(office):
    ada, bo = office.players("Ada", "Bo")
    games = [timed([ada, bo], on_timeout="forfeit") for _ in range(20)]
    moves = [ada.legal(game) for game in games]
    # The service's own job is put off, so that the test can run that job at the moment of the move.
    for game in games:
        task = Task("bots", "deadline", game["id"], (str(game["deadline"]),))
        office.inside.store.outbox.postpone(task, office.now() + 2 * DAY * 1000)
    office.skip(DAY + HOUR)
    office.beats()
    at_once = Barrier(3)

    def expire(game):
        at_once.wait()
        deadlines.meet_deadline(office.inside, game["id"], game["deadline"])

    with ThreadPoolExecutor(2) as pool:
        for game, legal in zip(games, moves, strict=True):
            jobs = [pool.submit(expire, game) for _ in range(2)]
            body = {"expected_version": legal["version"], "command": legal["commands"][0]}
            at_once.wait()
            reply = ada.request("POST", f"/v1/games/{game['id']}/commands", body)
            for job in jobs:
                job.result()
            after = records(ada, game)[legal["version"] :]
            outcome = (reply.status, [record["actor"]["role"] for record in after][:1])
            assert outcome in ((200, ["player"]), (409, ["clock"]))
            assert timeouts(ada, game) == ([] if reply.status == 200 else [0])


def test_time_given_back_for_one_outage_is_not_lost_to_the_next(tmp_path):
    """The API comes back for a moment, too short for a worker to run, and is then away again."""
    clock = tmp_path / "clock"
    clock.write_text("0")
    with RedisServer() as redis:
        service = wire(Settings(redis.url, clock_file=str(clock)))
        ada, _ = players.register(service, "Ada")
        wish = CreateGame(("me", "bot:random"), TableSettings(clock=Clock(DAY, 0, "forfeit", 0)), Setup())
        game = tables.create(service, ada, registry.find("shamazantha"), wish, Attempt()).game
        for hours in (20, 30, 40):
            clock.write_text(str(hours * HOUR))
            service.store.uptime.beat(service.clock.now(), up_at=0)
        deadlines.meet_deadline(service, game.id, game.table.due)
        deadline = service.games.load(game.id).table.turn_deadline
        assert deadline and 3.5 * HOUR < (deadline - service.clock.now()) / 1000 < 4.5 * HOUR
