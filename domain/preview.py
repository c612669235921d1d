"""What a seat's own commands would lead to, so that a page can plan a turn without knowing the rules.

They are played on a guess made from the seat's view, so a preview cannot show anything hidden.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from domain.messages import SPECTATOR, Command, Event, RuleBroken, Seat
from domain.phrases import phrase
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer, Shuffle


class Preview(NamedTuple):
    state: Any
    """After the commands, or just before they would reveal something or end the game."""
    stopped: bool
    """Whether they reveal something, so that nothing more can be planned."""
    events: list[list[Event]]
    """For each command, those that are certain."""
    placed: list[str]
    total: int
    """The seat's points after the commands, as far as they are sure."""


def preview(rules: AnyRuleset, view: Any, seat: Seat, commands: Sequence[Command]) -> Preview:
    state = rules.guess(view, Shuffle("preview"))
    stopped, certain, placed = False, [], list[str]()
    sure = None
    for command in commands:
        if stopped:
            raise RuleBroken(
                "not_foreseen", phrase("A preview ends with the first command that reveals something.")
            )
        if seat not in rules.acting(state):
            raise RuleBroken("not_your_turn", phrase("Your turn ends before the last of these commands."))
        events = rules.decide(state, seat, command)
        before, blind = state, 0
        for event in events:
            after = rules.evolve(state, event)
            # The end of a game may turn everything face up, without an event for each piece.
            if rules.reveals(event) or not rules.acting(after):
                break
            placed += rules.placed(state, event)
            state, blind = after, blind + 1
        seen = [shown for event in events[:blind] if (shown := rules.redact(event, seat))]
        certain.append(seen + _public(rules, events[blind:]))
        stopped = blind < len(events) or bool(rules.chance(state, Dealer("preview")))
        sure = rules.sure_total(before, seat, command) if stopped else None
    return Preview(state, stopped, certain, placed, rules.totals(state, seat)[seat] if sure is None else sure)


def _public(rules: AnyRuleset, events: Sequence[Event]) -> list[Event]:
    """As onlookers would see them, up to the first that would show them a guessed piece."""
    seen = []
    for event in events:
        shown = rules.redact(event, SPECTATOR)
        if shown == event and rules.reveals(event):
            break
        if shown:
            seen.append(shown)
    return seen
