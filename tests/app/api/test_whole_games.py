import pytest

from replays.log.signing import Receipt
from replays.proof.evidence import from_receipts
from replays.proof.verify import verify
from rig.servers import wait_until
from tests.helpers.client import play_out


@pytest.mark.parametrize("ruleset", ["dartmoor", "renature", "shamazantha"])
def test_a_whole_game_against_bots_verifies_with_its_receipt(ada, nobody, ruleset):
    game = ada.create(ruleset, ["me", "bot:random", "bot:random"])
    receipt = ada.move(game)["receipt"]
    end = play_out(game, [ada])

    key = nobody.get("/v1/key")["public_key"]
    verification = verify(
        nobody.game(game, "/export"), public_key=key, evidence=from_receipts([Receipt(**receipt)])
    )
    assert [verdict.status for verdict in verification.verdicts.values()] == ["passed"] * 4
    assert nobody.game(game, "/score")["totals"] == end["result"]["scores"]
    wait_until(lambda: nobody.request("GET", f"/v1/games/{game['id']}/analysis").status != 202)
    assert nobody.game(game, "/analysis")["winners"] == end["result"]["winners"]
