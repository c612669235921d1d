"""Reads a language's catalogues, for the server and for the page."""

import logging
import re
from collections.abc import Iterator
from functools import cache
from gettext import GNUTranslations
from io import BytesIO

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from languages.folders import files_of

_log = logging.getLogger(__name__)

PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_TAG = re.compile(r"</?\w+>")
_FORM = re.compile(r"\|([a-z_]+)=")
_FOR_THE_PAGE = (".js", ".html", ".json")
_NUMBERS = range(200)


def forms(translation: str) -> dict[str, str]:
    """Those of `карта|acc=карту` by name. The first has none."""
    first, *others = _FORM.split(translation)
    return {"": first, **dict(zip(others[::2], others[1::2], strict=True))}


def strings(either: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Babel gives a message with plurals as several strings, and any other as one."""
    return [either] if isinstance(either, str) else list(either or [""])


def _marks(text: str) -> set[str]:
    return {f"{{{name}}}" for name, _ in PLACEHOLDER.findall(text)} | set(_TAG.findall(text))


def _compiled(catalogue: Catalog) -> GNUTranslations:
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return GNUTranslations(compiled)


@cache
def plural_places(code: str) -> list[int]:
    """Which of a message's plurals each small number takes."""
    probe = Catalog(code, fuzzy=False)
    probe.add(("one", "many"), tuple(map(str, range(probe.num_plurals))))
    chooser = _compiled(probe)
    return [int(chooser.ngettext("one", "many", n)) for n in _NUMBERS]


def fault(message: Message, code: str) -> str | None:
    """Why a translation cannot be used, if it cannot."""
    translations, places = strings(message.string), plural_places(code)
    if message.fuzzy or not all(translations):
        return "It is not translated."
    if message.pluralizable and len(translations) <= max(places):
        return "It lacks a plural."
    wanted = set().union(*map(_marks, strings(message.id)))
    for place, translation in enumerate(translations):
        # A plural that serves one number alone may spell it out. Russian's first also serves 21.
        spelt = {"{n}"} if message.pluralizable and places.count(place) == 1 else set()
        for text in forms(translation).values():
            if differing := (_marks(text) ^ wanted) - (spelt & wanted):
                return f"Its placeholders differ: {', '.join(sorted(differing))}."
    return None


def _usable(code: str) -> Iterator[Message]:
    """A message that is left out stays English."""
    for file in files_of(code, ".po"):
        with file.open("rb") as opened:
            messages = [message for message in read_po(opened, locale=code) if message.id]
        for message in messages:
            if not (why := fault(message, code)):
                yield message
            elif all(strings(message.string)) and not message.fuzzy:
                _log.warning("Skipped %r in %s/%s. %s", message.id, code, file.name, why)


def _key(message: Message) -> str:
    """As gettext joins a context and a message."""
    return "\x04".join(filter(None, [message.context, strings(message.id)[0]]))


def translations(code: str) -> GNUTranslations:
    """Where two catalogues have one message, the first counts."""
    merged = Catalog(code, fuzzy=False)
    for message in _usable(code):
        if merged.get(strings(message.id)[0], message.context) is None:
            merged[message.id] = message
    return _compiled(merged)


def for_the_page(code: str, folder: str = "") -> dict[str, str | dict[str, str]]:
    """The messages that scripts use, or those in one folder. Plurals go by `Intl.PluralRules`' names."""
    kind = Locale.parse(code).plural_form
    places = plural_places(code)
    kinds = {"other": max(places)} | {kind(n): place for n, place in enumerate(places)}
    found: dict[str, str | dict[str, str]] = {}
    for message in _usable(code):
        if any(path.startswith(folder) and path.endswith(_FOR_THE_PAGE) for path, _ in message.locations):
            said = strings(message.string)
            each = {name: said[place] for name, place in kinds.items()} if message.pluralizable else said[0]
            found.setdefault(_key(message), each)
    return found
