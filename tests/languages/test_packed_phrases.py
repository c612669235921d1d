"""A sentence that was stored reads as one that was just made."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest

import languages
from app.platform.packed_phrases import packed, unpacked
from domain.phrases import all_of, capital, chained, named, phrase, plural, quantity


@pytest.mark.parametrize(
    "text",
    [
        "Plain {text}, as release 1.1.0 stored it.",
        phrase("{who} scores {n:+.1f} at {where}.", who="{Ada}", n=1.5, where=(1, 0)),
        chained([capital(all_of([named("otter"), 12_345, all_of([])])), plural("{n} day", "{n} days", 2)]),
        quantity("then", datetime(2027, 1, 4, 10, tzinfo=UTC)),
        all_of(
            [quantity("a day", date(2027, 1, 4)), quantity("3 h", timedelta(hours=3)), quantity("½", 0.5)]
        ),
    ],
)
def test_a_stored_sentence_is_said_alike_in_every_language(text):
    again = unpacked(json.loads(json.dumps(packed(text))))
    for language in map(languages.find, languages.codes()):
        assert language.say(again) == language.say(text)
