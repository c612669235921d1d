import gzip
import json
import re
import struct
from hashlib import sha256

import pytest

from app.api.routing import all_routes
from app.web import assets
from app.web.pictures.packing import gzipped
from rig.servers import ROOT
from tests.helpers.client import together
from tests.helpers.games import BUILT_IN

PACKED = {"Accept-Encoding": "br, gzip"}


def test_the_page_names_few_files_which_are_compressed_and_cached_for_good(nobody):
    page = nobody.request("GET", "/")
    assert "no-cache" in page.headers["Cache-Control"]
    files = set(re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', page.data.decode()))
    assert len(files) == 4
    for name in files:
        reply, plain = (nobody.request("GET", f"/{name}", headers=each) for each in (PACKED, {}))
        assert reply.data == plain.data and b"@import" not in reply.data
        if len(plain.data) > 1000:
            assert (reply.headers["Content-Encoding"], reply.headers["Vary"]) == ("br", "Accept-Encoding")
        assert "immutable" in reply.headers["Cache-Control"]
    again = {"If-None-Match": nobody.request("GET", "/", headers=PACKED).headers["ETag"], **PACKED}
    nobody.get("/", headers=again, expect=304)


@pytest.mark.parametrize("path", ["/static-000000000000/main.js", "/built/main-00000000.js"])
def test_another_editions_file_is_not_made_up_nor_its_absence_cached(nobody, path):
    reply = nobody.request("GET", path)
    assert (reply.status, reply.headers["Cache-Control"]) == (404, "no-store")


def test_the_built_page_is_as_new_as_its_sources():
    hashes = json.loads(assets.built()["manifest.json"])["sources"]
    changed = [name for name in hashes if sha256((ROOT / name).read_bytes()).hexdigest() != hashes[name]]
    offered = [*ROOT.glob("app/looks/*/page.js"), *ROOT.glob("app/web/static/games/*.js")]
    added = {path.relative_to(ROOT).as_posix() for path in offered} - set(hashes)
    assert not changed and not added, "Run `make page`."


def test_the_built_page_holds_no_path_of_this_machine():
    assert not [name for name, content in assets.built().items() if f"{ROOT}/app/".encode() in content]


def test_a_board_with_the_news_names_the_address_of_the_same_picture(ada, bo):
    game = together([ada, bo], "renature")
    mover, other = (ada, bo) if ada.legal(game)["commands"] else (bo, ada)
    folder, dealt = f"/v1/games/{game['id']}/", ada.game(game)["version"]
    move = {"command": mover.legal(game)["commands"][0], "expected_version": dealt}
    now = mover.post(f"{folder}commands", move)["version"]
    for player, since in ((mover, now), (other, dealt)):
        reply = player.request("GET", f"{folder}board.svg?news=true&width=360")
        assert reply.headers["Content-Location"] == f"board.svg?width=360&at={now}&since={since}"
        assert reply.data == player.get(folder + reply.headers["Content-Location"])


def test_the_manifest_makes_the_page_installable(nobody):
    manifest = nobody.get("/manifest.webmanifest")
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "./")
    sizes = [struct.unpack(">II", nobody.get(f"/{icon['src']}")[16:24]) for icon in manifest["icons"]]
    assert sizes == [(192, 192), (512, 512)]


def test_only_replies_that_are_the_same_for_every_player_are_compressed_whole():
    personal = [route.path for route in all_routes() if route.compressed and route.token != "none"]
    assert personal == ["/v1/games/{id}/ruleset"]


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_board_is_compressed_but_for_the_names(nobody, name):
    players = [nobody.register(each) for each in ("Ada <&> Lovelace", "Борис")]
    path = f"/v1/games/{together(players, name)['id']}/board.svg"
    plain = players[0].get(path)
    reply = players[0].request("GET", path, headers=PACKED, decode_content=False)
    assert gzip.decompress(reply.data) == plain and len(reply.data) < len(plain) / 2
    assert reply.data.count("Борис".encode()) == plain.count("Борис".encode()) > 0
    players[0].get(path, headers={"If-None-Match": reply.headers["ETag"], **PACKED}, expect=304)


def test_a_name_that_matches_a_hidden_card_makes_the_picture_no_shorter():
    def size(name):
        drawn = "<svg><text>{0}</text><title>Common lizard</title><text>{0}</text></svg>".format
        return len(gzipped(drawn(name), drawn("Player 1")))

    assert size("Common lizard") == size("Greater skuas")
