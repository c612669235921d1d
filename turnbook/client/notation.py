"""Reads a player's text on this machine, so that the server has no say in which commands get signed."""

from collections.abc import Callable, Mapping
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

import msgspec

from domain import registry
from domain.messages import Command, RuleBroken
from domain.notation.reader import NO_MOVE, UnclearMove, read_moves
from domain.ruleset import AnyRuleset
from languages import ENGLISH, Language
from turnbook.client.connection import Refused


class Position(NamedTuple):
    """A game's reply in the rules' own types."""

    rules: AnyRuleset
    view: Any
    seat: int
    legal: list[Command]

    def read(
        self, text: str, names: Mapping[str, str] | None = None, language: Language = ENGLISH
    ) -> list[Command]:
        if not self.legal:
            raise RuleBroken("not_your_turn", NO_MOVE)
        return read_moves(self.rules, self.view, self.seat, self.legal, text, names, language)


def position_of(game: Mapping[str, Any], components: Callable[[], Any]) -> Position:
    """Raises `RuleBroken` if the game is not installed here, or the reply does not fit its rules."""
    rules = registry.find(game["ruleset"], game["rules_version"])
    if "components" in game["fixed"] or game["parent"] is not None:
        rules = rules.configured(dict.fromkeys(rules.option_names, components()))
    rules = rules.with_variant(game["settings"].get("variant"))
    # Only the game's own types, so that no server can list a resignation among the moves.
    move: Any = reduce(or_, rules.commands)
    try:
        legal = msgspec.convert(game["legal"], list[move])
        view = msgspec.convert(game["view"], rules.view_type) if game["view"] or legal else None
    except msgspec.ValidationError as fault:
        raise RuleBroken("wrong_shape", f"The server's game is no game of {rules.title}: {fault}.") from None
    return Position(rules, view, game["seat"], legal)


def as_refused(broken: RuleBroken, language: Language) -> Refused:
    """As the API would have refused the text."""
    problem: dict[str, Any] = {
        "code": broken.code,
        "detail": language.say(broken.sentence),
        "rule": broken.ruling,
    }
    if isinstance(broken, UnclearMove):
        problem["candidates"] = broken.candidates
    return Refused(422, problem)
