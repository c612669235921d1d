"""A server lies to the Python client, which warns before it signs or reveals on the lie."""

from functools import partial

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from app.cli import main
from app.games.commands import moves, tables
from app.platform.idempotency import Attempt
from domain import registry
from domain.shuffle import digest
from domain.table import messages as m
from replays.log.chain import new_chain
from replays.log.signing import seat_signer, share_of
from replays.proof.evidence import parse_evidence
from replays.proof.league_archive import verify_league
from replays.proof.verify import judge, verify
from tests.helpers.by_post import PostOffice
from tests.helpers.cheating import RESIGN, THIEF, Player, begun, played, turn_back
from turnbook.client import Refused, Unproven

SEALED = m.Settings("public", sealed_deal=True)


@pytest.fixture(scope="module")
def office():
    with PostOffice() as service:
        yield service


class Victim(Player):
    """`request` and `reply` may change what passes. `sent` has the bodies that this client posted."""

    def __init__(self, office, name):
        super().__init__(office, name)
        self.sent, self.paths, call = [], [], self._connection.call
        self.request, self.reply = lambda path, body: body, lambda path, reply: reply

        def through(method, path, body, *rest):
            self.paths.append(path)
            self.sent += [body] * bool(body)
            return self.reply(path, call(method, path, body and self.request(path, body), *rest))

        self._connection.call = through

    def lie(self, change):
        """Changes every reply that shows a game."""
        self.reply = lambda path, reply: change(reply) or reply if "seats" in reply else reply

    @property
    def commands(self):
        return [body["command"]["type"] for body in self.sent if "command" in body]


@pytest.fixture
def ada(office):
    return Victim(office, "Ada")


@pytest.fixture
def bo(office):
    return Victim(office, "Bo")


def hosted(office, player, command):
    host = office.inside.store.players.find(player.me["id"])
    return tables.create(office.inside, host, registry.find("shamazantha"), command, Attempt()).game.id


def act(office, game, actor, command):
    moves.apply(office.inside, office.inside.games.load_cold(game), actor, [command])


def verdict(player, game, log=None):
    player.evidence(game)
    run = ["verify", "--strict", "-", "--receipt", str(player.folder / "evidence.json")]
    return CliRunner().invoke(main, run, log or player.export(game))


def test_a_game_named_after_an_old_entropy_gets_no_old_share(office, ada, bo, monkeypatch):
    old = bo.game(played(ada, bo, sealed_deal=True))["seats"][1]
    monkeypatch.setattr(tables, "id_for", lambda *_: old["key_entropy"])
    game = hosted(office, ada, m.CreateGame(("open", "open"), SEALED, m.Setup()))
    assert game == old["key_entropy"]
    assert bo.join(game)["seats"][0]["commitment"] not in (None, old["commitment"])


@pytest.mark.parametrize("by_release_1_1", [False, True])
def test_a_second_device_reveals_no_share_that_was_copied_from_an_old_game(office, ada, bo, by_release_1_1):
    old = bo.game(played(ada, bo, sealed_deal=True))["seats"][1]
    seat = {"entropy": old["key_entropy"], "key": old["key"], "commitment": old["commitment"]}
    if by_release_1_1:
        key, share = seat_signer(bo.secret, "old").public_key, share_of(bo.secret, "old")
        seat = {"entropy": "old", "key": key, "commitment": digest("share", share)}
    game = ada.create("shamazantha")
    bo._connection.call(
        "POST", f"/v1/games/{game['id']}/join", seat | {"invite": game["invite"]}, {}, bo.token
    )
    bo.sent.clear()
    if by_release_1_1:
        bo.game(game["id"])
    else:
        with pytest.raises(Unproven, match="did not sign for it"):
            bo.game(game["id"])
    assert bo.warnings and not bo.commands


def test_an_open_table_that_is_shown_as_full_gets_no_share(ada):
    game = ada.create("shamazantha")

    def fill(reply):
        reply["seats"][1] |= {"kind": "player", "commitment": "0" * 64}
        reply["awaiting_shares"] = [0, 1]

    ada.lie(fill)
    with pytest.raises(Unproven):
        ada.game(game["id"])
    with pytest.raises(Unproven):
        ada.reveal(game | {"seats": [game["seats"][0], game["seats"][0]]})
    assert ada.warnings and not ada.commands


def test_a_resignation_among_the_moves_and_a_reply_about_another_game_are_refused(ada, bo):
    game, other = begun(ada, bo), ada.game(begun(ada, bo))
    ada.sent.clear()
    ada.lie(lambda reply: reply | {"legal": [RESIGN]})
    with pytest.raises(Unproven, match="table command among your moves"):
        ada.play(game, lambda shown: shown["legal"][0])
    ada.lie(lambda reply: other)
    with pytest.raises(Unproven, match="another game"):
        ada.play(game, lambda shown: shown["legal"][0])
    assert len(ada.warnings) == 2 and not ada.sent


@pytest.mark.parametrize("options", [{"sealed_deal": False}, {"signed_moves": False}, {"hints": True}])
@pytest.mark.parametrize("stripped", [False, True])
def test_a_creator_gets_the_terms_that_they_asked_for(ada, options, stripped):
    ada.request = lambda path, body: {
        name: value | options if name == "options" else value
        for name, value in body.items()
        if not (stripped and name == "signature")
    }
    with pytest.raises(Unproven if stripped else Refused):
        ada.create("shamazantha", ["me", "bot:random"], signed_moves=True)
    assert not ada.commands


@pytest.mark.parametrize("lie", [{"fixed": ["components"]}, {"settings": {}}, {"components_hash": "0" * 64}])
def test_a_joiner_signs_only_the_terms_that_the_chain_holds(ada, bo, lie):
    game = ada.create("shamazantha")
    bo.lie(lambda reply: reply | lie)
    with pytest.raises(Unproven):
        bo.join(game["id"], game["invite"])
    assert not bo.sent


def test_a_game_is_never_of_an_older_format_than_it_was(ada, bo):
    game = begun(ada, bo)
    ada.lie(lambda reply: reply | {"table_version": 2, "links": []})
    with pytest.raises(Unproven):
        ada.game(game)


def test_a_player_whom_the_operator_unseated_and_replaced_is_told(office, ada, bo):
    game = ada.create("shamazantha")["id"]
    invite = ada.game(game)["invite"]
    bo.request = lambda path, body: body | {"expected_version": 0} if "command" in body else body
    bo.join(game, invite)
    act(office, game, m.HOST, m.Unseat(1))
    thief = Player(office, "Bo")
    thief.join(game, ada.game(game)["invite"])
    bo.get(f"/v1/games/{game}")
    assert bo.warnings[0].endswith("You were unseated at version 3.")
    ada.game(game)
    thief.send(thief.game(game), RESIGN)
    run = verdict(bo, game, ada.export(game))
    assert run.exit_code == 1 and "Your key was unseated at version 3" in run.output


def test_a_finished_game_that_the_operator_turned_round_is_not_strict(office, ada, bo):
    game = played(ada, bo, sealed_deal=True)
    end = ada.game(game)["version"]
    assert 'result     "Ada" won' in verdict(ada, game).output and verdict(ada, game).exit_code == 0
    act(office, game, m.REFEREE, m.Rewind(end - 1, "Once more"))
    act(office, game, m.SERVER, m.RemovePlayer(0))
    ada.game(game)
    assert ada.server_acts(game)[0] == f"At version {end + 1} the server rewound the game."
    run = verdict(ada, game)
    assert run.exit_code == 1 and 'result     "Bo" won' in run.output
    assert f"rewind at version {end + 1} and removal of a player at version {end + 2}" in run.output


def test_an_unsigned_command_in_your_seat_is_a_warning_until_you_confirm_it(office, ada, bo):
    game = begun(ada, bo)
    act(office, game, m.Actor("player", 0), m.Pause())
    version = ada.game(game)["version"]
    assert f"signed the pause at version {version}" in ada.warnings[0]
    ada.post(f"/v1/games/{game}/resign")
    assert ada.unconfirmed(game) == {version: "pause"}
    assert [f"the pause at version {version} in your seat" in each for each in ada.check(game).warnings] == [
        True
    ]
    ada.confirm(game, version)
    assert not ada.check(game).warnings + bo.check(game).warnings


def test_a_share_that_was_sent_and_is_called_withheld_is_named(ada, bo):
    game = ada.create("shamazantha")
    bo.join(game["id"], game["invite"])
    ada.request = lambda path, body: body | {"expected_version": 0}
    with pytest.raises(Refused):
        ada.reveal(ada.get(f"/v1/games/{game['id']}"))
    ada.request = lambda path, body: body
    ada.post(f"/v1/games/{game['id']}/cancel")
    assert 'shows that "Ada" sent one at version 3' in ada.check(game["id"]).trust.deal
    assert "sent one" not in bo.check(game["id"]).trust.deal


def test_a_receipt_for_the_end_closes_a_game_that_a_restore_reopened(office, ada, bo):
    game = played(ada, bo, sealed_deal=True)
    turn_back(office, game, ada.game(game)["version"] - 1)
    assert ada.game(game)["ending"] == "voided" and "lost this game's end" in " ".join(ada.warnings)


def test_an_honest_history_warns_nobody_and_a_move_is_one_request(ada, bo):
    game = ada.create("shamazantha", ["me", "open", "open"], sealed_deal=True)
    bo.send(bo.join(game["id"], game["invite"]), {"type": "leave"})
    bo.join(game["id"], game["invite"])
    ada.post(f"/v1/games/{game['id']}/cancel")
    assert not bo.check(game["id"]).warnings
    game = ada.game(begun(ada, bo))
    ada.paths.clear()
    ada.send(game, game["legal"][0])
    assert len(ada.paths) == 1
    bo.send(bo.game(game["id"]), {"type": "replace_key", "key": THIEF.public_key})
    ada.resign(game["id"])
    assert bo.game(game["id"])["result"] and not ada.warnings + bo.warnings


def older_game(office, ada, bo, monkeypatch):
    """Ada has her seat as release 1.1.0 took it, and Bo joins now."""
    monkeypatch.setattr(tables, "new_chain", partial(new_chain, log_format=2))
    key, commitment = seat_signer(ada.secret, "tea").public_key, digest("share", share_of(ada.secret, "tea"))
    game = hosted(office, ada, m.CreateGame(("me", "open"), SEALED, m.Setup(), "tea", key, commitment))
    bo.join(game)
    return ada.game(game)


def test_an_older_game_keeps_its_keys_and_a_move_outlasts_a_request(office, ada, bo, monkeypatch):
    game = older_game(office, ada, bo, monkeypatch)
    bo.send(bo.game(game["id"]), {"type": "pause"})
    assert ada.send(game, game["legal"][0])["version"] == game["version"] + 2
    with pytest.raises(Refused, match="Look at it again"):
        ada.send(game, game["legal"][0])
    bo.resign(game["id"])
    assert ada.check(game["id"]).strict and not ada.warnings
    assert ["cannot be checked" in each for each in bo.warnings] == [True]


def test_a_leagues_archive_answers_to_its_players_evidence(ada, bo):
    people = [ada.me["id"], bo.me["id"]]
    wish = {
        "title": "Cup",
        "ruleset": "shamazantha",
        "players": people,
        "rounds": 1,
        "table_size": 2,
    }
    league = ada.post("/v1/leagues", wish)
    game = league["rounds"][0]["tables"][0]["game"]
    ada.join(game)
    with pytest.raises(Refused, match="league"):
        bo.send(bo.join(game), {"type": "call_off"})
    ada.send(ada.game(game), {"type": "pause"})
    bo.resign(game)
    assert ada.check(game).trust.signed and not ada.warnings + bo.warnings
    archive, [evidence] = ada.get(f"/v1/leagues/{league['id']}/archive"), parse_evidence(bo.evidence(game))

    def faults(kept):
        return " ".join(verify_league(archive, lambda reading, _: judge(reading), None, [kept]).faults)

    [seen] = evidence.pairings
    assert not faults(evidence)
    assert "leaves it out" in faults(replace(evidence, game="another"))
    assert "other players" in faults(replace(evidence, pairings=[replace(seen, players=seen.players[::-1])]))


def test_a_log_answers_to_the_terms_and_commitments_in_the_evidence(ada, bo):
    game = played(ada, bo, sealed_deal=True)
    log, [evidence] = ada.export(game), parse_evidence(ada.evidence(game))
    [terms], [reveal] = evidence.terms, evidence.reveals
    other_terms = replace(evidence, terms=[replace(terms, signed_moves=True)])
    assert "`signed_moves` differs" in verify(log, evidence=[other_terms]).sentence
    other_seats = replace(evidence, reveals=[replace(reveal, commitments=[reveal.commitments[0], "0" * 64])])
    assert "other commitments" in verify(log, evidence=[other_seats]).sentence
