"""Previews of moves, the board as text and PNG, shared links, and the players' guides."""

import re
from html import unescape
from struct import unpack
from xml.etree import ElementTree

import pytest

from tests.helpers.client import together
from tests.helpers.games import BUILT_IN


def tags(client, path):
    page = client.get(path).decode()
    return {name: unescape(value) for name, value in re.findall(r'"og:([\w:]+)" content="([^"]*)"', page)}


def test_a_turn_is_previewed_step_by_step_and_nothing_is_played(ada, bo):
    game = together([ada, bo], "renature")
    path, version = f"/v1/games/{game['id']}/preview", ada.game(game)["version"]
    domino = ada.legal(game)["commands"][0]
    laid = ada.post(path, {"commands": [domino], "width": 360})
    assert (laid["stopped"], laid["view"]["phase"]) == (False, "plant")
    assert 'class="highlight"' in laid["picture"] and len(laid["legal"]) == len(laid["descriptions"])
    ended = ada.post(path, {"commands": [domino, laid["legal"][0], {"type": "end_turn"}]})
    assert ended["stopped"] and ended["legal"] == [] and ended["gain"] > 0
    assert ended["sentences"][-1] == ["Ada ends the turn.", "Ada draws a domino."]
    assert ada.game(game)["version"] == version

    assert bo.post(path, {"commands": [domino]}, expect=409)["code"] == "not_your_turn"
    assert ada.post(path, {"commands": [{"type": "resign"}]}, expect=422)["code"] == "not_a_move"
    assert ada.post(path, {"commands": [domino, domino]}, expect=422)["code"] == "plant_or_skip"


def test_a_link_to_an_open_game_has_a_preview_with_the_board_as_spectators_see_it(nobody, ada):
    game = together([ada, nobody.register('B"o <i>')], "dartmoor", visibility="public")
    found = tags(ada, f"/g/{game['id']}?seat=0&fbclid=x")
    assert found["title"] == 'Forest Shuffle: Dartmoor: Ada and B"o <i>'
    assert found["url"].endswith(f"/g/{game['id']}?seat=0") and "seat" not in found["image"]
    png = nobody.get(found["image"][found["image"].index("/v1/") :])
    assert png.startswith(b"\x89PNG") and unpack(">I", png[16:20]) == (1200,)
    assert png != ada.game(game, "/board.png") and png == ada.game(game, "/board.png?seat=spectator")


def test_a_link_to_a_private_game_tells_no_more_than_one_to_no_game(ada, bo):
    private = together([ada, bo], visibility="private")["id"]
    pages = [ada.get(f"/g/{id}").replace(id.encode(), b"ID") for id in (private, "0" * len(private))]
    assert pages[0] == pages[1] and b"og:image" not in pages[0]


def test_the_board_comes_as_text_with_a_hand_only_for_its_owner(nobody, ada, bo):
    game = together([ada, bo], "dartmoor", visibility="public")
    assert b" cost " in ada.game(game, "/board.txt")
    text = nobody.game(game, "/board.txt")
    assert text.startswith(b"Forest Shuffle: Dartmoor\n") and b"Ada" in text and b" cost " not in text


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_game_has_a_short_guide_whose_pictures_are_served(nobody, name):
    guide = nobody.get(f"/v1/rulesets/{name}/guide")
    pictures = re.findall(r'<img src="([^"]+)" alt="[^"]+"', guide["html"])
    assert len(pictures) >= 2 and len(guide["markdown"].split()) < 500 and "<code>" not in guide["html"]
    for picture in pictures:
        assert ElementTree.fromstring(nobody.get(f"/static/games/{name}/{picture}")).get("width") == "320"
    nobody.get(f"/static/games/{name}/nothing.svg", expect=404)


def test_a_picture_is_in_the_language_of_its_address_or_else_of_the_request(nobody, ada, bo):
    game = f"/v1/games/{together([ada, bo], 'renature', visibility='public')['id']}"
    boards = [f"{game}/board.{kind}" for kind in ("svg", "txt", "png")]
    for path in (*boards, "/samples/renature.svg", "/static/games/renature/clouds.svg"):
        english = nobody.request("GET", path)
        headers = {"Accept-Language": "ru", "If-None-Match": english.headers["ETag"]}
        replies = [english, *(nobody.request("GET", path + q, headers=headers) for q in ("", "?language=fr"))]
        assert [(each.status, each.headers["Content-Language"]) for each in replies] == [
            (200, code) for code in ("en", "ru", "fr")
        ]
        assert len({each.data for each in replies}) == 3
        assert nobody.request("GET", f"{path}?language=xx", headers=headers).status == 304


def test_the_guide_and_the_summary_are_translated_and_the_rules_are_not(nobody):
    guide, rules, shown = (
        nobody.request("GET", f"/v1/rulesets/renature{part}", headers={"Accept-Language": "fr"})
        for part in ("/guide", "/rules", "")
    )
    assert [each.headers["Content-Language"] for each in (guide, rules)] == ["fr", "en"]
    assert 'src="clouds.svg?language=fr"' in guide.json()["html"]
    assert shown.json()["summary"] == guide.json()["summary"] and "ruisseau" in guide.json()["summary"]
    assert rules.json()["summary"].startswith("Two to four")


def test_a_links_preview_asks_for_the_board_in_its_own_language(nobody, ada, bo):
    game = together([ada, bo], "renature", visibility="public")
    page = nobody.get(f"/g/{game['id']}", headers={"Accept-Language": "it"}).decode()
    assert '<html lang="it">' in page and "Ada e Bo" in page and "&amp;language=it" in page
