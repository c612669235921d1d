"""The games that can be played."""

from typing import Any

from flask import Response
from msgspec import Struct

from app.api.pictures import written_in
from app.api.routing import Call, json_response, route
from app.games.routes.options import variant_schema
from app.looks import look_files
from app.platform.errors import Refused
from app.web.rules import RulesPage, guide_page, rules_page, summary
from domain import registry
from domain.bots import BOTS
from domain.messages import RuleBroken
from domain.phrases import phrase
from domain.ruleset import AnyRuleset
from languages import ENGLISH, Language


class RulesetSummary(Struct):
    name: str
    title: str
    min_players: int
    max_players: int
    rules_version: int
    summary: str
    variant: dict[str, Any] | None
    """The JSON Schema of `options.variant`, for a game that has one."""
    script: str | None
    """The path of the game's page script, if it has one."""
    has_guide: bool


class Rulesets(Struct):
    rulesets: list[RulesetSummary]
    bots: tuple[str, ...]


class RulesetShown(RulesetSummary):
    options: tuple[str, ...]
    piles: tuple[str, ...]
    components: dict[str, Any]


def named_ruleset(name: str) -> AnyRuleset:
    try:
        return registry.find(name)
    except RuleBroken as unknown:
        raise Refused("missing", unknown.code, unknown.sentence) from None


def _summary(rules: AnyRuleset, language: Language) -> dict[str, Any]:
    looks = look_files(rules.name)
    return {
        "name": rules.name,
        "title": rules.title,
        "min_players": rules.min_players,
        "max_players": rules.max_players,
        "rules_version": rules.rules_version,
        "summary": summary(rules, language),
        "variant": variant_schema(rules),
        "script": f"/static/games/{rules.name}/page.js" if "page.js" in looks else None,
        "has_guide": "guide.md" in looks,
    }


def _shown(rules: AnyRuleset, language: Language) -> RulesetShown:
    components = dict(rules.components())
    return RulesetShown(
        **_summary(rules, language), options=rules.option_names, piles=rules.piles, components=components
    )


@route("GET", "/v1/rulesets", Rulesets, token="none", compressed=True)
def list_rulesets(call: Call) -> Rulesets:
    """The games and the bots."""
    games = [RulesetSummary(**_summary(rules, call.language)) for rules in registry.newest()]
    return Rulesets(games, tuple(BOTS))


@route("GET", "/v1/rulesets/{name}", RulesetShown, token="none", compressed=True)
def show_ruleset(call: Call) -> RulesetShown:
    """A game's components, so that a client needs no data of its own."""
    return _shown(named_ruleset(call.path["name"]), call.language)


@route("GET", "/v1/rulesets/{name}/rules", RulesPage, token="none", compressed=True)
def show_rules(call: Call) -> Response:
    """A game's page of the manual: its rules, rulings, commands and view. It is always in English."""
    return written_in(ENGLISH, json_response(rules_page(named_ruleset(call.path["name"])), ENGLISH))


@route("GET", "/v1/rulesets/{name}/guide", RulesPage, token="none", compressed=True)
def show_guide(call: Call) -> Response:
    """A game's short guide for players."""
    rules = named_ruleset(call.path["name"])
    if found := guide_page(rules.name, call.language):
        page, language = found
        return written_in(language, json_response(page, language))
    raise Refused("missing", "no_guide", phrase("{title} has no guide for players.", title=rules.title))


@route("GET", "/v1/games/{id}/ruleset", RulesetShown, scope="read", compressed=True)
def show_ruleset_of_game(call: Call) -> RulesetShown:
    """The rules version and the components that this game is played with, its own board or cards included."""
    return _shown(call.game().table.rules, call.language)
