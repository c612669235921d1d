import gzip
import json
import re
import tracemalloc
import unicodedata

import msgspec
import pytest

from domain.table import messages as m
from replays.log.files import TooLarge, Unreadable, bounded
from replays.log.reader import read_log, read_records
from replays.log.strict_json import parse_json
from replays.proof.evidence import parse_evidence
from replays.proof.verify import verify
from tests.helpers.replays.javascript import in_javascript
from tests.helpers.replays.logs import Match, parsed

REASON = 'He said "no", then “maybe” and\u00a0left > `here` [/code] it\'s {odd}\u200b.'
CLEAN = Match().play(3).send(0, m.OpenDispute(2, REASON)).export()
STRING = r'"((?:[^"\\]|\\.)*)"'


def outside_strings(text, old, new):
    return re.sub(f"{STRING}|{old}", lambda found: new if found[1] is None else found[0], text)


def pretty(text):
    return "\n".join(json.dumps(value, indent=2, ensure_ascii=False) for value in parsed(text.encode()))


def quoted(text, mark="> "):
    return "".join(mark + line + "\n" for line in text.split("\n"))


def curly(text, marks="“”"):
    return re.sub(STRING, lambda found: marks[0] + found[1].replace('\\"', "\\”") + marks[1], text)


PASTINGS = {
    "no-break indents": lambda text: outside_strings(pretty(text), " ", "\u00a0"),
    "zero-width spaces": lambda text: "\u200b" + outside_strings(text, ",", ",\u200b") + "\u2060",
    "direction marks": lambda text: "\u2066" + outside_strings(text, ",", ",\u202a") + "\u2069",
    "code tags": lambda text: f"[code]{text}[/code]",
    "a forum post": lambda text: f"Is `this` fair?\n[quote=Bo][CODE=json]\n{text}[/CODE][/quote]\nThanks",
    "a fence in prose": lambda text: f"My game:\n\n~~~json\n{text}~~~\nWho won?",
    "quoted": quoted,
    "quoted twice": lambda text: quoted(quoted(pretty(text), ">"), ">\u00a0"),
    "a reply": lambda text: f"On Monday, Bo wrote:\n{quoted(text)}\nLooks fine.\n-- \nAda",
    "curly quotes": curly,
    "German quotes": lambda text: curly(text, "„“"),
    "closing quotes only": lambda text: curly(pretty(text), "”″"),
    "all at once": lambda text: quoted(f"[code]\n{curly(pretty(text))}\u00a0\n[/code]").replace("\n", "\r\n"),
}


@pytest.mark.parametrize("pasting", PASTINGS)
def test_a_pasted_log_or_receipt_reads_as_the_clean_one_with_its_strings_untouched(pasting):
    data = PASTINGS[pasting](CLEAN.decode()).encode()
    assert read_log(data).export() == CLEAN
    assert verify(data) == verify(CLEAN) and verify(data).sound
    assert in_javascript(data) == in_javascript(CLEAN) and in_javascript(data)["sound"]
    receipt = {"game": "g1", "version": 2}
    assert parse_json(PASTINGS[pasting](json.dumps(receipt) + "\n").encode()) == receipt


def test_json_that_only_looks_pasted_is_left_alone():
    for value in (["`", {"a": "`"}], "> {a}", [1, "[code]"], {"a": "“b”: \u00a0"}):
        assert parse_json(json.dumps(value, ensure_ascii=False).encode()) == value
    assert parse_json(b"```\n[1, 2]\n```") == [1, 2]


def test_a_paste_that_cannot_be_undone_names_its_cause():
    with pytest.raises(Unreadable, match="mail program wraps"):
        verify(CLEAN[:200] + b"\n" + CLEAN[200:])
    assert "mail program wraps" in in_javascript(CLEAN[:200] + b"\n" + CLEAN[200:])
    with pytest.raises(Unreadable, match="double quotation mark"):
        parse_json(curly('{"a": "say “no”, twice"}').encode())


@pytest.mark.parametrize(
    "piece", [b" ", b"\n", b"{},", b'{"a":{"b":{}}}', b'"ab",', b'"ab" ', b"> 1\n", "“ab”".encode()]
)
def test_a_small_gzip_file_is_refused_before_it_takes_much_memory(piece):
    for size in (2**20, 8 * 2**20):
        data = gzip.compress(piece * (size // len(piece)), 1)
        tracemalloc.start()
        try:
            with pytest.raises(TooLarge if size > 2**20 else Unreadable):
                read_records(bounded(data, 2**20))
            assert tracemalloc.get_traced_memory()[1] < 12 * 2**20
        finally:
            tracemalloc.stop()


def test_a_second_layer_of_gzip_does_not_get_round_a_lower_limit():
    with pytest.raises(Unreadable, match="gzipped twice"):
        bounded(gzip.compress(gzip.compress(CLEAN + b" " * 2**21)), 2**20)


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [(" left", "\u00a0left", "00A0"), ("it's", "it’s", "2019"), ('"prev":"000', '"prev":"0\u200b00', "200B")],
)
def test_a_string_that_pasting_changed_is_never_mended_and_the_cause_is_named(old, new, code):
    clean = Match().play(3).send(0, m.OpenDispute(2, "So it's Bo who left.")).export()
    data = clean.replace(old.encode(), new.encode())
    with pytest.raises(Unreadable, match=rf"\(U\+{code}\) inside a string"):
        verify(data)
    assert f"(U+{code}) inside a string" in in_javascript(data)


def test_accents_that_an_editor_took_apart_are_named():
    data = unicodedata.normalize("NFD", Match().export().decode()).encode()
    with pytest.raises(Unreadable, match="combining acute accent"):
        verify(data)
    assert "combining accent" in in_javascript(data)


def test_a_receipt_with_an_unseen_character_is_unreadable_and_not_forged():
    receipt = msgspec.json.encode(Match().receipt(2)).replace(b'"hash":"', '"hash":"\u200b'.encode())
    with pytest.raises(Unreadable, match="zero width space"):
        parse_evidence(receipt)
    assert "U+200B" in in_javascript(receipt)
