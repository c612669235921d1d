"""Every language has every message, with the placeholders that the code fills in."""

import re
from collections import defaultdict
from functools import cache

import pytest
from babel.messages.pofile import read_po

from languages import update
from languages.catalogues import PLACEHOLDER, fault, forms, strings

CODES = sorted(path.parent.name for path in update.HOME.glob("*/page.po"))
SOURCES = update.sources()
EACH = pytest.mark.parametrize(("name", "code"), [(name, code) for name in SOURCES for code in CODES])
_DEFINING = ("phrases.py", "phrases.js")
_CALL = re.compile(r"(?<![\w.`])(?:phrase|phrase_in|phraseIn|plural|rich|richPlural|unsaid)\(")


@cache
def wanted(name):
    return update.template(SOURCES[name], update.HOME.parent)


@cache
def messages(name, code):
    with (update.HOME / code / f"{name}.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]


def texts(message):
    return [text for each in strings(message.string) for text in forms(each).values()]


def test_the_three_languages_are_there():
    assert {"it", "fr", "ru"} <= set(CODES)


@pytest.mark.parametrize("name", SOURCES)
def test_each_message_in_the_code_is_a_literal_that_is_found(name):
    """A message that is built, or that Babel cannot make out, would reach no catalogue."""
    code = [path for path in SOURCES[name] if path.suffix in (".py", ".js", ".jinja")]
    calls = {path: len(_CALL.findall(path.read_text())) for path in code if path.name not in _DEFINING}
    assert [str(path) for path, n in calls.items() if n and n != len(update.messages_in(path))] == []


@EACH
def test_a_catalogue_is_up_to_date(name, code):
    path = update.HOME / code / f"{name}.po"

    def listing(catalogue):
        return {(each.context, each.id): set(dict(each.locations)) for each in catalogue if each.id}

    assert listing(messages(name, code)) == listing(update.updated(path, wanted(name))), "Run `make words`."


@EACH
def test_each_message_is_translated_with_its_placeholders(name, code):
    faults = {message.id: fault(message, code) for message in messages(name, code)}
    assert {message: why for message, why in faults.items() if why} == {}


@EACH
def test_a_message_with_forms_has_all_that_its_catalogue_asks_for(name, code):
    known = messages(name, code)
    asked = {
        form.lower()
        for message in known
        for text in texts(message)
        for _, form in PLACEHOLDER.findall(text)
        if re.fullmatch("[A-Za-z_]{2,}", form) and form != "Cap"
    }
    given = {each: set(forms(each)) for message in known for each in strings(message.string)}
    assert {each: asked - has for each, has in given.items() if len(has) > 1 and asked - has} == {}
    assert not asked or any(len(has) > 1 for has in given.values())


@pytest.mark.parametrize("code", CODES)
def test_a_message_in_two_catalogues_has_one_translation(code):
    """Only one of them would be used. Where two are needed, `phrase_in` tells them apart."""
    found = defaultdict(dict)
    for name in SOURCES:
        for message in messages(name, code):
            found[message.context, strings(message.id)[0]][name] = tuple(strings(message.string))
    assert {key: each for key, each in found.items() if len(set(each.values())) > 1} == {}


@pytest.mark.parametrize("name", SOURCES)
def test_french_has_no_word_that_would_elide_before_a_name(name):
    """`de {name}` is wrong for Anne. A number is safe, and its placeholder is `n` or begins with `n_`."""
    words = "de|le|la|(?:puis|lors|quoi|jus)?que|ne|se|je|me|te"
    eliding = re.compile(rf"(?i)(?<![\w-])(?:{words})\s\{{(?!n[_:}}])")
    assert [text for each in messages(name, "fr") for text in texts(each) if eliding.search(text)] == []
