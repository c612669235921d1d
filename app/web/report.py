"""A game as one HTML file that needs no network and runs no script."""

from base64 import b64encode
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup, escape

from app.web.pictures import board_svg
from domain.messages import EVERYTHING
from domain.phrases import Phrase, phrase, phrase_in, plural
from domain.table.ending import places
from domain.table.outcome import reason
from domain.table.state import Table
from domain.table.view import view
from languages import ENGLISH, Language
from replays.log.log import Log
from replays.log.reader import Reading
from replays.proof.verdict import Verification
from replays.telling.explain import explain
from replays.telling.story import SENT_IN_WORDS, moment, story, with_reasons
from replays.telling.ways import ways


def report_html(reading: Reading, verification: Verification, language: Language = ENGLISH) -> str:
    """Of a log that is not sound, it tells only what comes before the first bad version."""
    bad = verification.first_bad_version
    trusted = len(reading.records) if bad is None else bad - 1
    try:
        game = _game(reading.log(trusted), language)
    except Exception:
        # There may be no record before the bad one, or a forged deal that no seed was there to expose.
        if verification.sound:
            raise
        game = {"table": None}
    template = files(__package__).joinpath("report.html.jinja").read_text(encoding="utf-8")

    def said(value: object) -> object:
        return language.say(value) if isinstance(value, Phrase) else value

    def with_markup(message: str, **values: object) -> Markup:
        """A sentence whose placeholders may hold links."""
        return escape(language.say(message)).format(**values)

    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=said
    )
    environment.globals.update(
        phrase=phrase, phrase_in=phrase_in, plural=plural, with_markup=with_markup, moment=moment
    )
    return environment.from_string(template).render(verification=verification, lang=language.code, **game)


def _game(log: Log, language: Language) -> dict[str, Any]:
    table = log.table()
    names = log.names(table)
    ended = table.result is not None and table.game is not None
    return {
        "table": table,
        "last_hash": log.records[-1].hash,
        "names": names,
        "sent_in_words": SENT_IN_WORDS,
        "places": places(table) if ended and table.counts else None,
        "reason": reason(table, names),
        "explanation": explain(table, EVERYTHING, names),
        "story": with_reasons(story(log, table=table), table, log.records),
        "ways": sorted(ways(table, EVERYTHING, names), key=lambda way: language.say(way.name).casefold()),
        "pictures": [(version, _picture(log.table(version), names, language)) for version in _moments(table)],
    }


def _moments(table: Table) -> list[int]:
    """The end, then the deal and the thirds of play."""
    if not table.started:
        return []
    line = [step.version for step in table.line()]
    return list(dict.fromkeys([table.version, *(line[len(line) * third // 3] for third in range(3))]))


def _picture(table: Table, names: list[str], language: Language) -> str:
    # As an image, a picture's styles and ids stay its own.
    seen = view(table, EVERYTHING)
    assert seen is not None
    return b64encode(board_svg(table.rules, seen, names, language=language).encode()).decode()
