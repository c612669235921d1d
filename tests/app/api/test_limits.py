import re

import pytest
from click.testing import CliRunner

from app.api.limits import Limits
from app.cli import main
from app.platform.settings import Settings
from rig.servers import Service, wait_until
from tests.helpers.client import Client


def spend(client, headers=None):
    replies = (client.request("GET", "/v1/me/data", headers=headers) for _ in range(5000))
    return next(reply for reply in replies if reply.status == 429)


def test_limits_are_on_by_default_for_each_player_and_each_address():
    environment = {"TURNBOOK_RATE_LIMIT": "", "TURNBOOK_TRUSTED_PROXIES": "1"}
    environment["TURNBOOK_ALLOWANCES"] = "requests=0.002"
    with Service("--api-processes", "1", environment=environment) as service:
        nobody = Client(service.url)
        ada, bo = nobody.register(), nobody.register()
        refused = spend(ada)
        assert "requests for this player" in refused.json()["detail"]
        assert int(refused.headers["Retry-After"]) >= 1
        bo.get("/v1/me/data")

        assert "this address" in spend(nobody, {"X-Forwarded-For": "a"}).json()["detail"]
        bo.get("/v1/me/data", headers={"X-Forwarded-For": "a"})
        nobody.get("/v1/rulesets", headers={"X-Forwarded-For": "a, b"})


def test_an_operators_command_goes_by_the_settings_that_the_server_started_with():
    environment = {"TURNBOOK_RATE_LIMIT": "", "TURNBOOK_ALLOWANCES": "storage=0.0001"}
    with Service("--api-processes", "1", environment=environment) as service:

        def run(*words, **environment):
            return CliRunner(env=environment).invoke(main, [*words, "--redis-url", service.redis_url]).output

        assert f" {service.url}/#/me/arrive?token=" in run("player", "add", "Olga")
        assert f"{service.url}/#/sign-in?invite=" in run("invite", "create")
        assert " https://club.test/#/" in run("player", "add", "Cy", TURNBOOK_PUBLIC_URL="https://club.test")

        Client(service.url).register("Ada").create(seats=["me", "open"])
        row = wait_until(
            lambda: re.search(r"% +[1-9]\d*% +0% +0% +(\S+)  \w+  Ada", run("usage", "list")), "the counts"
        )
        assert row[1] == "0.0"  # With the usual allowance, that part of it would be many megabytes.

        mark = re.search(r"the players at address (\w+)", run("usage", "list"))[1]
        assert "whole again" in run("usage", "reset", mark)
        assert "No address with the mark" in run("usage", "reset", mark)


@pytest.mark.parametrize(("proxies", "counted"), [(0, "socket"), (1, "second"), (2, "first"), (9, "claimed")])
def test_the_forwarded_address_counts_only_as_far_as_proxies_are_trusted(proxies, counted):
    environ = {"REMOTE_ADDR": "socket", "HTTP_X_FORWARDED_FOR": "claimed, first, second"}

    assert Limits(Settings(trusted_proxies=proxies)).address(environ) == counted


def test_one_ipv6_network_is_one_address():
    one, same, other = (
        Limits(Settings()).address({"REMOTE_ADDR": each})
        for each in ("2001:db8::1", "2001:db8::2", "2001:db8:1::1")
    )
    assert one == same != other


@pytest.mark.parametrize(
    ("forwarded", "plain"),
    [
        ("192.0.2.1:50123", "192.0.2.1"),
        ("[2001:db8::1]:443", "2001:db8::2"),
        ("[2001:db8::1]", "2001:db8::2"),
        ("[::ffff:192.0.2.1]:8", "192.0.2.1"),
    ],
)
def test_a_forwarded_address_is_the_same_with_a_port(forwarded, plain):
    limits = Limits(Settings(trusted_proxies=1))

    assert limits.address({"HTTP_X_FORWARDED_FOR": forwarded}) == limits.address({"REMOTE_ADDR": plain})
