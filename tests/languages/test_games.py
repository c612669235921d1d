"""Renature and Shamazantha say everything in each language, and read their pieces' names in it."""

import re
from functools import cache
from random import Random
from xml.etree import ElementTree

import pytest

import languages
from app.looks import drawn, look_module
from app.web.pictures import board_svg
from app.web.rules import guide_page, rules_page, summary
from domain import registry
from domain.messages import EVERYTHING, RuleBroken, Shuffled
from domain.notation.reader import read_moves
from domain.phrases import Chain, Phrase, Series, Template
from domain.renature.components import ANIMALS
from domain.renature.messages import ChangeJoker, PlacePlant
from domain.renature.words import ANIMAL, PLANT
from domain.shamazantha.messages import Disintegrate
from domain.shamazantha.words import VARIETY
from domain.shuffle import Dealer
from replays.arena.selfplay import selfplay
from tests.helpers.positions import positions

NAMES = ["Ада", "Боб", "Сай"]
games = pytest.mark.parametrize("name", ["renature", "shamazantha"])
codes = pytest.mark.parametrize("code", ["it", "fr", "ru"])
_ENGLISH = re.compile(
    rf"\b(the|and|of|is|for|with|keep|kept|clouds?|turf|bush|oak|{'|'.join(ANIMALS)})\b", re.I
)


def _position(rules, state, choose, tried):
    seat = rules.to_act(state)
    view, legal = rules.view(state, seat), rules.legal(state, seat)
    for move in choose.sample(legal, min(len(legal), 3)):
        yield from (rules.describe(view, move), *rules.reasons(view, seat, move))
        tried.append(move)
    for move in choose.sample(tried, min(len(tried), 6)):
        try:
            rules.decide(state, seat, move)
        except RuleBroken as refusal:
            yield refusal.sentence


def _scores(rules, state):
    yield from (rules.tiebreak_rule, *rules.piece_names(state).values())
    for line in (line for lines in rules.worked_score(state, EVERYTHING, NAMES) for line in lines):
        yield from (line.text, line.rule, rules.source_name(line.source))
        yield from (each.text for term in line.terms for each in (term, *term.missed))


@cache
def sentences(name):
    rules, said = registry.find(name), []
    for seed in range(3):
        state, places, choose, tried = rules.empty(3), {}, Random(seed), []
        for record in selfplay(rules, ["random"] * 3, seed)[0].records:
            events = [each for each in record.events if isinstance(each, (*rules.events, Shuffled))]
            for event in events:
                for place in list(rules.moved(state, event, places, NAMES)):
                    places[place.piece] = place
                    said += [place.name, place.text]
                if not isinstance(event, Shuffled):
                    seen = (event, rules.redact(event, 0))
                    said += [rules.tell(each, NAMES) for each in seen]
                    said += filter(None, (rules.tell_together([each] * 2, NAMES) for each in seen))
                state = rules.evolve(state, event)
            if events and rules.to_act(state) is not None:
                said += _position(rules, state, choose, tried)
        said += _scores(rules, state)
    return said


def plain_parts(value):
    """The text in a phrase that no catalogue is asked about."""
    match getattr(value, "source", None):
        case Template(values=values):
            parts = values.values()
        case Series(parts) | Chain(parts):
            pass
        case _:
            return [value] if type(value) is str else []
    return [text for part in parts for text in plain_parts(part)]


def assert_translated(texts, code):
    assert [text for text in texts if _ENGLISH.search(text) or re.search(r"[{}]|\|\w+=", text)] == []
    if code == "ru":
        assert [text for text in texts if re.search("[a-z]{3}", text.replace("«hold»", ""))] == []


@games
def test_every_sentence_is_a_phrase_with_no_english_glued_in(name):
    assert len(set(sentences(name))) > 500
    assert {each for each in sentences(name) if not isinstance(each, Phrase)} == set()
    assert {
        text for each in sentences(name) for text in plain_parts(each) if re.search("[a-z]", text)
    } == set()


@games
@codes
def test_every_sentence_is_said_in_each_language(name, code):
    assert_translated({languages.find(code).say(each) for each in sentences(name)}, code)


@games
@codes
def test_boards_and_figures_are_drawn_in_each_language(name, code):
    rules, language = registry.find(name), languages.find(code)
    played = list(positions(rules, 3, seed=1))
    views = [rules.view(played[at].state, EVERYTHING) for at in (len(played) // 2, -1)]
    pictures = [board_svg(rules, view, NAMES, width=360, language=language) for view in (None, *views)]
    pictures += [drawn(figure, language.say) for figure in look_module(name, "figures").FIGURES.values()]
    texts = {line for view in views for line in rules.draw_in(view, NAMES, language.say).splitlines()}
    for node in (node for picture in pictures for node in ElementTree.fromstring(picture).iter()):
        texts |= {node.text or "", node.get("data-about", ""), node.get("data-status", "")}
    assert_translated({re.sub(f"{rules.title}|Ada", "", text) for text in texts}, code)


@codes
def test_the_board_as_text_tells_the_animals_apart(code):
    assert len({languages.find(code).say(name)[:3] for name in ANIMAL.values()}) == len(ANIMAL)


@cache
def _opening(name):
    rules = registry.find(name)
    _, state = rules.opening(2, Dealer("seed"))
    return rules, rules.view(state, 0), 0, rules.legal(state, 0)


def typed(name, text, code):
    [move] = read_moves(*_opening(name), text, language=languages.find(code))
    return move


@codes
def test_each_piece_may_be_typed_by_its_name_in_the_language(code):
    say = languages.find(code).say
    for animal, called in ANIMAL.items():
        assert typed("renature", f"joker {say(called)}", code) == ChangeJoker(animal)
        assert typed("renature", f"lay {say(called)} 3,4 {say(called)} 3,5", code).animals == (animal, animal)
    for (plant, neutral), called in PLANT.items():
        assert typed("renature", f"plant {say(called)} 2,4", code) == PlacePlant(plant, (2, 4), neutral)
    for variety, called in VARIETY.items():
        assert typed("shamazantha", f"disintegrate {say(called)}", code) == Disintegrate(variety)


@pytest.mark.parametrize(
    ("code", "text", "move"),
    [
        ("fr", "joker ecureuil", ChangeJoker("squirrel")),
        ("fr", "plant neutral chene 2,4 hold", PlacePlant("oak", (2, 4), neutral=True, hold=True)),
        ("it", "joker owl", ChangeJoker("owl")),
        ("ru", "joker ЕЖА", ChangeJoker("hedgehog")),
        ("ru", "plant нейтральную сосну 2,4", PlacePlant("pine", (2, 4), neutral=True)),
    ],
)
def test_a_name_may_be_typed_in_any_form_or_in_english(code, text, move):
    assert typed("renature", text, code) == move


@games
@codes
def test_the_moves_in_a_guide_can_be_read(name, code):
    page, language = guide_page(name, languages.find(code))
    examples = re.findall(r"\*\*((?:lay|discard|plant|joker|buy|disintegrate) [^*]+)\*\*", page.markdown)
    assert language.code == code and examples
    assert all(typed(name, part, code) for example in examples for part in example.split(";"))


def test_a_drawing_that_takes_no_say_is_called_as_it_always_was():
    say = languages.find("fr").say
    assert drawn(lambda animal: f"<svg>{animal}</svg>", say, ANIMAL["owl"]) == "<svg>owl</svg>"
    assert drawn(lambda animal, say: f"<svg>{say(animal)}</svg>", say, ANIMAL["owl"]) == "<svg>hibou</svg>"


def test_a_guide_that_is_not_translated_is_english_with_english_figures():
    rules, german = registry.find("renature"), languages.Language("de")
    page, language = guide_page(rules.name, german)
    assert language is languages.ENGLISH and 'src="clouds.svg?language=en"' in page.html
    assert summary(rules, german) == rules_page(rules).summary
