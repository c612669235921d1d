"""Every version of every installed game, found through the entry point group `turnbook.games`."""

import inspect
import logging
import re
from collections.abc import Iterator
from threading import RLock

import msgspec

from domain import plugins
from domain.messages import RuleBroken
from domain.phrases import all_of, chained, one_of, phrase
from domain.ruleset import AnyRuleset, Ruleset
from domain.table.vocabulary import command_union, event_union
from domain.words import listed

_RULESETS: list[AnyRuleset] | None = None
"""Loaded on first use, so that a game's own module may import this one."""
_SKIPPED: dict[str, str] = {}
_LOADING = RLock()
_NEEDED = ("name", "commands", "events", "view_type")


def register(ruleset: AnyRuleset) -> None:
    """Adds a game to this process alone. An entry point adds it to every process."""
    if not any(known.rules_version == ruleset.rules_version for known in _versions(ruleset.name)):
        _known().append(ruleset)


def names() -> list[str]:
    return sorted({ruleset.name for ruleset in _known()})


def find(name: str, rules_version: int | None = None) -> AnyRuleset:
    """The named game at that version, or at its newest."""
    found = {ruleset.rules_version: ruleset for ruleset in _versions(name)}
    if not found:
        hint = (
            phrase("Its plug-in failed to load.")
            if name in _SKIPPED
            else phrase("Choose {choices}.", choices=one_of(names()))
        )
        raise RuleBroken(
            "unknown_ruleset", chained([phrase("There is no ruleset {name}.", name=repr(name)), hint])
        )
    wanted = max(found) if rules_version is None else rules_version
    if wanted not in found:
        raise RuleBroken(
            "unknown_rules_version",
            phrase(
                "This Turnbook has no version {n} of {name}; it has {items}.",
                n=wanted,
                name=name,
                items=all_of(sorted(found)),
            ),
        )
    return found[wanted]


def newest() -> list[AnyRuleset]:
    return [find(name) for name in names()]


def versions() -> list[AnyRuleset]:
    """Every version of every game, by name and then from the oldest."""
    return sorted(_known(), key=lambda ruleset: (ruleset.name, ruleset.rules_version))


def skipped() -> dict[str, str]:
    """The entry points that failed to load, and why."""
    _known()
    return dict(_SKIPPED)


def _versions(name: str) -> list[AnyRuleset]:
    return [ruleset for ruleset in _known() if ruleset.name == name]


def _known() -> list[AnyRuleset]:
    global _RULESETS
    with _LOADING:
        if _RULESETS is None:
            _RULESETS = []
            try:
                _load()
            except BaseException:
                _RULESETS = None  # An interruption is no plug-in's fault, so the next use starts again.
                raise
        return _RULESETS


def _load() -> None:
    _SKIPPED.clear()
    for entry in plugins.offered("turnbook.games", "domain", "ruleset"):
        try:
            brought = list(_rulesets_in(entry.load()))
            if not brought:
                raise TypeError("it holds no Ruleset with a name")
            for ruleset in brought:
                _check(ruleset)
        except (Exception, SystemExit) as fault:
            _SKIPPED[entry.name] = why = plugins.reason(fault)
            logging.getLogger(__name__).warning("Skipped the game %s (%s). %s", entry.name, entry.value, why)
        else:
            for ruleset in brought:
                register(ruleset)


def _rulesets_in(named: object) -> Iterator[AnyRuleset]:
    """An entry point names a ruleset, its class, a list of either, or a module that holds such classes."""
    if inspect.ismodule(named):
        classes = [
            each for _, each in inspect.getmembers(named, inspect.isclass) if issubclass(each, Ruleset)
        ]
        games = [each for each in classes if hasattr(each, "name")]
        # With nothing else to offer, an unfinished class is tried, for an error that names what it lacks.
        named = [each for each in games if not inspect.isabstract(each)] or games
    for each in named if isinstance(named, list | tuple) else [named]:
        ruleset = each() if inspect.isclass(each) and issubclass(each, Ruleset) else each
        if not isinstance(ruleset, Ruleset):
            raise TypeError(f"{each!r} is not a Ruleset")
        yield ruleset


def _check(ruleset: AnyRuleset) -> None:
    """Finds now what would otherwise break the routes and the description that all games share."""
    kind = type(ruleset)
    if missing := [name for name in _NEEDED if not hasattr(ruleset, name)]:
        raise TypeError(f"{kind.__name__} has no {listed(missing, 'or')}")
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", ruleset.name):
        raise ValueError(f"the name {ruleset.name!r} is not up to 40 small letters, digits, _ and -")
    for known in _versions(ruleset.name):
        if known.rules_version == ruleset.rules_version and type(known) is not kind:
            raise ValueError(f"version {known.rules_version} of {known.name} is installed already")
    if not kind.__module__.startswith("domain."):
        # Turnbook's own games are spared this at each start, since its tests check them.
        types = [command_union(kind), event_union(kind), ruleset.view_type, ruleset.variant_type]
        msgspec.json.schema_components(types)
