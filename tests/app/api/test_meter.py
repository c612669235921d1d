"""One account's load costs that account, and nobody else."""

import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from threading import Barrier
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from app.api import threads
from app.api.limits import MONITORING, PLAYING, PROTECTING
from app.api.routing import all_routes
from app.api.threads import Waiting
from app.cli.usage import usage
from app.club.leagues import organising, rounds
from app.club.notices.senders import TO_ONE_READER
from app.games import projections
from app.platform import meter
from app.platform.allowances import INTERRUPTIONS
from app.platform.meter import ALLOWANCES, Meter
from app.platform.settings import BadSetting, Settings, from_environment
from replays.log.signing import seat_signer
from rig.servers import RedisServer
from tests.helpers.client import together
from tests.helpers.cutting import Bench
from workers import jobs

HOOK = {"kind": "webhook", "address": "http://127.0.0.1:9/never-called"}


@pytest.fixture(scope="module")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture
def bench(redis_server, monkeypatch):
    """Nothing drains, as the meter's clock stands still, and counts are shared only when a test says so."""
    with redis_server.client() as redis:
        redis.flushall()
    still = SimpleNamespace(monotonic=lambda: 1000.0, thread_time=time.thread_time, time=time.time)
    still.sleep = (rests := []).append
    monkeypatch.setattr(meter, "time", still)
    monkeypatch.setattr(Meter, "keep_sharing", lambda meter: None)
    made = Bench(Settings(redis_server.url, webhook_allow="127.0.0.1/32"), monkeypatch)
    made.ada, made.bo = made.nobody.register("Ada"), made.nobody.register("Bo")
    made.rests = rests
    return made


def use(bench, who, resource, part=1.01, kind="player"):
    counts = bench.service.meter
    counts.charge([counts.use_of(kind, who)], (resource, counts.sizes[kind][resource].burst * part))


def used(bench, player, resource):
    counts = bench.service.meter
    return (
        max(counts.use_of("player", player.id).drained_at[resource] - 1000, 0) * ALLOWANCES[resource].a_second
    )


def new_key(number):
    return {"type": "replace_key", "key": seat_signer(str(number), "key").public_key}


def told(bench, player, kind):
    (channel,) = bench.service.store.channels.of(player.id)
    return sum(each.notice == kind for each in bench.service.store.channels.deliveries(player.id, channel.id))


def test_the_routes_that_are_spared_exist():
    assert {route.handler.__name__ for route in all_routes()} >= PLAYING | PROTECTING


def test_a_refusal_names_the_allowance_and_its_end_and_the_player_can_still_move(bench):
    ada, game = bench.ada, together([bench.ada, bench.bo])
    assert used(bench, ada, "processor") > 0
    for resource in ("processor", "storage", "workers", "notices"):
        use(bench, ada.id, resource)

    refused = ada.game(game, "/story", expect=429)
    assert (refused["code"], refused["allowance"]) == ("rate_limited", "processor")
    assert "processor time for this player is used up until" in refused["detail"]
    assert ada.game(game, "/story", expect=429)["retry_after"] == refused["retry_after"]
    ada.move(game)
    bench.bo.game(game, "/story")

    use(bench, ada.id, "play")
    ada.game(game, expect=429)


def test_nobody_spends_anothers_allowance_by_their_address_or_their_name(bench):
    ada, bo = bench.ada, bench.bo
    before = used(bench, ada, "requests")
    bench.nobody.get("/v1/me", headers={"Authorization": f"Bearer tb_{ada.id}_{'0' * 48}"}, expect=401)
    assert used(bench, ada, "requests") == before

    for kind in ("visitor", "address"):
        use(bench, "127.0.0.1", "processor", kind=kind)
    bench.nobody.get("/v1/lobby", expect=429)
    bench.nobody.get("/healthz")
    use(bench, bo.id, "processor", kind="share")
    assert "this address" in bo.get("/v1/lobby", expect=429)["detail"]
    ada.get("/v1/lobby")


def test_no_operation_is_free_of_the_meter(bench):
    for kind in ("visitor", "monitor"):
        use(bench, "127.0.0.1", "requests", kind=kind)
    reads = [route for route in all_routes() if route.method == "GET" and route.described]
    assert set(MONITORING) < {route.path for route in reads}
    for route in reads:
        path = re.sub(r"{\w+}", "x", route.path)
        assert bench.nobody.get(path, expect=429)["allowance"] == "requests", path


def test_health_checks_spend_an_allowance_of_their_own(bench):
    use(bench, "127.0.0.1", "requests", kind="monitor")
    bench.nobody.get("/healthz", expect=429)
    bench.nobody.get("/v1/lobby")


def test_a_players_requests_take_turns_but_one_that_waits_for_news_holds_none(bench, monkeypatch):
    monkeypatch.setattr(meter, "_TURN_SECONDS", 0)
    ada, game = bench.ada, together([bench.ada, bench.bo])
    tabs = [bench.service.meter.tab("processor") for _ in range(4)]
    for tab in tabs:
        tab.bill(ada.id, "elsewhere")
        tab.admit(playing=False)
    assert "earlier requests" in ada.game(game, expect=429)["detail"]
    bench.bo.game(game)

    tabs[0].step_aside()
    free_while_waiting, place = [], Waiting.place

    @contextmanager
    def watched(waiting, environ):
        with place(waiting, environ):
            free_while_waiting.append(not bench.service.meter.use_of("player", ada.id).turns.empty())
            yield

    monkeypatch.setattr(Waiting, "place", watched)
    ada.game(game, "/events?after=2&wait=1")
    assert free_while_waiting == [True]


def plays_elsewhere(bench, player):
    """As when another process has taken their move."""
    there = Meter(bench.service.settings, bench.service.store.redis, bench.service.derived)
    there.charge([there.use_of("player", player.id)], ("storage", 500))
    there.share()
    bench.service.meter.share()


def test_a_rush_counts_only_while_another_player_plays_and_one_request_owes_at_most_two_seconds(
    bench, monkeypatch
):
    plays_elsewhere(bench, bench.ada)
    monkeypatch.setattr(meter.time, "thread_time", count().__next__)  # Each request takes a second.
    for _ in range(3):
        bench.ada.get("/v1/me")
    assert not bench.rests and not used(bench, bench.ada, "rush")

    plays_elsewhere(bench, bench.bo)
    for _ in range(4):
        bench.ada.get("/v1/me")
    assert bench.rests == [pytest.approx(2 * 0.24 / 0.12 - 0.25 / 0.12), 2]
    bench.bo.get("/v1/me")
    assert len(bench.rests) == 2


def test_a_download_rests_between_its_pieces(bench):
    bench.bo.post(f"/v1/games/{together([bench.ada, bench.bo])['id']}/resign")
    use(bench, bench.ada.id, "rush", part=1.48)
    bench.ada.get("/v1/me/games/export")
    assert len(bench.rests) > 2 and bench.rests[-1] == pytest.approx(1)


def test_large_bodies_are_read_at_a_steady_rate_whatever_becomes_of_them(bench, monkeypatch):
    pauses = []
    monkeypatch.setattr(threads, "time", SimpleNamespace(monotonic=lambda: 1000.0, sleep=pauses.append))
    ada, body, game = bench.ada, b"x" * threads.Uploads.BYTES_A_SECOND, together([bench.ada, bench.bo])
    second_device = {"Authorization": f"Bearer {ada.post('/v1/me/devices', {}, expect=201)['token']}"}
    use(bench, ada.id, "processor")
    ada.post("/v1/imports", body, expect=429)
    ada.post("/v1/games", body, expect=413)
    ada.post("/v1/imports", body, headers=second_device, expect=429)
    ada.move(game)
    bench.bo.post("/v1/imports", body, expect=400)
    for made_up in "ab":
        bench.nobody.post("/v1/imports", body, headers={"Authorization": f"Bearer {made_up}"}, expect=401)
    assert pauses == [0, 1, 2, 0, 0, 1]


def test_a_download_is_charged_and_lets_moves_past_while_it_is_made(bench, monkeypatch):
    def slow_zip(*_):
        yield b"first"
        assert sys.getswitchinterval() < 0.001
        began = time.thread_time()
        while time.thread_time() - began < 0.05:
            pass
        yield b"last"

    monkeypatch.setattr("app.games.queries.stored.finished_as_zip", slow_zip)
    assert bench.ada.get("/v1/me/games/export") == b"firstlast"
    assert used(bench, bench.ada, "processor") >= 0.05


def test_a_player_has_one_download_at_a_time_and_can_move_meanwhile(bench, monkeypatch):
    monkeypatch.setattr(meter, "_TURN_SECONDS", 0)
    ada, game, path = bench.ada, together([bench.ada, bench.bo]), "/v1/me/games/export"
    ada.post(f"/v1/games/{together([ada, bench.bo])['id']}/resign")
    use(bench, ada.id, "processor", 0.5)
    with ada._http.get(path, headers={"Authorization": f"Bearer {ada.token}"}):
        assert "earlier requests" in ada.get(path, expect=429)["detail"]
        ada.move(game)
        bench.bo.get(path)
    for _ in ("after one that was broken off", "after a whole one"):
        assert ada.get(path).startswith(b"PK")


def test_cancelled_games_count_until_they_are_deleted(bench):
    ada, cards = bench.ada, bench.nobody.get("/v1/rulesets/dartmoor")["components"]
    game = ada.create("dartmoor", ["me", "open"], cards=cards)
    ada.call("DELETE", f"/v1/games/{game['id']}", expect=403)
    kept = used(bench, ada, "storage")
    assert kept > 500
    use(bench, ada.id, "storage", 1 - kept / 2 / ALLOWANCES["storage"].burst)

    wish = {"ruleset": "shamazantha", "seats": ["me", "open"]}
    assert ada.post("/v1/games", wish, expect=429)["allowance"] == "storage"
    ada.post(f"/v1/games/{game['id']}/cancel")
    bench.bo.call("DELETE", f"/v1/games/{game['id']}", expect=403)
    ada.call("DELETE", f"/v1/games/{game['id']}", expect=204)
    assert not bench.redis.keys(f"*:log:{game['id']}")
    ada.post("/v1/games", wish, expect=201)


def test_refused_commands_count_and_past_the_allowance_leave_nothing(bench):
    ada, game = bench.ada, together([bench.ada, bench.bo])

    def refuse(key):
        return ada.send(game, {"type": "x" * 1500}, 2, headers={"Idempotency-Key": key}, expect=422)

    before = used(bench, ada, "storage")
    first = refuse("first")
    assert used(bench, ada, "storage") > before + 3000
    use(bench, ada.id, "storage")
    stored = bench.contents()

    assert refuse("second")["refusal"] and refuse("first")["refusal"] == first["refusal"]
    assert ada.send(game, new_key(1), expect=429)["allowance"] == "storage"
    assert bench.contents() == stored
    ada.send(game, {"type": "take_vacation", "days": 1}, expect=422)
    ada.post("/v1/reports", {"player": bench.bo.id, "reason": "Rude"}, expect=201)
    ada.send(game, {"type": "resign"})


def test_a_busy_accounts_bots_leave_the_queue_of_deadlines_and_still_move(bench):
    service, outbox = bench.service, bench.service.store.outbox
    seats, clock = ["bot:strong"] * 4 + ["me"], {"turn_seconds": 5}
    theirs, other = bench.ada.create(seats=seats, clock=clock), bench.bo.create(seats=["bot:random", "me"])

    def run(queue):
        for task in outbox.due(queue, bench.now, 9):
            jobs.perform(service, task)

    use(bench, bench.ada.id, "quick")
    run("bots")
    assert bench.bo.game(other)["version"] > 1 == bench.ada.game(theirs)["version"]
    assert used(bench, bench.bo, "quick") > 0 and used(bench, bench.bo, "workers") > 0

    use(bench, bench.ada.id, "workers")
    run("experts")
    assert bench.ada.game(theirs)["version"] == 1
    run("unattended")
    assert bench.ada.game(theirs)["version"] > 1
    more = {"ruleset": "shamazantha", "seats": seats}
    assert bench.ada.post("/v1/games", more, expect=429)["allowance"] == "workers"


def test_whoever_keeps_restarting_a_bot_pays_for_it_and_is_stopped(bench):
    game = bench.ada.create(seats=["bot:expert", "me", "open"])
    bench.bo.join(game)
    for number in range(INTERRUPTIONS.rate.burst):
        bench.bo.send(game, new_key(number))

    assert projections.bot_turn(bench.service.games.load(game["id"])).args[-1] == bench.bo.id
    assert bench.bo.send(game, new_key(99), expect=429)["retry_after"] > 10
    bench.ada.send(game, new_key(98))


def test_one_player_can_send_another_only_a_few_notices_and_none_if_blocked(bench):
    ada, bo, cy, most = bench.ada, bench.bo, bench.nobody.register("Cy"), TO_ONE_READER.rate.burst
    game = together([ada, bo, cy])
    for reader in (bo, cy):
        reader.post("/v1/me/channels", HOOK, expect=201)
    cy.call("PUT", f"/v1/me/blocks/{ada.id}", {"level": "block"})
    for number in range(most + 2):
        ada.send(game, new_key(number))
        challenge = ada.create(seats=["me", f"player:{bo.id}"])
        bench.work()
        ada.post(f"/v1/games/{challenge['id']}/cancel")
    assert (told(bench, bo, "key_replaced"), told(bench, bo, "challenge")) == (most, most)
    assert told(bench, cy, "key_replaced") == 0

    use(bench, ada.id, "notices")
    wish = {"ruleset": "shamazantha", "seats": ["me", f"player:{bo.id}"]}
    assert ada.post("/v1/games", wish, expect=429)["allowance"] == "notices"
    cy.post("/v1/games", wish, expect=201)
    bench.work()
    assert told(bench, bo, "challenge") == most + 1


def test_a_leagues_jobs_count_against_its_organiser(bench):
    terms = {"title": "Cup", "ruleset": "shamazantha", "table_size": 2, "rounds": 1}
    league = bench.bo.post("/v1/leagues", terms | {"players": [bench.ada.id, bench.bo.id]}, expect=201)
    jobs.perform(bench.service, rounds.hourly_check(league["id"]))
    assert used(bench, bench.bo, "workers") > 0 == used(bench, bench.ada, "workers")


def test_leagues_that_are_created_at_once_keep_to_the_limit(bench, monkeypatch):
    monkeypatch.setattr(organising, "MOST_RUNNING", 2)
    players, all_counted, running = [bench.ada.id, bench.bo.id], Barrier(4), organising._running
    terms = {"title": "Cup", "ruleset": "shamazantha", "players": players, "table_size": 2, "rounds": 1}

    def count_together(*arguments):
        found = running(*arguments)
        all_counted.wait(60)
        return found

    monkeypatch.setattr(organising, "_running", count_together)
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: bench.ada.request("POST", "/v1/leagues", terms), range(4)))

    assert sorted(reply.status for reply in replies) == [201, 201, 409, 409]


def test_processes_share_their_counts_and_a_move_asks_redis_nothing_for_the_meter(bench):
    service, game = bench.service, together([bench.ada, bench.bo])
    bench.ada.move(game)
    assert not bench.redis.keys("*{used}*")

    other = Meter(service.settings, bench.redis, service.derived)
    other.charge([other.use_of("player", bench.ada.id)], ("storage", 60e6))
    other.share()
    use(bench, bench.ada.id, "storage", 0.6)
    assert not service.meter.is_over(bench.ada.id, "storage")
    service.meter.share()
    assert service.meter.is_over(bench.ada.id, "storage")
    assert not [key for key in bench.redis.keys("*{used}*") if b"127." in key or bench.ada.id.encode() in key]


def test_the_operator_sees_who_uses_what_and_frees_it(bench, redis_server):
    def run(*words):
        result = CliRunner().invoke(usage, [*words, "--redis-url", redis_server.url], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    ada = bench.ada
    cancelled, waiting = (ada.create(seats=["me", "open"]) for _ in range(2))
    ada.post(f"/v1/games/{cancelled['id']}/cancel")
    use(bench, ada.id, "storage", 1.5)
    bench.service.meter.share()

    shown = run("list", "--address", "127.0.0.1")
    assert "150%" in shown.splitlines()[1] and shown.splitlines()[1].endswith(f"{ada.id}  Ada")
    assert "the players at 127.0.0.1" in shown
    assert run("free", ada.id) == "Deleted 1 game.\n"
    assert [each["id"] for each in ada.get("/v1/me/games")["games"]] == [waiting["id"]]
    run("reset", ada.id)
    bench.service.meter.use_of("player", ada.id).seen = 999  # Not since the last sharing.
    bench.service.meter.share()
    ada.create()


@pytest.mark.parametrize("written", ["storage=0", "storage", "disk=2", "workers=-1"])
def test_a_wrong_factor_is_refused(written):
    with pytest.raises(BadSetting, match="TURNBOOK_ALLOWANCES looks like"):
        from_environment({"TURNBOOK_ALLOWANCES": written})
