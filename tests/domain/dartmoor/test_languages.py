"""Dartmoor in Italian, French and Russian."""

import re
from contextlib import suppress
from functools import cache
from itertools import product
from xml.etree import ElementTree

import msgspec
import pytest

import languages
from app.looks.dartmoor.faces import face, initials, planted
from app.looks.dartmoor.figures import FIGURES
from app.web.pictures import board_svg
from app.web.pictures.svg import Box
from domain.dartmoor import messages as m
from domain.messages import EVERYTHING, SPECTATOR, RuleBroken
from domain.notation.reader import read_moves
from domain.phrases import Phrase, named
from tests.helpers.domain.conformance import random_game
from tests.helpers.domain.dartmoor.position import CARDS, RULES, Position

NAMES = ["Q1", "Q2", "Q3"]
EACH = pytest.mark.parametrize("code", ["it", "fr", "ru"])
_ENGLISH = re.compile(r"(?i)\b(?:the|and|with|from|cards?|each|moors?|trees?|clearing|cave|draws?|top)\b")
_IDS = re.compile(r"\b[QDR]\d+|\w+_\w+|\b(?:decline|discard)\b|" + RULES.title)


def refusals(state, seat):
    card, *_ = (*state.hands[seat].cards, "D001")
    plays = [m.PlayCard(card, host, slot) for host, slot in product((0, 99), ("top", "bottom1", "left"))]
    some = [kind((card,)) for kind in (m.Pay, m.Discard, m.Redraw)]
    for command in (*plays, *some, m.PlayCard(card), m.TakeCard(card), m.DrawCard(), m.PickCave("cave_9")):
        try:
            RULES.decide(state, seat, command)
        except RuleBroken as refusal:
            yield refusal.sentence


def scoring(state):
    yield from RULES.piece_names(state).values()
    for line in (line for lines in RULES.worked_score(state, EVERYTHING, NAMES) for line in lines):
        yield from (line.text, line.rule, RULES.source_name(line.source))
        yield from (each.text for term in line.terms for each in (term, *term.missed))


@cache
def played():
    """The sentences of two games, and some of their views."""
    found, views = [], []
    for seed in (1, 2):
        for number, (state, seat, command, events, _) in enumerate(random_game(RULES, 3, seed)):
            view = RULES.view(state, seat)
            assert type(view.pending.prompt) is str and RULES.worded(view) == view
            found += [RULES.worded(view).pending.prompt, RULES.describe(view, command)]
            found += [*RULES.reasons(RULES.view(state, SPECTATOR), seat, command), *refusals(state, seat)]
            for event in events:
                found += [RULES.tell(event, NAMES), RULES.tell_together([event, event], NAMES)]
                with suppress(IndexError):  # The event's host came with an earlier one.
                    places = list(RULES.moved(state, event, {}, NAMES))
                    found += [text for place in places for text in (place.name, place.text)]
            views += [view] if number % 90 == 0 else []
        found += scoring(state)
    return list(dict.fromkeys(filter(None, found))), views


def untranslated(code, texts):
    left = re.compile("[A-Za-z]") if code == "ru" else _ENGLISH
    return [text for text in texts if left.search(_IDS.sub("", text)) or re.search(r"[{}\xad]|\|\w", text)]


def words_in(svg):
    for node in ElementTree.fromstring(svg).iter():
        yield node.text or ""
        yield from (
            node.get(f"data-{name}", "") for name in ("about", "brief", "pane", "held", "earns", "status")
        )


@EACH
def test_every_sentence_is_translated(code):
    sentences, _ = played()
    assert len(sentences) > 1000 and all(isinstance(each, Phrase) for each in sentences)
    assert untranslated(code, map(languages.find(code).say, sentences)) == []


@EACH
def test_boards_and_figures_are_translated(code):
    language = languages.find(code)
    pictures = [figure(language.say) for figure in FIGURES.values()]
    for view in played()[1]:
        lines = RULES.draw_in(view, NAMES, language.say).splitlines()
        assert max(map(len, lines)) <= 100
        assert untranslated(code, [line.replace(" v ", "") for line in lines]) == []
        pictures += [
            board_svg(RULES, view, NAMES, narrow=narrow, language=language) for narrow in (True, False)
        ]
    assert untranslated(code, {words for svg in pictures for words in words_in(svg)}) == []


@EACH
def test_every_name_fits_its_cards_with_no_word_cut(code):
    say = languages.find(code).say
    shapes = {
        "side": [(55, 92), (56, 88), (68, 88)],
        "top": [(110, 46), (102, 88)],
        "bottom": [(110, 46), (102, 88)],
        "tree": [(110, 92), (70, 96)],
        "shrub": [(110, 92), (70, 96)],
        "moor": [(110, 92), (114, 44), (206, 48)],
    }

    def words(*rows):
        return set(re.findall(r"\w+", re.sub(r"[-\xad]\s*", "", " ".join(rows))))

    cut = []
    for id, species in CARDS.species.items():
        name = words(say(named(species.name), "small"))
        for shape in shapes[species.position]:
            drawn = planted(CARDS, id, "ash", Box(0, 0, *shape), "", say)
            cut += [(id, shape)] * (not name <= words(*words_in(drawn)))
        large = face(CARDS, id, "ash", Box(0, 0, 84 if species.position == "side" else 168, 300), say)
        roomy = face(CARDS, id, "ash", Box(0, 0, 900, 300), say)
        cut += [(id, word) for word in words(*words_in(large)) - words(*words_in(roomy)) - name]
    assert not cut, cut


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("it", "take lontra"),
        ("fr", "take la loutre"),
        ("ru", "take выдру"),
        ("ru", "take ВЫДР"),
        ("ru", "take otter"),
    ],
)
def test_a_species_may_be_typed_by_its_translated_name(code, text):
    position = Position(clearing="D007 otter")
    moves = read_moves(RULES, position.view(0), 0, position.legal, text, language=languages.find(code))
    assert moves == [m.TakeCard(position.state.clearing[1])]


@EACH
def test_every_species_and_cave_is_read_by_its_whole_name(code):
    language = languages.find(code)
    view = next(view for view in played()[1] if view.caves_on_offer)

    def read(verb, name):
        return read_moves(RULES, view, view.to_act, [], f"{verb} {name}", language=language)

    for cave in CARDS.caves.values():
        assert read("pick", language.say(named(cave.name))) == [m.PickCave(cave.id)]
    for species in (each for each in CARDS.species.values() if each.copies):
        assert read("take", language.say(named(species.name))) == read("take", species.name)


def test_the_names_and_tags_of_a_users_card_file_stay_as_they_are():
    file = (
        msgspec.json.encode(RULES.components())
        .replace(b"Buzzard", b"Yeti {x}")
        .replace(b'"mouse"', b'"troll"')
    )
    rules = RULES.configured({"cards": msgspec.json.decode(file)})
    line = rules.score(Position("ash(D099 shrew field_vole)").state, SPECTATOR)[0][1]
    say = languages.find("ru").say
    assert say(line.text) == "1 × Yeti {x} (карты «troll»: 2)"
    assert say(line.rule) == "2 очка за каждую карту «troll»."


@EACH
def test_initials_are_letters_also_where_two_names_begin_alike(code):
    found = initials(CARDS, languages.find(code).say)
    assert found["wheatear"] not in (found["cuckoo"], found["common_moorhen"], found["capercaillie"])
    assert all(letters.isalpha() for letters in found.values())
