"""What to call the things that `Ruleset.features` gives as `kind:id`."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from domain import registry
from domain.phrases import Phrase, capital, named, phrase, phrase_in

# Kinds and ids are looked up as names, so a plug-in's catalogue can have its own. These are our games'.
_IN_NO_DATA_FILE = (
    *(phrase_in("name", "component"), phrase_in("name", "species"), phrase_in("name", "cave")),
    *(phrase_in("name", "cloud"), phrase_in("name", "variety"), phrase_in("name", "majority")),
    *(phrase_in("name", "Joker"), phrase_in("name", "Buy back")),
    *(phrase_in("name", "Another turn"), phrase_in("name", "Domino")),
)


def kind_of(feature: str) -> Phrase:
    return named(feature.partition(":")[0] if ":" in feature else "component")


def spelt(feature: str) -> str:
    """Its id as words."""
    return str(capital(feature.split(":", 1)[-1].replace("_", " ")))


def name_of(ruleset: str, feature: str) -> Phrase:
    return capital(named(_names(ruleset).get(feature.split(":", 1)[-1]) or spelt(feature)))


def label(ruleset: str, feature: str) -> Phrase:
    name = name_of(ruleset, feature)
    return phrase("{kind}: {name}", kind=capital(kind_of(feature)), name=name) if ":" in feature else name


@cache
def _names(ruleset: str) -> dict[str, str]:
    return dict(_named_in(dict(registry.find(ruleset).components())))


def _named_in(data: Any) -> Iterator[tuple[str, str]]:
    if isinstance(data, dict):
        if isinstance(data.get("id"), str) and isinstance(data.get("name"), str):
            yield data["id"], data["name"]
        data = list(data.values())
    for each in data if isinstance(data, list) else ():
        yield from _named_in(each)
