"""Which Ed25519 keys and signatures count, as docs/log-format.md lists them."""

from hashlib import sha512

import pytest
from nacl import bindings as sodium

from domain.messages import RuleBroken
from replays.log.record import canonical
from replays.log.signing import Receipt, check_new_key, receipt_is_genuine
from tests.helpers.client import together
from tests.helpers.replays.javascript import in_javascript
from tests.helpers.replays.logs import SERVER

P, L = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493
E = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826


def written(number):
    return number.to_bytes(32, "little")


def times_base(number):
    return sodium.crypto_scalarmult_ed25519_base_noclamp(written(number))


NEUTRAL, OFF_THE_CURVE = written(1), written(2)
SMALL = [written(y + sign) for y in (0, 1, P - 1, E, P - E, P, P + 1) for sign in (0, 2**255)]
MIXED = sodium.crypto_core_ed25519_add(times_base(5), written(E))


def receipt(key, private, r, nonce, more=0, fits=True):
    """One that meets the equation: k is a multiple of 8, which hides any part of small order in the key."""
    for version in range(1, 200):
        facts = {"game": "g", "version": version, "hash": "0" * 64}
        k = int.from_bytes(sha512(r + key + canonical(facts)).digest(), "little") % L
        if (k % 8 == 0) == fits:
            signature = r + written((nonce + k * private) % L + more)
            return Receipt(**facts, public_key=key.hex(), signature=signature.hex())
    raise AssertionError("No version gives such a k.")


CASES = {
    "usual": (receipt(times_base(5), 5, times_base(7), 7), True),
    "key of mixed order": (receipt(MIXED, 5, times_base(7), 7), True),
    "true only with the cofactor": (receipt(MIXED, 5, times_base(7), 7, fits=False), False),
    "R of small order": (receipt(times_base(5), 5, NEUTRAL, 0), False),
    "S past the order": (receipt(times_base(5), 5, times_base(7), 7, more=L), False),
    "one for every message": (receipt(NEUTRAL, 0, NEUTRAL, 0), False),
    "key off the curve": (receipt(OFF_THE_CURVE, 0, times_base(7), 7), False),
    **{f"key {key.hex()}": (receipt(key, 0, times_base(7), 7), False) for key in SMALL},
}


@pytest.mark.parametrize(("signed", "counts"), CASES.values(), ids=CASES)
def test_both_verifiers_count_the_same_signatures(signed, counts):
    assert receipt_is_genuine(signed) == counts
    assert in_javascript(canonical(signed))["status"] == ("passed" if counts else "failed")


def test_only_a_key_of_prime_order_is_taken():
    assert check_new_key(SERVER.public_key) == SERVER.public_key
    mixed = [sodium.crypto_core_ed25519_add(times_base(5), written(y)) for y in (0, P - 1, E, P - E)]
    for key in (*SMALL, *mixed, OFF_THE_CURVE):
        with pytest.raises(RuleBroken, match="not the public key"):
            check_new_key(key.hex())


def test_every_route_that_takes_a_key_refuses_one_of_small_order(ada, bo, cy):
    weak = {"key": NEUTRAL.hex()}

    def refused(player, path, body):
        assert player.post(f"/v1/games{path}", body | weak, expect=422)["code"] == "bad_key"

    refused(ada, "", {"ruleset": "shamazantha", "seats": ["me", "open"]})
    table = ada.create(seats=["me", "open"])
    refused(bo, f"/{table['id']}/join", {"invite": table["invite"]})
    game = together([ada, bo])
    assert ada.send(game, {"type": "replace_key", **weak}, expect=422)["code"] == "bad_key"
    for player in (bo, ada):
        player.send(game, {"type": "offer_seat", "seat": 1})
    invite = {"invite": ada.game(game)["invite"]}
    refused(cy, f"/{game['id']}/join", invite)
    assert cy.post(f"/v1/games/{game['id']}/join", invite | {"key": SERVER.public_key})["seat"] == 1
    ada.post(f"/v1/games/{game['id']}/resign")
    refused(ada, f"/{game['id']}/rematch", {})
    refused(ada, f"/{game['id']}/fork", {"at": 2, "seats": ["me", "open"]})
