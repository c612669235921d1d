"""Devices, recovery codes, mailed links and the operator's reset: nobody is locked out."""

import re
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.club.accounts.store.players import MOST_DEVICES
from tests.helpers.client import Client, together


def key():
    return {"Idempotency-Key": secrets.token_hex(16)}


def another_device(player, name="Phone"):
    return Client(player.url, **player.post("/v1/me/devices", {"name": name}, expect=201))


def devices(player):
    return {each["name"]: each for each in player.get("/v1/me/devices")["devices"]}


def recovery_code(player):
    return player.post("/v1/me/recovery-code", expect=201)["code"]


def sign_in(url, code, **options):
    return Client(url).post("/v1/sign-in", {"code": code}, **{"expect": 201} | options)


def test_each_device_has_its_own_token_and_is_revoked_alone(ada, bo):
    phone, game = another_device(ada), together([ada, bo])
    phone.move(game)
    listed = devices(phone)
    assert [(name, each["current"]) for name, each in listed.items()] == [
        ("First device", False),
        ("Phone", True),
    ]

    first = f"/v1/me/devices/{listed['First device']['id']}"
    assert bo.call("DELETE", first, expect=404)["code"] == "no_such_device"
    phone.call("DELETE", first, expect=204)
    ada.get("/v1/me", expect=401)
    assert list(devices(phone)) == ["Phone"]


def test_the_last_way_in_cannot_be_revoked(ada):
    only = f"/v1/me/devices/{devices(ada)['First device']['id']}"
    assert ada.call("DELETE", only, expect=409)["code"] == "last_way_in"

    code = recovery_code(ada)
    ada.call("DELETE", only, expect=204)
    assert sign_in(ada.url, code)["id"] == ada.id


def test_with_too_many_devices_signing_in_still_works_and_displaces_the_oldest(ada):
    code, others = recovery_code(ada), [another_device(ada, f"No. {n}") for n in range(MOST_DEVICES - 1)]
    assert ada.post("/v1/me/devices", expect=409)["code"] == "too_many_devices"

    sign_in(ada.url, code)
    ada.get("/v1/me", expect=401)
    assert len(devices(others[0])) == MOST_DEVICES


def test_a_lost_reply_to_replacing_the_key_is_made_good_by_a_retry(ada):
    phone, once = another_device(ada), key()
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: ada.post("/v1/me/token", headers=once), range(4)))
    assert all(reply == replies[0] for reply in replies)
    renewed = Client(ada.url, **replies[0])

    assert list(devices(renewed)) == ["First device"]
    for stale in (ada, phone):
        stale.get("/v1/me", expect=401)
        stale.post("/v1/me/token", expect=401)
        stale.post("/v1/me/token", headers=key(), expect=401)
    renewed.post("/v1/me/token")
    ada.post("/v1/me/token", headers=once, expect=401)


def test_a_retry_is_told_the_new_key_for_a_day_only(club):
    ada, once = club.member(), key()
    renewed = Client(club.url, **ada.post("/v1/me/token", headers=once))
    club.skip(86_401)

    ada.post("/v1/me/token", headers=once, expect=401)
    renewed.get("/v1/me")


@pytest.mark.parametrize("once", [key(), {"Idempotency-Key": secrets.token_hex(3)}], ids=["long", "short"])
def test_a_retried_registration_makes_one_player_and_never_brings_one_back(nobody, once):
    first, again = (nobody.post("/v1/players", {"name": "Ada"}, headers=once, expect=201) for _ in range(2))
    assert first == again
    other = nobody.post("/v1/players", {"name": "Bo"}, headers=once, expect=422)
    assert other["code"] == "idempotency_key_reused"

    Client(nobody.url, **first).call("DELETE", "/v1/me", expect=204)
    nobody.post("/v1/players", {"name": "Ada"}, headers=once, expect=422)
    nobody.get(f"/v1/players/{first['id']}", expect=404)


def test_strangers_who_hit_on_one_short_key_are_different_players(club, command_line):
    wish = {"name": "Ada", "invite": command_line(club, "invite", "create", "--uses", 2).split()[-1]}
    one, other = (
        Client(club.url).post(
            "/v1/players", wish, headers={"Idempotency-Key": "1", "X-Forwarded-For": ip}, expect=201
        )
        for ip in ("192.0.2.1", "192.0.2.2")
    )
    assert one["id"] != other["id"]


def test_other_secrets_are_told_again_to_a_retry(ada):
    for path in ("/v1/me/devices", "/v1/me/recovery-code"):
        once = key()
        assert ada.post(path, headers=once, expect=201) == ada.post(path, headers=once, expect=201)
    assert len(ada.get("/v1/me/devices")["devices"]) == 2


def test_a_recovery_code_works_once_however_it_is_typed(ada):
    replaced, code, once = recovery_code(ada), recovery_code(ada), key()
    for wrong in (replaced, code[:-1], "nonsense", "z" * 40):
        assert sign_in(ada.url, wrong, expect=403)["code"] == "bad_code"

    typed = f" {code.upper().replace('-', ' ').replace('0', 'O')}\n"
    back = sign_in(ada.url, typed, headers=once)
    assert back == sign_in(ada.url, typed, headers=once)
    assert Client(ada.url, **back).get("/v1/me")["id"] == ada.id
    sign_in(ada.url, code, headers=key(), expect=403)
    assert ada.get("/v1/me/devices")["recovery_code_made_at"] is None


def test_of_many_who_race_with_one_code_one_gets_in(nobody, ada):
    wish = {"code": recovery_code(ada)}
    with ThreadPoolExecutor() as pool:
        statuses = pool.map(lambda _: nobody.request("POST", "/v1/sign-in", wish).status, range(6))
    assert sorted(statuses) == [201, 403, 403, 403, 403, 403]


def test_the_operator_resets_a_player_and_every_old_way_in_stops(server, ada, command_line):
    phone, code = another_device(ada), recovery_code(ada)
    token = command_line(server, "player", "reset", ada.id).split()[-1]

    assert Client(ada.url, token).get("/v1/me")["id"] == ada.id
    for stale in (ada, phone):
        stale.get("/v1/me", expect=401)
    sign_in(ada.url, code, expect=403)
    assert "reset: Ada" in command_line(server, "moderation", "record", ada.id)
    assert "no player" in command_line(server, "player", "reset", "nobody", fails=True)


class Mailbox:
    def __init__(self, club, player, confirmed=True):
        self.club, self.address = club, f"{secrets.token_hex(6)}@post.test"
        player.post("/v1/me/channels", {"kind": "email", "address": self.address, "notices": []}, expect=201)
        [asked] = club.until(lambda: club.mail.to(self.address), "a confirmation")
        if confirmed:
            Client(club.url).post(re.search(r"/v1/mail/confirm/\S+", asked.get_content())[0])

    def ask(self, address=None, expect=202):
        return Client(self.club.url).post(
            "/v1/sign-in/mail", {"email": address or self.address}, expect=expect
        )

    def link(self):
        before = len(self.club.mail.to(self.address))
        self.ask(self.address.upper())
        [letter] = self.club.until(lambda: self.club.mail.to(self.address)[before:], "a sign-in link")
        return re.search(r"\S+#/me/arrive\?code=\S+", letter.get_content())[0]


def test_a_mailed_link_signs_in_once_and_opening_it_changes_nothing(club):
    ada = club.member()
    link = Mailbox(club, ada).link()
    assert link.partition("#")[0] == f"{club.url}/"
    assert Client(club.url).request("GET", "/").status == 200
    assert len(devices(ada)) == 1

    assert sign_in(club.url, link)["id"] == ada.id
    assert sign_in(club.url, link, expect=403)["code"] == "bad_code"
    assert link[-24:] not in club.output()


def test_a_link_dies_after_a_quarter_of_an_hour_or_with_the_key(club):
    ada = club.member()
    mailbox = Mailbox(club, ada)
    late = mailbox.link()
    club.skip(15 * 60)
    assert sign_in(club.url, late, expect=403)["code"] == "link_expired"

    leaked = mailbox.link()
    ada.post("/v1/me/token")
    sign_in(club.url, leaked, expect=403)


def test_known_unknown_and_unconfirmed_addresses_get_the_same_answers_and_the_same_limit(club):
    known, unconfirmed = Mailbox(club, club.member()), Mailbox(club, club.member(), confirmed=False)
    addresses = [known.address, unconfirmed.address, f"{secrets.token_hex(6)}@post.test"]

    def answers(address):
        return [*(known.ask(address) for _ in range(5)), known.ask(address, expect=429)["detail"]]

    with ThreadPoolExecutor() as pool:
        first, *others = pool.map(answers, addresses)
    assert others == [first, first]
    club.settle()
    assert [len(club.mail.to(address)) for address in addresses[1:]] == [1, 0]


def test_without_a_mail_server_asking_for_a_link_says_so(nobody):
    assert nobody.get("/v1/sign-in") == {"registration": "open", "mail": False}
    assert nobody.post("/v1/sign-in/mail", {"email": "a@post.test"}, expect=422)["code"] == "no_mail_server"


def test_a_late_retry_brings_back_no_revoked_device_and_no_replaced_code(ada):
    for_device, for_code = key(), key()
    phone = Client(ada.url, **ada.post("/v1/me/devices", {"name": "Phone"}, headers=for_device, expect=201))
    ada.call("DELETE", f"/v1/me/devices/{devices(ada)['Phone']['id']}", expect=204)
    ada.post("/v1/me/recovery-code", headers=for_code, expect=201)
    latest = recovery_code(ada)

    ada.post("/v1/me/devices", {"name": "Phone"}, headers=for_device, expect=422)
    ada.post("/v1/me/recovery-code", headers=for_code, expect=422)
    phone.get("/v1/me", expect=401)
    sign_in(ada.url, latest)


def test_asking_for_another_spelling_of_an_address_does_not_use_up_its_links(club):
    mailbox = Mailbox(club, club.member())
    with ThreadPoolExecutor() as pool:
        list(pool.map(mailbox.ask, [mailbox.address.replace("@", "+x@")] * 5))

    assert mailbox.link()


def test_a_thiefs_address_does_not_outlive_a_new_key_or_a_reset(club, command_line):
    ada = club.member()

    def addresses():
        return [channel.address for channel in club.inside.store.channels.of(ada.id)]

    own = Mailbox(club, ada).address
    Mailbox(club, ada, confirmed=False)
    ada.token = ada.post("/v1/me/token")["token"]
    assert addresses() == [own]

    Mailbox(club, ada, confirmed=False)
    assert f"email: {own}" in command_line(club, "player", "reset", ada.id)
    assert addresses() == [own]
    command_line(club, "player", "reset", ada.id, "--drop-channels")
    assert addresses() == []


def test_a_draft_of_a_recovery_code_changes_nothing_until_it_is_confirmed(ada):
    def draft():
        return ada.post("/v1/me/recovery-code/draft", expect=201)["code"]

    def confirm(code, expect=204):
        ada.call("PUT", "/v1/me/recovery-code", {"code": code}, expect=expect)

    dropped = draft()
    assert ada.get("/v1/me/devices")["recovery_code_made_at"] is None
    ada.call("DELETE", f"/v1/me/devices/{devices(ada)['First device']['id']}", expect=409)
    sign_in(ada.url, dropped, expect=403)
    saved, _ = recovery_code(ada), draft()
    confirm(dropped, expect=409)
    sign_in(ada.url, saved)

    replaced, kept = recovery_code(ada), draft()
    confirm(kept)
    confirm(kept)
    sign_in(ada.url, replaced, expect=403)
    sign_in(ada.url, kept)
    confirm(kept, expect=409)
