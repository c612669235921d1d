import gzip
import re
import struct

import pytest

from app.api.routing import all_routes
from app.web import assets
from app.web.bundles import Bundler
from app.web.pictures.packing import gzipped
from tests.helpers.client import together
from tests.helpers.games import BUILT_IN

PACKED = {"Accept-Encoding": "br, gzip"}


def test_the_page_names_few_files_which_are_compressed_and_cached_for_good(nobody):
    page = nobody.request("GET", "/")
    assert "no-cache" in page.headers["Cache-Control"]
    files = set(re.findall(r'(?:src|href)="(static[^"]+\.(?:js|css))"', page.data.decode()))
    assert len(files) == 3
    for name in files:
        reply, plain = (nobody.request("GET", f"/{name}", headers=each) for each in (PACKED, {}))
        assert reply.data == plain.data and b"@import url" not in reply.data
        assert (reply.headers["Content-Encoding"], reply.headers["Vary"]) == ("br", "Accept-Encoding")
        assert "immutable" in reply.headers["Cache-Control"]
    again = {"If-None-Match": nobody.request("GET", "/", headers=PACKED).headers["ETag"], **PACKED}
    nobody.get("/", headers=again, expect=304)


def test_another_editions_file_is_not_made_up_nor_its_absence_cached(nobody):
    reply = nobody.request("GET", "/static-000000000000/main.js")
    assert (reply.status, reply.headers["Cache-Control"]) == (404, "no-store")


def test_every_script_can_be_bundled():
    scripts = [name for name in assets.sources() if assets.is_bundled(name)]
    assert len(scripts) > 80 and all(b"$need(" in assets.built(name) for name in scripts)


@pytest.mark.parametrize(
    "source",
    [
        "export let a = 1;",
        "export default 1;",
        'import a from "./main.js";',
        "const a = await b();",
        "a(import.meta.url);",
        'import "./odd.js";',
    ],
)
def test_what_a_bundle_would_change_is_refused_by_name(source):
    with pytest.raises(ValueError, match=r"odd\.js"):
        Bundler({"main.js": "", "odd.js": source}.__getitem__).bundle("odd.js")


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
