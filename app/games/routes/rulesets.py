"""The games that can be played."""

from typing import Any

from msgspec import Struct

from app.api.routing import Call, route
from app.games.routes.options import variant_schema
from app.looks import look_files
from app.platform.errors import Refused
from app.web.rules import RulesPage, guide_page, rules_page
from domain import registry
from domain.bots import BOTS
from domain.messages import RuleBroken
from domain.ruleset import AnyRuleset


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


def _summary(rules: AnyRuleset) -> dict[str, Any]:
    looks = look_files(rules.name)
    return {
        "name": rules.name,
        "title": rules.title,
        "min_players": rules.min_players,
        "max_players": rules.max_players,
        "rules_version": rules.rules_version,
        "summary": rules_page(rules).summary,
        "variant": variant_schema(rules),
        "script": f"/static/games/{rules.name}/page.js" if "page.js" in looks else None,
        "has_guide": "guide.md" in looks,
    }


def _shown(rules: AnyRuleset) -> RulesetShown:
    components = dict(rules.components())
    return RulesetShown(
        **_summary(rules), options=rules.option_names, piles=rules.piles, components=components
    )


@route("GET", "/v1/rulesets", Rulesets, token="none", compressed=True)
def list_rulesets(call: Call) -> Rulesets:
    """The games and the bots."""
    return Rulesets([RulesetSummary(**_summary(rules)) for rules in registry.newest()], tuple(BOTS))


@route("GET", "/v1/rulesets/{name}", RulesetShown, token="none", compressed=True)
def show_ruleset(call: Call) -> RulesetShown:
    """A game's components, so that a client needs no data of its own."""
    return _shown(named_ruleset(call.path["name"]))


@route("GET", "/v1/rulesets/{name}/rules", RulesPage, token="none", compressed=True)
def show_rules(call: Call) -> RulesPage:
    """A game's page of the manual: its rules, rulings, commands and view."""
    return rules_page(named_ruleset(call.path["name"]))


@route("GET", "/v1/rulesets/{name}/guide", RulesPage, token="none", compressed=True)
def show_guide(call: Call) -> RulesPage:
    """A game's short guide for players."""
    rules = named_ruleset(call.path["name"])
    if page := guide_page(rules.name):
        return page
    raise Refused("missing", "no_guide", f"{rules.title} has no guide for players.")


@route("GET", "/v1/games/{id}/ruleset", RulesetShown, scope="read", compressed=True)
def show_ruleset_of_game(call: Call) -> RulesetShown:
    """The rules version and the components that this game is played with, its own board or cards included."""
    return _shown(call.game().table.rules)
