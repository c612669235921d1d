import json
import re
from collections import Counter
from functools import cache
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from app.looks.dartmoor.faces import planted
from app.web.pictures import board_svg
from app.web.pictures.lettering import shortened, width, wrapped
from app.web.pictures.svg import Box
from domain import registry
from domain.dartmoor.state import Dweller, Host
from domain.messages import EVERYTHING, SPECTATOR
from tests.helpers.positions import positions
from tests.helpers.tiny.game import Tiny

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"]
SVG = "{http://www.w3.org/2000/svg}"
TABLES = [
    ("shamazantha", 2),
    ("shamazantha", 5),
    ("renature", 2),
    ("renature", 4),
    ("dartmoor", 2),
    ("dartmoor", 5),
]
every_table = pytest.mark.parametrize(("name", "players"), TABLES)
every_game = pytest.mark.parametrize("name", ["shamazantha", "renature", "dartmoor"])
both_widths = pytest.mark.parametrize("narrow", [False, True])


@cache
def game(name, players=2):
    rules = registry.find(name)
    return rules, list(positions(rules, players, seed=1))


def drawn(rules, position, viewer=0, **options):
    names = NAMES[: position.players]
    return ElementTree.fromstring(board_svg(rules, rules.view(position.state, viewer), names, **options))


def pieces(picture):
    return {node.get("data-piece"): node for node in picture.iter() if node.get("data-piece")}


def words(node):
    return " ".join(text.text or "" for text in node.iter(f"{SVG}text"))


def assert_stands_alone(picture):
    ids = [node.get("id") for node in picture.iter() if node.get("id")]
    assert len(ids) == len(set(ids))
    assert picture.find(f"{SVG}title").text
    _, _, right, bottom = map(float, picture.get("viewBox").split())
    shapes = {"svg", "title", "defs", "clipPath", "g", "use", "path", "rect", "circle", "ellipse", "text"}
    for node in picture.iter():
        assert node.tag.removeprefix(SVG) in shapes
        assert not [name for name in node.attrib if name == "style" or name.startswith("on")]
        if link := node.get("href") or node.get("clip-path"):
            assert re.fullmatch(r"(?:url\()?#([\w-]+)\)?", link)[1] in ids
        if box := node.get("data-box"):
            x, y, w, h = map(float, box.split())
            assert 0 <= x <= x + w <= right and 0 <= y <= y + h <= bottom


@every_table
@both_widths
def test_every_viewer_gets_a_picture_that_needs_no_styles_scripts_or_other_files(name, players, narrow):
    rules, played = game(name, players)
    for position in [*played[:: len(played) // 5], played[-1]]:
        for viewer in (0, players - 1, SPECTATOR, EVERYTHING):
            picture = drawn(rules, position, viewer, narrow=narrow)
            assert_stands_alone(picture)
            assert picture.get("width") == ("380" if narrow else "960")


@every_table
def test_the_pieces_of_a_move_are_highlighted_and_no_others(name, players):
    rules, played = game(name, players)
    moves = [position for position in played if position.placed]
    for position in moves[:: len(moves) // 15]:
        found = pieces(drawn(rules, position, SPECTATOR, highlight=position.placed))
        assert {id for id, node in found.items() if node.get("class") == "highlight"} == set(position.placed)


@every_table
def test_every_piece_behind_a_score_line_is_in_the_picture_once(name, players):
    rules, played = game(name, players)
    picture = drawn(rules, played[-1], SPECTATOR)
    counts = Counter(node.get("data-piece") for node in picture.iter())
    scored = {
        id for lines in rules.score(played[-1].state, SPECTATOR) for line in lines for id in line.pieces
    }
    # A Renature plant that was bought back has scored, but has left the board.
    gone = {id for id in scored if id.startswith("plant:")} - {
        plant.piece for plants in getattr(played[-1].state, "plants", ()) for plant in plants
    }
    assert scored - gone
    assert {counts[id] for id in scored - gone} == {1}
    assert all(node.find(f"{SVG}title").text for node in pieces(picture).values())


@every_game
def test_pictures_that_share_a_page_share_no_ids(name):
    rules, played = game(name)
    one, other = ({node.get("id") for node in drawn(rules, at).iter()} for at in (played[0], played[-1]))
    assert one & other == {None}


@every_game
@both_widths
@pytest.mark.parametrize(
    "awkward",
    ["<b>\"&'</text>", 'href="#~owl" id="~x"', "a\x00b\x1b\ud800", "李小龍" * 30, "مريم " * 20, "W" * 200],
    ids=["markup", "placeholders", "controls", "chinese", "arabic", "long"],
)
def test_a_name_stays_text_and_is_clipped_to_its_place(name, narrow, awkward):
    rules, played = game(name)
    for view in (None, rules.view(played[-1].state, 0)):
        picture = ElementTree.fromstring(board_svg(rules, view, [awkward, "Bo"], narrow=narrow).encode())
        assert_stands_alone(picture)
        readable = re.sub("[\x00\x1b\ud800]", "\ufffd", awkward)
        clipped = [words(node).removesuffix("…") for node in picture.iter() if node.get("clip-path")]
        assert [shown for shown in clipped if len(shown) > 3 and readable.startswith(shown)]


def test_long_text_is_shortened_or_wrapped_to_its_room():
    assert shortened("Ada", 100, 15) == "Ada"
    assert shortened("李" * 40, 100, 20) == "李李李李…"
    assert 85 < width(shortened("Bartholomew the Long-Named", 100, 15), 15) <= 100
    assert wrapped("Black-Tailed Godwit 5/15/25", 38, 10) == ["Black-", "Tailed", "Godwit", "5/15/25"]


def test_a_game_without_a_picture_of_its_own_is_shown_as_its_text():
    rules = Tiny()
    position = next(positions(rules, 2, seed=1))
    shown = [text.text.replace("\xa0", " ") for text in drawn(rules, position).iter(f"{SVG}text")]
    assert shown == rules.draw(rules.view(position.state, 0), NAMES[:2]).splitlines()


def test_a_hand_is_drawn_for_its_owner_alone():
    rules, played = game("dartmoor")
    hand = {f"card:{card}" for card in played[0].state.hands[1].cards}
    assert hand <= pieces(drawn(rules, played[0], 1)).keys()
    assert not hand & pieces(drawn(rules, played[0], 0)).keys()
    rules, played = game("renature")
    for viewer, seats in ((1, "111"), (SPECTATOR, ""), (EVERYTHING, "000111")):
        hands = [node.get("data-hand", " ")[0] for node in drawn(rules, played[0], viewer).iter()]
        assert "".join(hands).replace(" ", "") == seats


def test_species_that_share_a_drawing_look_different_even_without_their_names():
    cards = registry.find("dartmoor").cards
    drawn = {planted(cards, species, None, Box(0, 0, 44, 54), "") for species in cards.species}
    assert len(drawn) == len(cards.species)


@both_widths
def test_every_dartmoor_card_shows_its_cost_effect_bonus_and_scoring_in_hand_and_forest(narrow):
    rules, played = game("dartmoor")
    cards, view = rules.cards, rules.view(played[0].state, 0)
    forest, expected = [], []
    for id, faces in cards.faces.items():
        for half, face in faces.items():
            if half == "whole":
                forest.append(Host(id, face.species.id, face.symbol))
                continue
            forest.append(Host("T", "ash", "ash", (Dweller(id, face.species.id, face.symbol, half),)))
            if half in ("top", "bottom"):
                forest.append(
                    Host("M", "tor", "ash", (Dweller(id, face.species.id, face.symbol, half + "1"),))
                )
    player = replace(view.players[0], hand=tuple(cards.shown.values()), forest=tuple(forest))
    view = replace(view, players=(player, view.players[1]))
    picture = ElementTree.fromstring(board_svg(rules, view, NAMES[:2], narrow=narrow))
    for node in picture.iter():
        if (id := node.get("data-piece", "").removeprefix("card:")) not in cards.faces:
            continue
        if narrow and not node.get("data-zone"):
            # A small forest shows only drawings, symbols and points.
            continue
        title = node.find(f"{SVG}title").text
        shown = [face.species for face in cards.faces[id].values() if f"{face.species.name} (" in title]
        marks = Counter(use.get("href").split("-mark-")[-1] for use in node.iter(f"{SVG}use"))
        assert marks["effect"] == sum(bool(species.effect) for species in shown)
        assert marks["bonus"] == sum(bool(species.bonus) for species in shown)
        assert marks["score"] == sum(species.scoring.kind != "none" for species in shown)
        assert {str(species.cost) for species in shown} <= set(words(node).split())
        assert "…" not in words(node)
        expected += shown
    assert {species.id for species in expected} == cards.species.keys() - {"universal_moor"}


def test_the_cards_that_would_earn_a_bonus_are_marked_while_paying():
    rules, played = game("dartmoor")
    earned = 0
    for position in played:
        if play := position.state.announced:
            found, face = pieces(drawn(rules, position, play.seat)), rules.cards.face(play.card, play.slot)
            for pay in rules.legal(position.state, play.seat):
                marked = all(found[f"card:{card}"].get("data-earns") for card in pay.cards)
                assert marked == rules.cards.earns_bonus(face, pay.cards)
                earned += marked
    assert earned


@both_widths
@pytest.mark.parametrize(
    "rows",
    [
        ["*..AA..*", "...BB...", ".C....D.", ".C.*..D."],
        ["*" + "." * 21 + "AA", *["." * 24] * 23],
        ["*.A", "..A"] + ["..."] * 22,
    ],
    ids=["small", "largest", "tall"],
)
def test_a_custom_board_is_drawn_inside_the_picture(rows, narrow):
    tokens = [{"large": 2, "small": 1, "back": 1000}] * 4
    rules = registry.find("renature").configured({"board": {"rows": rows, "tokens": tokens}})
    played = list(positions(rules, 2, seed=1))
    picture = drawn(rules, played[-1], narrow=narrow)
    assert_stands_alone(picture)
    frame = next(node for node in picture if node.find(f"{SVG}g[@data-valley]") is not None)
    left, top, scale = map(float, re.findall(r"[\d.]+", frame.get("transform") + " 1")[:3])
    assert left + len(rows[0]) * 40 * scale <= (380 if narrow else 640)
    assert top + len(rows) * 40 * scale <= float(picture.get("height"))
    assert {laid.piece for laid in played[-1].state.laid} <= pieces(picture).keys()


@both_widths
def test_a_custom_card_file_is_drawn_with_its_own_names_tags_and_symbols(narrow):
    standard = registry.find("dartmoor")
    file = json.loads(
        json.dumps(standard.components()).replace('"hoofed"', '"dragon"').replace('"ash"', '"yew"')
    )
    for entry in (*file["species"], *file["caves"]):
        entry["name"] = f"<{entry['id']}>WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"[:40]
    rules = standard.configured({"cards": file})
    played = list(positions(rules, 3, seed=1))
    for position in (played[0], played[-1]):
        picture = drawn(rules, position, EVERYTHING, narrow=narrow)
        assert_stands_alone(picture)
        assert "yew" in words(picture).split()
    assert "<yew>" in words(picture)
