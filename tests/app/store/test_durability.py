import pytest

from app.platform.store.durability import risks
from rig.servers import RedisServer
from tests.helpers.topologies import replicated

SAFE = ("--appendfsync", "always")


def test_a_durable_server_has_no_risks():
    with RedisServer(*SAFE) as server:
        assert risks(server.client()) == []


@pytest.mark.parametrize(
    ("name", "value", "safe"),
    [
        ("appendonly", "no", "yes"),
        ("appendfsync", "everysec", "always"),
        ("no-appendfsync-on-rewrite", "yes", "no"),
        ("maxmemory-policy", "volatile-lru", "noeviction"),
    ],
)
def test_each_risky_setting_is_named_with_its_cure(name, value, safe):
    with RedisServer(*SAFE, f"--{name}", value) as server:
        [risk] = risks(server.client())
    assert f"`{name} {value}`" in risk and f"Set `{name} {safe}`" in risk


def test_a_server_that_hides_its_settings_is_not_called_safe():
    with RedisServer(*SAFE) as server:
        server.client().execute_command("ACL", "SETUSER", "default", "-config")
        [risk] = risks(server.client())
    assert "does not show its settings" in risk


def test_replicas_that_are_not_waited_for_are_a_risk():
    with replicated() as (primary, _):
        client = primary.client()
        client.config_set("appendfsync", "always")
        [risk] = risks(client)
        assert "TURNBOOK_REPLICAS" in risk
        assert risks(client, replicas=1) == []
