"""A game up to its first difference, as a pytest case that needs no log."""

import re
from collections.abc import Mapping, Sequence
from pprint import pformat
from textwrap import indent, wrap
from typing import Any

from domain import registry
from domain.messages import EVERYTHING, RuleBroken, Seat, Value
from domain.shuffle import Dealer
from domain.table.seating import deal_key
from domain.table.vocabulary import parse_command
from replays.impact.difference import Difference
from replays.log.changes import plain
from replays.log.log import Log

_OPENING = '''"""Written by `turnbook verify --rules-version`. Each test pins what the new rules do."""
'''


class Played(Value, frozen=True):
    events: list[Any]
    """Those of the last move, or else of the deal, as JSON data."""
    scores: list[int]
    winners: list[Seat]
    to_act: list[Seat]


def play_moves(
    ruleset: str,
    rules_version: int,
    *,
    players: int,
    deal_key: str,
    moves: Sequence[tuple[Seat, Mapping[str, Any]]] = (),
    variant: Mapping[str, Any] | None = None,
    components: Mapping[str, Any] | None = None,
    deal: Mapping[str, Any] | None = None,
) -> Played:
    """Deals and plays the moves, with no table round them. Raises `RuleBroken` if one is refused."""
    rules = registry.find(ruleset, rules_version).configured(components or {}).with_variant(variant)
    dealer = Dealer(deal_key, {pile: tuple(order) for pile, order in deal.items()} if deal else None)
    events, state = rules.opening(players, dealer)
    for seat, move in moves:
        if seat not in rules.acting(state):
            raise RuleBroken("not_your_turn", "It is not your turn.")
        events, state = rules.step(state, seat, parse_command(rules, move), dealer)
    to_act = list(rules.acting(state))
    named = None if to_act else rules.winners(state)
    places = [] if to_act or (named is not None and not named) else rules.places(state)
    winners = [seat for seat, place in enumerate(places) if place == 1]
    return Played(plain(events), rules.totals(state, EVERYTHING), winners, to_act)


class Case(Value, frozen=True):
    game: str
    ruleset: str
    difference: Difference
    arguments: dict[str, Any]
    """For `play_moves`."""


def case_of(log: Log, difference: Difference) -> Case:
    assert log.seal
    table = log.table(difference.version)
    setup = table.setup
    forked = [(move.seat, move.command) for move in setup.fork.moves] if setup.fork else []
    own = [(step.actor.seat, plain(log.records[step.version - 1].command)) for step in table.line()[1:]]
    given = {"variant": table.settings.variant, "components": setup.components, "deal": setup.deal}
    arguments = {
        "players": len(table.chairs),
        "deal_key": deal_key(table, log.seal.seed),
        **{name: plain(value) for name, value in given.items() if value},
        "moves": forked + own,
    }
    return Case(log.header.game, log.header.ruleset, difference, arguments)


def as_pytest(cases: Sequence[Case], rules_version: int) -> str:
    tests = "".join(_test(number, case, rules_version) for number, case in enumerate(cases, 1))
    imports = "from turnbook.testing import play_moves\n"
    if "\n    with pytest.raises(" in tests:
        imports = f"import pytest\n\nfrom turnbook.game import RuleBroken\n{imports}"
    return f"{_OPENING}\n{imports}{tests}"


def _test(number: int, case: Case, rules_version: int) -> str:
    found = case.difference
    name = "_".join(re.findall("[a-z0-9]+", f"{case.ruleset} {found.cause}".lower()))[:70]
    # Players' names are in it, and must not be able to end the comment.
    about = f"Game {case.game}, version {found.version}. {found.sentence}"
    about = "".join(each if each.isprintable() else " " for each in about)
    arguments = "".join(f"    {key}={_literal(value)},\n" for key, value in case.arguments.items())
    call = f"play_moves(\n    {case.ruleset!r},\n    {rules_version},\n{arguments})"
    body = [*(f"# {line}" for line in wrap(about, 100)), _checks(case, rules_version, call)]
    return f"\n\ndef test_{number}_{name}():\n" + indent("\n".join(body), "    ") + "\n"


def _checks(case: Case, rules_version: int, call: str) -> str:
    try:
        played = play_moves(case.ruleset, rules_version, **case.arguments)
    except RuleBroken as refusal:
        expected = f"assert refusal.value.code == {refusal.code!r}"
        return f"with pytest.raises(RuleBroken) as refusal:\n{indent(call, '    ')}\n{expected}"
    except Exception:
        return f"# This fails until the rules no longer raise here.\n{call}"
    checks = (
        f"assert game.{name} == {_literal(getattr(played, name), '')}" for name in Played.__struct_fields__
    )
    return "\n".join([f"game = {call}", *checks])


def _literal(value: Any, margin: str = "    ") -> str:
    if isinstance(value, list) and value and not isinstance(value[0], int):
        items = "".join(f"{pformat(item, width=90, compact=True, sort_dicts=False)},\n" for item in value)
        return f"[\n{indent(items, margin + '    ')}{margin}]"
    return repr(value)
