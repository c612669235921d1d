import json
import time
from base64 import urlsafe_b64decode

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256

from app.club.notices import guard, push
from app.club.notices.notice import Notice
from tests.helpers.by_post import Hook, finish_turn
from tests.helpers.client import Client, together

# The example of RFC 8291, section 5.
KEYS = {
    "p256dh": "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
    "auth": "BTBZMqHH6r4Tts7J_aSIgg",
}
BROWSER, SENDER = "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94", "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"
SALT = "DGv6ra1nlYgDCS1FRnbzlw"
BODY = (
    "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6Tlz"
    "AC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
)


def raw(text):
    return urlsafe_b64decode(text + "==")


def private(text):
    return ec.derive_private_key(int.from_bytes(raw(text)), ec.SECP256R1())


def opened(body):
    return json.loads(http_ece.decrypt(body, private_key=private(BROWSER), auth_secret=raw(KEYS["auth"])))


def test_the_encryption_gives_the_rfcs_example_and_is_new_each_time():
    words, secret = b"When I grow up, I want to be a watermelon", push.as_secret(KEYS)
    assert push.encrypted(words, secret, private(SENDER), raw(SALT)) == raw(BODY)
    one, other = (push.encrypted(words, secret) for _ in range(2))
    assert one[:16] != other[:16] and one[21:86] != other[21:86]


def test_the_longest_notice_fits_a_push_service_and_tells_no_move():
    long = "\x01" * 3000
    notice = Notice(
        "p", long, "https://a.test/#/games/1", ("Ada draws the adder.",), names=(long,), title=long
    )
    body = push.encrypted(push.message(notice), push.as_secret(KEYS))
    assert len(body) <= 4096 and "adder" not in str(opened(body))


def test_a_turn_reaches_a_push_service_signed_and_for_that_browser_alone(office):
    ada, bo = office.players("Ada", "Bo")
    game = together([ada, bo])
    mover, waiter = (ada, bo) if ada.legal(game)["commands"] else (bo, ada)
    with Hook(waiter, "push", keys=KEYS, notices=["your_turn"]) as service:
        finish_turn(mover, game)
        (post, *_), listed = office.until(lambda: service.taken, "a push"), waiter.get("/v1/me/channels")
    assert KEYS["auth"] not in json.dumps([service.channel, listed])
    assert opened(post.body) == {
        "title": "Your turn in Shamazantha",
        "body": f"For {waiter.name}, playing with {mover.name}.",
        "path": f"/games/{game['id']}",
        "tag": game["id"],
    }
    assert post.headers["Content-Encoding"] == "aes128gcm" and int(post.headers["TTL"]) > 0
    scheme, _, given = post.headers["Authorization"].partition(" ")
    fields = dict(each.strip().split("=", 1) for each in given.split(","))
    assert (scheme, fields["k"]) == ("vapid", listed["push_key"])
    signed, _, signature = fields["t"].rpartition(".")
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw(fields["k"]))
    halves = int.from_bytes(raw(signature)[:32]), int.from_bytes(raw(signature)[32:])
    key.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
    claims = json.loads(raw(signed.split(".")[1]))
    assert claims["aud"] == service.url and time.time() < claims["exp"] <= time.time() + 86_400


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_frees_its_place(office, status):
    (ada,) = office.players("Ada")
    with Hook(ada, "push", keys=KEYS) as service:
        service.answer = status
        ada.request("POST", f"{service.path}/test")
        office.until(lambda: not ada.get("/v1/me/channels")["channels"], "the channel to go")
    assert len(service.tried) == 1


@pytest.mark.parametrize("way", ["revoked", "key replaced"])
def test_a_device_that_is_signed_out_loses_its_pushes_and_no_other_does(office, way):
    ada, bo = office.players("Ada", "Bo")
    game = together([ada, bo])
    mover, waiter = (ada, bo) if ada.legal(game)["commands"] else (bo, ada)
    phone = Client(waiter.url, waiter.post("/v1/me/devices", {"name": "Phone"}, expect=201)["token"])
    with (
        Hook(phone, "push", keys=KEYS, notices=["your_turn"]) as lost,
        Hook(waiter, "push", keys=KEYS, notices=["your_turn"]) as own,
    ):
        if way == "revoked":
            device = next(each for each in phone.get("/v1/me/devices")["devices"] if each["current"])
            waiter.request("DELETE", f"/v1/me/devices/{device['id']}")
        else:
            waiter.token = waiter.request("POST", "/v1/me/token").json()["token"]
        finish_turn(mover, game)
        office.until(lambda: own.taken, "a push")
        assert [each["id"] for each in waiter.get("/v1/me/channels")["channels"]] == [own.channel["id"]]
    assert not lost.tried


def test_a_push_is_guarded_as_a_webhook_is(ada):
    wish = {"kind": "push", "address": "http://127.0.0.1:1/push", "keys": KEYS}
    assert ada.post("/v1/me/channels", wish, expect=422)["detail"] == guard.NOT_PUBLIC


@pytest.mark.parametrize(
    "wrong",
    [
        {},
        {"keys": KEYS, "kind": "webhook"},
        {"keys": KEYS | {"auth": "AAAA"}},
        {"keys": KEYS | {"auth": "é"}},
        {"keys": KEYS | {"p256dh": "BA" + "A" * 85}},
        {"keys": KEYS | {"p256dh": ""}},
    ],
)
def test_bad_keys_are_refused_by_name(office, wrong):
    (ada,) = office.players("Ada")
    wish = {"kind": "push", "address": "http://127.0.0.1:1/push", **wrong}
    assert "keys" in ada.post("/v1/me/channels", wish, expect=422)["detail"]
