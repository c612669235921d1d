"""`turnbook account`, on two machines."""

import re
import secrets

import pytest
from click.testing import CliRunner

from app.cli import main
from turnbook.client import Client, Unreachable


@pytest.fixture
def machine(server, tmp_path):
    def machine(name):
        home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path / name))

        def run(*words, fails=False):
            arguments = ["account", *words, "--server", server.url]
            result = CliRunner(env=home).invoke(main, arguments, catch_exceptions=False)
            assert bool(result.exit_code) == fails, result.output
            return result.output

        return run

    return machine


def test_a_player_gets_back_in_by_code_and_a_link_brings_the_signing_secret(machine):
    desk, laptop, spare = map(machine, ("desk", "laptop", "spare"))
    desk("register", "Ada")
    link, code = desk("add-device", "Laptop").split()[-1], desk("recovery-code").split()[-1]

    assert "You are Ada" in laptop("sign-in", link)
    assert laptop("add-device", "Tablet").split("&")[-1].strip() == link.split("&")[-1]
    assert "You are Ada" in spare("sign-in", code)
    assert "has been used" in spare("sign-in", code, fails=True)

    [device] = [line.split()[0] for line in desk("show").splitlines() if "Laptop" in line]
    desk("revoke", device)
    assert "revoked" in laptop("show", fails=True)
    desk("replace-key")
    spare("show", fails=True)
    assert "(bot account)" in desk("change", "--name", "Ada's engine", "--bot")


def test_a_token_with_a_scope_is_made_listed_and_revoked(machine, server):
    desk = machine("desk")
    desk("register", "Ada")
    token = desk("add-token", "Bridge", "--scope", "read", "--days", "2").split()[-1]

    assert Client(server.url, token, keep=False).me["scope"] == "read"
    [line] = [line for line in desk("show").splitlines() if "Bridge" in line]
    assert "can read your games until" in line
    desk("revoke", line.split()[0])
    assert "Bridge" not in desk("show")


def test_a_player_finds_blocks_and_reports_another_by_name(machine, nobody, operator):
    desk, pest = machine("desk"), nobody.register(f"Pest {secrets.token_hex(4)}")
    desk("register", "Ada")

    assert desk("find", pest.name[5:]) == f"{pest.id}  {pest.name}\n"
    desk("block", pest.name)
    assert f"Blocked: {pest.name}" in desk("show")
    desk("block", pest.id, "--lift")
    assert "Blocked" not in desk("show")
    desk("report", pest.name, "--reason", "Stalls.")
    assert [each["reason"] for each in operator.get(f"/v1/moderation?player={pest.id}")["reports"]] == [
        "Stalls."
    ]


def test_replacing_the_key_again_makes_good_a_reply_that_was_lost(machine, monkeypatch):
    desk, call = machine("desk"), Client.call
    desk("register", "Ada")

    def lost(*request, **options):
        call(*request, **options)
        raise Unreachable("The line broke.")

    with monkeypatch.context() as patch:
        patch.setattr(Client, "call", lost)
        assert "Run this again" in desk("replace-key", fails=True)
    desk("show", fails=True)
    assert "You are Ada" in desk("replace-key")


def test_a_player_adds_changes_and_removes_a_channel(machine):
    desk = machine("desk")
    desk("register", "Ada")
    assert "sends no e-mail" in desk("channel", "add", "ada@post.test", fails=True)

    # With no game, nothing is ever sent to it.
    made = desk("channel", "add", "https://hooks.invalid/turns", "--digest")
    assert "a daily digest" in made and "whsec_" in made
    assert "digest at 18:00" in desk("channel", "change", made.split()[0], "--digest-hour", "18")
    assert "Only an e-mail" in desk("channel", "change", made.split()[0], "--replies", fails=True)
    assert "Europe/Rome" in desk("change", "--time-zone", "europe/rome") and "Europe/Rome" in desk("show")
    assert "single notices" in desk("channel", "change", made.split()[0], "--no-digest")
    desk("channel", "remove", made.split()[0])
    assert desk("channel", "list") == "You have none.\n"


def test_signing_in_over_another_player_keeps_them_and_signing_out_ends_the_token(machine):
    desk, laptop = machine("desk"), machine("laptop")
    desk("register", "Ada")
    laptop("register", "Bo")
    assert "only way in" in desk("sign-out", fails=True)
    assert "Nobody else" in desk("switch", fails=True)

    assert "account switch" in desk("sign-in", laptop("recovery-code").split()[-1])
    assert "You are Ada" in desk("switch")
    assert "You are Bo" in desk("switch", "Bo")
    desk("sign-out")
    assert "Terminal on" not in laptop("show")
    assert "You are Ada" in desk("switch")


def test_links_carry_every_secret_and_a_code_outlives_a_lost_reply(machine, monkeypatch):
    def secrets_on(machine):
        return re.findall(r"&\w+=(\w+)", machine("add-device", "Tablet"))

    def lost(client, method, path, body=None, **options):
        sent.append(body)
        call(client, method, path, body, **options)
        raise Unreachable("The line broke.")

    desk, laptop, call, sent = machine("desk"), machine("laptop"), Client.call, []
    desk("register", "Ada")
    [first], [link] = secrets_on(desk), re.findall(r"http\S+", desk("recovery-code"))
    with monkeypatch.context() as patch:
        patch.setattr(Client, "call", lost)
        assert "Run this again" in laptop("sign-in", link, fails=True)
    laptop("sign-in", link)
    second, older = secrets_on(laptop)
    assert older == first != second and first not in str(sent)

    desk("sign-in", laptop("add-device", "Desk").split()[-1])
    assert secrets_on(desk) == [second, first]
