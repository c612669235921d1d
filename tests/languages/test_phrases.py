"""Phrases, said with a small catalogue of their own."""

import pickle
from datetime import UTC, datetime

import msgspec
import pytest

from domain.phrases import all_of, capital, chained, named, one_of, phrase, phrase_in, plural, quantity
from domain.pieces import Miss
from languages import ENGLISH, catalogues
from languages.translated import Translated

CATALOGUE = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

#: page.js
msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "{n} карта|acc={n} карту"
msgstr[1] "{n} карты"
msgstr[2] "{n} карт"

msgctxt "name"
msgid "Otter"
msgstr "выдра|acc=выдру"

msgid "{name} takes {what}."
msgstr "{name} берёт {what:acc}."

msgctxt "verb"
msgid "Play"
msgstr "Сыграть"

msgid "{share:.0%} of {mean:.1f}, {change:+d}"
msgstr "{share:.0%} от {mean:.1f}, {change:+d}"

msgid "Hello, {name}."
msgstr "Привет, {nmae}."
"""


@pytest.fixture
def russian(tmp_path, monkeypatch):
    (path := tmp_path / "test.po").write_text(CATALOGUE, "utf-8")
    monkeypatch.setattr(catalogues, "files_of", lambda code, ending: [path])
    return Translated("ru")


def takes(what, name="Ada"):
    return phrase("{name} takes {what}.", name=name, what=what)


@pytest.mark.parametrize(
    ("made", "in_english", "in_russian"),
    [
        (plural("{n} card", "{n} cards", 1), "1 card", "1 карта"),
        (plural("{n} card", "{n} cards", -3), "-3 cards", "-3 карты"),
        (plural("{n} card", "{n} cards", 12_011), "12011 cards", "12\xa0011 карт"),
        (takes(plural("{n} card", "{n} cards", 21)), "Ada takes 21 cards.", "Ada берёт 21 карту."),
        (
            takes(all_of([named("Otter"), named("Yeti")])),
            "Ada takes Otter and Yeti.",
            "Ada берёт выдру и Yeti.",
        ),
        (one_of([1, 2, 3]), "1, 2 or 3", "1, 2 или 3"),
        (capital(chained([named("Otter"), "x"], " / ")), "Otter / x", "Выдра / x"),
        (phrase_in("verb", "Play"), "Play", "Сыграть"),
        (phrase("Play"), "Play", "Play"),
        (phrase("{name} takes {what}.").format(name="A", what="b"), "A takes b.", "A берёт b."),
        (
            phrase("{share:.0%} of {mean:.1f}, {change:+d}", share=0.456, mean=2.0, change=3),
            "46% of 2.0, +3",
            "46\xa0% от 2,0, +3",
        ),
        (quantity("then", datetime(2027, 1, 5, 9, 30, tzinfo=UTC)), "then", "5 янв. 2027\u202fг., 09:30"),
    ],
)
def test_a_phrase_is_its_english_and_can_be_translated(russian, made, in_english, in_russian):
    assert made == ENGLISH.say(made) == in_english
    assert russian.say(made) == russian.say(pickle.loads(pickle.dumps(made))) == in_russian


def test_a_users_text_stays_text(russian):
    odd = "Otter {what}|acc=x"
    assert russian.say(takes(named(odd), name="Otter")) == f"Otter берёт {odd}."
    assert russian.say(takes("Otter", name=odd)) == f"{odd} берёт Otter."


def test_a_translation_with_a_wrong_placeholder_is_left_out(russian, caplog):
    assert russian.say(phrase("Hello, {name}.", name="Ada")) == "Hello, Ada."
    assert "{nmae}" in caplog.get_records("setup")[0].getMessage()


def test_phrases_deep_in_a_value_are_said(russian):
    value = {"missed": (Miss(named("Otter"), ("Otter",)),)}
    assert russian.encode(value) == msgspec.json.encode(russian.said(value))
    assert russian.said(value) == {"missed": (Miss("выдра", ("Otter",)),)}


def test_the_page_gets_only_its_own_messages(russian):
    few, many = "{n} карты", "{n} карт"
    plurals = {"one": "{n} карта|acc={n} карту", "few": few, "many": many, "other": many}
    assert catalogues.for_the_page("ru") == {"{n} card": plurals}
