"""Signed moves and sealed deals on the wire."""

import json

import pytest
import rfc8785
from nacl.signing import SigningKey

from replays.log.signing import Receipt, SignedRefusal, refusal_is_genuine, seat_signer
from replays.proof.evidence import from_receipts
from replays.proof.verify import verify
from tests.helpers.client import Keyed, play_out, together

RESIGN = {"type": "resign"}


@pytest.fixture
def ada(ada):
    return Keyed(ada)


@pytest.fixture
def bo(bo):
    return Keyed(bo)


def test_a_signature_made_from_the_manual_alone_is_taken_and_kept_with_the_bytes_as_sent(cy):
    key = SigningKey.generate()
    wish = {"ruleset": "shamazantha", "seats": ["me", "open"], "key": key.verify_key.encode().hex()}
    game = cy.post("/v1/games", wish, expect=201)
    cy.register("Bo").join(game)
    cy.move(game)
    game, command = cy.game(game), {"type": "take_back", "to": None}
    facts = {"game": game["id"], "seat": 0, "version": 3, "hash": game["hash"], "commands": [command]}
    signature = key.sign(rfc8785.dumps(facts | {"purpose": "turnbook move"})).signature.hex()
    cy.post(
        f"/v1/games/{game['id']}/commands",
        {"expected_version": 3, "command": command, "signature": signature},
    )
    cy.send(game, RESIGN)

    log = cy.game(game, "/export")
    record = json.loads(log.splitlines()[3])
    assert (record["command"], record["signature"]) == (command, {"value": signature, "version": 3})
    assert verify(log).sound


def test_a_wrong_signature_is_refused_and_the_refusal_is_signed(ada, bo, cy):
    game = together([ada, bo])
    path, body = f"/v1/games/{game['id']}/commands", ada.signed(game, RESIGN)
    for sender, wrong in (
        (bo, body),
        (ada, body | {"commands": [{"type": "pause"}]}),
        (ada, body | {"signature": "x"}),
    ):
        problem = sender.post(path, wrong, expect=403)
        refusal = SignedRefusal(**problem["refusal"])
        assert (problem["code"], refusal.hash) == ("bad_signature", game["hash"])
        assert refusal_is_genuine(refusal) and json.loads(refusal.commands) == wrong["commands"]
        assert sender.game(game, "/refusals")["refusals"][-1]["refusal"] == problem["refusal"]
    keyless = together([cy, bo])
    assert Keyed(cy).send(keyless, RESIGN, expect=403)["code"] == "bad_signature"


def test_an_unsigned_command_is_shown_to_all_and_a_signature_to_nobody(ada, bo, nobody):
    game = together([ada, bo])
    body = ada.signed(game, ada.legal(game)["commands"][0])
    ada.post(f"/v1/games/{game['id']}/commands", body)
    bo.send_unsigned(game, {"type": "pause"})
    events = nobody.game(game, "/events?after=2")
    assert [record["actor"].get("signed") for record in events["records"]] == [True, None]
    assert [seat["unsigned"] for seat in nobody.game(game)["seats"]] == [0, 1]
    for part in ("", "/events", "/story"):
        assert body["signature"] not in json.dumps(bo.game(game, part))


def test_with_signed_moves_no_route_takes_an_unsigned_command(ada, bo, cy):
    game = ada.create(
        seats=["me", "open", "open"], signed_moves=True, clock={"turn_seconds": 999, "vacation_days": 3}
    )
    path = f"/v1/games/{game['id']}"
    assert cy.join(game, expect=422)["code"] == "key_needed"
    bo.join(game)
    assert bo.post(f"{path}/leave", expect=403)["code"] == "signature_needed"
    bo.send(game, {"type": "leave"})
    bo.join(game)
    Keyed(cy).join(game)
    assert ada.post(f"{path}/resign", expect=403)["code"] == "signature_needed"
    assert ada.send_unsigned(game, ada.legal(game)["commands"][0], expect=403)["code"] == "signature_needed"
    assert ada.post("/v1/me/vacation", {"days": 2})["games"][0]["code"] == "signature_needed"
    signed = ada.signed(game, {"type": "take_vacation", "days": 2})
    del signed["commands"]
    assert (
        ada.post("/v1/me/vacation", {"days": 2, "signatures": {game["id"]: signed}})["games"][0]["days"] == 2
    )


def test_a_lost_key_is_replaced_in_sight_of_all_and_the_game_goes_on(ada, bo):
    game = together([ada, bo], signed_moves=True)
    old, ada.signer = ada.signer, seat_signer("another", "key")
    ada.send_unsigned(game, {"type": "replace_key", "key": ada.signer.public_key})
    bo.send(game, {"type": "replace_key", "key": old.public_key})
    assert [seat["key_replaced"] for seat in bo.game(game)["seats"]] == [True, False]
    ada.send(game, RESIGN)
    assert verify(ada.game(game, "/export")).sound


def test_a_sealed_deal_waits_for_shares_that_may_cross_and_then_verifies(ada, bo):
    game = ada.create(seats=["me", "open"], sealed_deal=True, signed_moves=True, random_seating=True)
    full = bo.join(game)
    assert (full["status"], full["awaiting_shares"]) == ("waiting", [0, 1])
    assert [each["waiting_for"] for each in ada.get("/v1/me/inbox")["games"]] == ["share"]
    assert ada.reveal(game, full["version"])["status"] == "waiting"
    assert not ada.get("/v1/me/inbox")["games"]
    assert bo.reveal(game, full["version"])["status"] == "playing"
    play_out(game, [ada, bo], until=lambda game: game["version"] > 8)
    receipt = Receipt(**ada.game(game, "/events")["receipt"])
    ada.send(game, RESIGN)
    assert verify(ada.game(game, "/export"), evidence=from_receipts([receipt])).sound


def test_legal_moves_come_with_a_game_and_with_a_move(ada, bo):
    game = together([ada, bo], "renature")
    moves = ada.game(game, "?legal=true")["legal"]
    assert moves == ada.legal(game)["commands"] and bo.game(game, "?legal=true")["legal"] == []
    reply = ada.post(f"/v1/games/{game['id']}/commands?legal=true", ada.signed(game, moves[0]))
    assert reply["legal"] == ada.legal(game)["commands"] != []
