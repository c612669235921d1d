"""Other sites' pages, uploads that stall, and the limits that API processes share."""

import socket
from contextlib import ExitStack

import pytest

from app.api.threads import Uploads
from app.platform.store.allowances import Allowances, Rate
from rig.servers import RedisServer, wait_until
from tests.helpers.client import Client, together


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("https://fans.example", True),
        ("http://[::1]:5173", True),
        ("https://fans.example.evil.example", False),
        ("https://fansxexample", False),
        ("null", False),
    ],
)
def test_only_the_operators_origins_may_call_from_a_browser(club, origin, allowed):
    nobody, sent = Client(club.url), "authorization, content-type, idempotency-key"
    asks = {"Access-Control-Request-Method": "PATCH", "Access-Control-Request-Headers": sent}
    preflight = nobody.request("OPTIONS", "/v1/me", headers={"Origin": origin, **asks})
    refusal = nobody.request("GET", "/v1/me", headers={"Origin": origin})

    for reply in (preflight, refusal):
        assert reply.headers.get("Access-Control-Allow-Origin") == (origin if allowed else None)
        assert "Access-Control-Allow-Credentials" not in reply.headers
    if allowed:
        assert (preflight.status, preflight.headers["Access-Control-Allow-Headers"]) == (200, sent)
        assert "PATCH" in preflight.headers["Access-Control-Allow-Methods"]
        assert "Retry-After" in refusal.headers["Access-Control-Expose-Headers"]
        assert "Origin" in refusal.headers["Vary"]


def test_cors_is_off_unless_origins_are_listed(nobody):
    reply = nobody.request("GET", "/v1/rulesets", headers={"Origin": "https://fans.example"})

    assert "Access-Control-Allow-Origin" not in reply.headers


def begin_upload(port, path, headers=""):
    line = socket.create_connection(("127.0.0.1", port), timeout=60)
    line.sendall(f"POST {path} HTTP/1.1\r\nHost: here\r\n{headers}Content-Length: 500\r\n\r\n{{}}".encode())
    return line


def test_a_sender_whose_uploads_stall_is_refused_more_and_others_play_on(club):
    ada, bo, pest = (club.member(name) for name in ("Ada", "Bo", "Pest"))
    game = together([ada, bo])
    path, theirs = f"/v1/games/{game['id']}/commands", f"Authorization: Bearer {pest.token}\r\n"
    with ExitStack() as lines:
        for _ in range(Uploads.MOST_EACH + 1):
            lines.enter_context(begin_upload(club.port, path, theirs))
        wait_until(lambda: b"too_many_uploads" in pest.request("POST", path, {}).data, "a refusal")
        ada.move(game)
    wait_until(lambda: pest.request("POST", path, {}).status == 422, "the uploads to be let go")


def test_a_body_that_breaks_off_is_not_taken_for_a_whole_one(club):
    ada = club.member()
    with begin_upload(club.port, "/v1/me/devices", f"Authorization: Bearer {ada.token}\r\n"):
        ada.get("/v1/me")
    wait_until(lambda: "body_cut_short" in club.output(), "the refusal")

    assert len(ada.get("/v1/me/devices")["devices"]) == 1


def test_a_bucket_fills_at_its_rate_and_a_clock_set_back_locks_nobody_out():
    with RedisServer() as server, server.client() as redis:
        buckets, rate, day = Allowances(redis), Rate(1 / 60, 5), 86_400_000

        assert buckets.take("a", rate, day, 1, 9) == (5, 0)
        assert buckets.take("a", rate, day + 15_000) == (0, 45_000)
        assert buckets.take("a", rate, day + 130_000, 1, 9) == (2, 0)
        assert buckets.take("a", rate, 0) == (0, 60_000)
        assert buckets.take("a", rate, 60_000) == (1, 0)


def test_one_address_can_register_only_so_many_throwaways(club):
    nobody, there = Client(club.url), {"X-Forwarded-For": "198.51.100.7"}
    statuses = [nobody.request("POST", "/v1/players", {"name": "X"}, there).status for _ in range(105)]

    assert (set(statuses[:100]), statuses[-1]) == ({403}, 429)
