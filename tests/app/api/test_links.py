"""The chain that a client works out during play, and seats that are signed for as they are taken."""

import json
import secrets
from hashlib import sha256

import pytest
import rfc8785

from domain.shuffle import digest
from replays.log.signing import drawn_share, drawn_signer, game_id_of
from replays.proof.verify import verify
from rig.servers import wait_until
from tests.helpers.client import play_out, together
from tests.helpers.replays import check_log
from tests.helpers.replays.logs import forged, parsed

RESIGN = {"type": "resign"}


def digest_of(value):
    return sha256(rfc8785.dumps(value)).hexdigest()


class Seat:
    """A player's fresh key and share."""

    def __init__(self, player):
        self.player, entropy = player, secrets.token_hex(16)
        self.signer, self.share = drawn_signer("secret", entropy), drawn_share("secret", entropy)
        self.key, self.commitment = self.signer.public_key, digest("share", self.share)
        self.brought = {"entropy": entropy, "key": self.key, "commitment": self.commitment}

    def creating(self, game_id=None, ruleset="shamazantha", **terms):
        terms = {"seats": ["player", "open"], "settings": {}, "fixed": []} | self.brought | terms
        if terms["settings"].get("sealed_deal"):
            terms["share_commitment"] = self.commitment
        return self.brought | {
            "signature": self.signer.create(game_id or game_id_of(self.key), ruleset, terms)
        }

    def create(self, expect=201, signed=None, **settings):
        wish = {"ruleset": "shamazantha", "seats": ["me", "open"], "options": settings}
        body = wish | self.creating(settings=settings if signed is None else signed)
        return self.player.post("/v1/games?links=0", body, expect=expect)

    def join(self, game, expect=200, **changed):
        signature = self.signer.join(game["id"], game["version"], game["hash"], self.brought)
        body = self.brought | {"expected_version": game["version"], "signature": signature}
        body |= {"invite": game.get("invite", "")} | changed
        return self.player.post(f"/v1/games/{game['id']}/join?links=0", body, expect=expect)

    def send(self, game, command, expect=200):
        now = self.player.game(game)
        signature = self.signer.move(game["id"], now["seat"], now["version"], now["hash"], [command])
        body = {"expected_version": now["version"], "command": command, "signature": signature}
        return self.player.post(
            f"/v1/games/{game['id']}/commands?links={now['version']}", body, expect=expect
        )

    def reveal(self, game):
        return self.send(game, {"type": "reveal_share", "share": self.share})


def end_of(links):
    hashed = "0" * 64
    for version, link in enumerate(links, 1):
        assert (link["public"]["version"], link["public"]["prev"]) == (version, hashed)
        if "opening" in link:
            assert digest_of(link["opening"]) == link["public"]["command_hash"]
        hashed = digest_of(link["public"])
    return hashed


def sound_export(player, game):
    log = player.game(game, "/export")
    check_log.check_chain(parsed(log))
    check_log.check_deal(parsed(log))
    assert verify(log).sound
    return log


def test_everyone_can_work_out_the_chain_and_only_the_sender_can_open_a_move(ada, bo, nobody):
    host, guest = Seat(ada), Seat(bo)
    game = host.create(sealed_deal=True)
    assert (game["id"], end_of(game["links"])) == (game_id_of(host.key), game["hash"])
    guest.join(game)
    host.reveal(game)
    guest.reveal(game)
    move = ada.legal(game)["commands"][0]
    (link,) = host.send(game, move)["links"]
    assert link["opening"]["command"] == move and "signature" not in link["public"]

    for viewer, opened in ((ada, [1, 5]), (bo, []), (nobody, [])):
        shown = viewer.game(game, "?links=0")
        assert end_of(shown["links"]) == shown["hash"]
        assert [each["public"]["version"] for each in shown["links"] if "opening" in each] == opened
        assert viewer.game(game, "/events?after=3&limit=1&links=1")["links"] == shown["links"][1:4]
        assert "links" not in viewer.game(game)
    guest.send(game, RESIGN)
    log = sound_export(ada, game)
    assert verify(log).strict
    bare = [{key: each[key] for key in each.keys() - {"hash", "seal"}} for each in parsed(log)]
    assert [each["public"] for each in bo.game(game, "?links=0")["links"]] == list(
        map(check_log.public_part, bare)
    )


def test_a_stream_sends_each_link_once(ada, bo):
    game = together([ada, bo])
    ada.move(game)
    ada.send(game, RESIGN)
    stream = bo.game(game, "/events?after=2&links=0", headers={"Accept": "text/event-stream"})
    sent = [json.loads(line[5:]) for line in stream.splitlines() if line.startswith(b"data:")]
    assert [len(each["links"]) for each in sent] == [3, 1]
    assert end_of([link for each in sent for link in each["links"]]) == sent[-1]["hash"]


def test_only_the_creator_is_shown_the_seed_that_they_chose(ada, bo):
    game = together([ada, bo], seed="hidden-seed")
    assert ada.game(game, "?links=0")["links"][0]["opening"]["command"]["setup"] == {"seed": "hidden-seed"}
    assert "hidden-seed" not in json.dumps(bo.game(game, "?links=0"))


def test_a_creator_signs_the_terms_and_a_key_creates_one_game(ada):
    host = Seat(ada)
    assert host.create(403, signed={"sealed_deal": True})["code"] == "bad_signature"
    host.create()
    assert host.create(409)["code"] == "game_exists"
    unseated = {"ruleset": "shamazantha", "seats": ["open", "open"]} | Seat(ada).creating(seats=["open"] * 2)
    assert ada.post("/v1/games", unseated, expect=403)["code"] == "bad_signature"


def test_a_signed_join_cannot_be_changed_or_played_again(ada, bo):
    game, guest = Seat(ada).create(sealed_deal=True), Seat(bo)
    for change in ({"commitment": "0" * 64}, {"entropy": ""}, {"key": Seat(bo).key}):
        assert guest.join(game, 403, **change)["code"] == "bad_signature"
    assert guest.join(game, 409, expected_version=2)["code"] == "stale_version"
    guest.join(game)
    guest.send(game, {"type": "leave"})
    assert guest.join(game, 422)["code"] == "key_used"
    assert Seat(bo).join(game)["awaiting_shares"] == [0, 1]


@pytest.mark.parametrize(
    ("version", "change"),
    [
        (1, lambda record: record["events"][0]["settings"].update(hints=True)),
        (1, lambda record: record["header"].update(game="other")),
        (2, lambda record: record["command"].update(entropy="other")),
        (2, lambda record: record["signature"].update(version=2)),
        (2, lambda record: record["signature"].update(unplayed=[RESIGN])),
    ],
)
def test_a_log_whose_signed_terms_or_join_were_changed_is_not_sound(ada, bo, version, change):
    game = Seat(ada).create()
    Seat(bo).join(game)
    ada.send(game, RESIGN)
    records = parsed(ada.game(game, "/export"))
    change(records[version - 1])
    found = verify(forged(records)).signatures
    assert (found.status, found.version) == ("failed", version)


def test_someone_without_a_share_can_join_a_sealed_game(ada, bo):
    host = Seat(ada)
    game = host.create(sealed_deal=True)
    joined = bo.post(f"/v1/games/{game['id']}/join", {"invite": game["invite"], "entropy": "tea"})
    assert joined["awaiting_shares"] == [0]
    assert bo.send(game, {"type": "reveal_share", "share": ""}, expect=422)["code"] == "wrong_share"
    assert host.reveal(game)["status"] == "playing"
    bo.send(game, RESIGN)
    assert not verify(sound_export(bo, game)).strict


def test_a_seat_without_a_key_signs_for_its_first_and_only_its_first(ada, bo):
    game, first, second = together([ada, bo]), Seat(bo), Seat(bo)
    replacing = {"type": "replace_key", "key": first.key, "entropy": first.brought["entropy"]}
    assert second.send(game, replacing, 403)["code"] == "bad_signature"
    seat = first.send(game, replacing)["seats"][1]
    assert (seat["key"], seat["key_replaced"]) == (first.key, False)
    assert second.send(game, {"type": "replace_key", "key": second.key}, 403)["code"] == "bad_signature"
    first.send(game, RESIGN)
    sound_export(bo, game)


def test_a_substitute_signs_for_the_seat(ada, bo, cy):
    game = together([ada, bo])
    for player in (bo, ada):
        player.send(game, {"type": "offer_seat", "seat": 1})
    substitute = Seat(cy)
    assert substitute.join(bo.game(game))["seats"][1]["key"] == substitute.key
    substitute.send(game, RESIGN)
    sound_export(cy, game)


def test_a_rematch_and_a_fork_are_signed_over_the_terms_that_the_manual_gives(ada, bo):
    game = play_out(together([ada, bo], seed=1), [ada, bo], until=lambda game: game["version"] > 3)
    ada.send(game, RESIGN)
    path, new_id = f"/v1/games/{game['id']}", ada.game(game)["rematch_id"]
    again = ada.post(f"{path}/rematch", Seat(ada).creating(new_id, seats=["open", "player"]), expect=201)
    late = bo.post(f"{path}/rematch", Seat(bo).creating(new_id), expect=409)
    assert (again["id"], late["code"], late["game"]) == (new_id, "rematch_exists", new_id)
    Seat(bo).join(bo.game(again))
    ada.send(again, RESIGN)
    sound_export(ada, again)

    parent = {"game": game["id"], "version": 3, "hash": ada.game(game, "?at=3")["hash"]}
    terms = Seat(ada).creating(seats=["player", "bot:random"], fixed=["seed", "fork"], parent=parent)
    body, retry = terms | {"at": 3, "seats": ["me", "bot:random"]}, {"Idempotency-Key": "fork"}
    fork, retried = (ada.post(f"{path}/fork", body, headers=retry, expect=201) for _ in range(2))
    assert fork["id"] == retried["id"] == game_id_of(terms["key"])
    ada.post(f"/v1/games/{fork['id']}/resign")
    sound_export(ada, fork)


def test_a_creators_components_are_named_by_their_digest(ada):
    board = {"rows": ["*.AA..", "......"]}
    game = ada.create("renature", ["me", "open"], board=board)
    (link,) = ada.game(game, "?links=0")["links"]
    assert (
        game["components_hash"]
        == link["public"]["events"][0]["components_hash"]
        == digest_of({"board": board})
    )


def test_a_receipt_closes_nothing_while_the_log_has_its_record(ada, bo, referee):
    game = together([ada, bo])
    path = f"/v1/games/{game['id']}"
    replies = ada.move(game), ada.send(game, RESIGN)
    links = ada.game(game, "?links=2")["links"]
    move, end = (
        {"receipt": r["receipt"], "public": link["public"]} for r, link in zip(replies, links, strict=True)
    )
    referee.send(game, {"type": "rewind", "to": 2, "reason": "Play on."})
    assert bo.post(f"{path}/close", end)["status"] == "playing"
    for wrong in (move, move | {"public": end["public"]}, end | {"receipt": end["receipt"] | {"version": 9}}):
        assert bo.post(f"{path}/close", wrong, expect=422)["code"] == "bad_receipt"


def test_the_seats_of_a_referees_league_take_their_players_keys(ada, bo, referee):
    wish = {
        "title": "Cup",
        "ruleset": "shamazantha",
        "players": [ada.id, bo.id],
        "table_size": 2,
        "rounds": 1,
    }
    referee.post("/v1/leagues", wish, expect=201)
    (game,) = wait_until(lambda: ada.get("/v1/me/games?status=playing")["games"], "the league's game")
    for seat in map(Seat, (ada, bo)):
        seat.send(game, {"type": "replace_key", "key": seat.key})
    seat.send(game, RESIGN)
    assert verify(sound_export(ada, game)).trust.moves.count("signed every command") == 2
