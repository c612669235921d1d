"""Finds leaks by playing twin games that differ in one secret: a shuffle, a roll or a move.

A viewer who has seen the same events in both twins must not be able to tell them apart in any other way.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

from msgspec.structs import replace

from domain.encoding import Encoding
from domain.messages import EVERYTHING, SPECTATOR, Command, Event, Rolled, Seat, Shuffled, Viewer
from domain.ruleset import AnyRuleset
from domain.shuffle import Shuffle
from domain.table.takebacks import reveals
from replays.log.changes import changes
from turnbook.testing.games import Move, Snapshot, names_for, seen
from turnbook.testing.probes import probes

Audiences: TypeAlias = Mapping[type[Event], Callable[[Any, Any], Collection[Viewer]]]
"""For a type of event, who may see it whole, given the state before it and the event."""

_CLOSE_LOOK = 8
"""Score lines and refusals are slow to compare, so after a twin's first moves only every eighth is."""


def who(viewer: Viewer) -> str:
    return "a spectator" if viewer == SPECTATOR else f"seat {viewer}"


def difference(one: object, other: object) -> str:
    found = changes(one, other)
    return str(found[0])[:300] if found else f"{one!r} -> {other!r}"[:300]


def other_result(event: Shuffled | Rolled, chance: Shuffle) -> tuple[Shuffled | Rolled, str] | None:
    """The event with one die turned or two pieces swapped, and that in words."""
    if isinstance(event, Rolled):
        if event.sides < 2 or not event.values:
            return None
        values, die = list(event.values), chance.below(len(event.values))
        values[die] = (values[die] + chance.below(event.sides - 1)) % event.sides + 1
        return replace(event, values=tuple(values)), f"one die of the roll {event.name!r}"
    if len(set(event.order)) < 2:
        return None
    # Most secrets are near the top of a pile, since the rest of it may never come into play.
    order = list(event.order)
    one = chance.below(1 + chance.below(len(order)))
    other = chance.choice([place for place, piece in enumerate(order) if piece != order[one]])
    order[one], order[other] = order[other], order[one]
    return replace(
        event, order=tuple(order)
    ), f"where {order[one]!r} and {order[other]!r} lie in {event.pile!r}"


@cache
def encoding_of(rules: AnyRuleset, players: int) -> Encoding[object] | None:
    return rules.encoding(players)


def compare(
    one: Snapshot, other: Snapshot, viewer: Viewer, secret: str, tries: Sequence[Command], scores: bool = True
) -> None:
    """Fails if the viewer can tell the positions apart. With no commands to try, the look is quick."""
    for method, here, there, advice in _channels(one, other, viewer, tries):
        if here != there and (scores or method not in ("score", "worked_score")):
            one.fail(
                f"`{method}` leaks a secret to {who(viewer)}. Two games differ only in {secret}, which "
                f"{who(viewer)} has not seen, yet it changes: {difference(here, there)}. {advice}"
            )


def _channels(
    one: Snapshot, other: Snapshot, viewer: Viewer, tries: Sequence[Command]
) -> Iterator[tuple[str, object, object, str]]:
    rules, here, there = one.rules, one.state, other.state
    advice = "Leave it out of the view, or if it is meant to be known, show it with an event."
    yield "view", rules.view(here, viewer), rules.view(there, viewer), advice
    turn = "acting" if rules.simultaneous else "to_act"
    yield (
        turn,
        one.acting,
        other.acting,
        "Everyone sees whose turn it is, so give the seat its turn either way.",
    )
    advice = "Count only the points that the viewer may know."
    yield "totals", rules.totals(here, viewer), rules.totals(there, viewer), advice
    yield "track", rules.track(here), rules.track(there), "Everyone sees the score track."
    if viewer in one.acting:
        advice = "What a seat may do, and in which order it is listed, must follow from its view."
        yield "legal", one.legal(viewer), other.legal(viewer), advice
    if not tries:
        return
    advice = "A score line's sentences and pieces may name only what the viewer may know."
    yield "score", rules.score(here, viewer), rules.score(there, viewer), advice
    names = list(map(str, range(one.players)))
    worked = [rules.worked_score(state, viewer, names) for state in (here, there)]
    yield "worked_score", worked[0], worked[1], advice
    if viewer != SPECTATOR and (encoding := encoding_of(rules, one.players)):
        numbers = [list(encoding.observe(state, viewer, ())) for state in (here, there)]
        yield "Encoding.observe", numbers[0], numbers[1], "Read only what the seat's view shows."
    for command in tries if viewer in one.acting else ():
        refusals = [each.refusal(viewer, command) for each in (one, other)]
        answers = [f"{refusal.code}: {refusal}" if refusal else "accepted" for refusal in refusals]
        advice = f"That is the answer to {command}. A refusal's code and sentence must follow from the view."
        yield "decide", answers[0], answers[1], advice


def audiences(position: Snapshot, private: Audiences) -> Iterator[tuple[int, Collection[Viewer]]]:
    """Each private event of the position's history, as its index and those who may see it."""
    rules, state = position.rules, position.rules.empty(position.players)
    for index, event in enumerate(position.history if private else ()):
        if audience := private.get(type(event)):
            yield index, audience(state, event)
        state = rules.evolve(state, event)


class Twins:
    """Follows one random game beside a twin of it, for as long as someone cannot tell them apart."""

    def __init__(
        self, game: Sequence[Move], forgotten: tuple[type[Event], ...], private: Audiences, chance: Shuffle
    ) -> None:
        self.game, self.forgotten, self.private, self.chance = game, forgotten, private, chance
        self.played = [move.command for move in game]
        self.compared = 0

    def follow(
        self,
        begin: Callable[[], Snapshot],
        begin_twin: Callable[[], Snapshot],
        secret: str,
        knows: Seat | None = None,
        most: int | None = None,
    ) -> None:
        """`knows` is the seat whose move the secret is. Without one, the secret is chance's."""
        (one, told), (other, twin_told) = _told(begin()), _told(begin_twin())
        rules, first = one.rules, one.moves
        unaware, mover = [viewer for viewer in one.viewers if viewer != knows], knows
        while one.acting or other.acting:
            self.compared += 1
            learnt = [v for v in unaware if seen(rules, one.events, v) != seen(rules, other.events, v)]
            for viewer in learnt:
                self._check_event(one, other, viewer, secret)
            if one.moves and learnt and (knows is None or mover in learnt):
                _check_reveals(one, other, learnt[0], secret)
            unaware = [viewer for viewer in unaware if viewer not in learnt]
            coming = self.game[min(one.moves, len(self.game) - 1)]
            closely = one.moves - first < 2 or one.moves % _CLOSE_LOOK == 0
            tries = probes(rules, coming.command, self.played, self.chance) if closely else []
            for viewer in unaware:
                compare(one, other, viewer, secret, tries)
                if told[viewer] != twin_told[viewer]:
                    one.fail(
                        f"`tell` leaks a secret to {who(viewer)}. Two games differ only in {secret}, yet the "
                        f"same events are told differently: {difference(told[viewer], twin_told[viewer])}. "
                        "Make a sentence from its event alone."
                    )
            mover, command = coming.seat, coming.command
            if not unaware or one.moves - first == most or not one.acting:
                return
            if mover not in other.acting or other.refusal(mover, command):
                return
            (one, told), (other, twin_told) = (
                _told(one.after(mover, command)),
                _told(other.after(mover, command)),
            )

    def _check_event(self, one: Snapshot, other: Snapshot, viewer: Viewer, secret: str) -> None:
        """What the views keep from a viewer, an event must not show them."""
        rules = one.rules
        here, there = self._unexcused(one, viewer), self._unexcused(other, viewer)
        viewers = (*one.viewers, EVERYTHING)
        differing = [v for v in viewers if rules.view(one.state, v) != rules.view(other.state, v)]
        if here != there and differing and viewer not in differing:
            one.fail(
                f"`redact` leaks a secret to {who(viewer)}. Two games differ only in {secret}, and `view` "
                f"hides that, but {shown(here, there)} Take the secret out of the event in `redact`. If "
                "it is meant to be seen, put it in the view too, or say who may see the event in the test's "
                "`private_events`."
            )

    def _unexcused(self, position: Snapshot, viewer: Viewer) -> list[Event]:
        """What the viewer saw of the last move, without the events that the test lets them see."""
        allowed = {index for index, audience in audiences(position, self.private) if viewer in audience}
        first = len(position.history) - len(position.events)
        return [
            shown
            for index, event in enumerate(position.events, first)
            for shown in seen(position.rules, [event], viewer)
            if index not in allowed and (type(event) in self.private or not isinstance(shown, self.forgotten))
        ]


def shown(here: Sequence[Event], there: Sequence[Event]) -> str:
    one, other = next(pair for pair in zip([*here, None], [*there, None], strict=False) if pair[0] != pair[1])
    return f"one shows {one or 'no event'} where the other shows {other or 'no event'}."


def _told(position: Snapshot) -> tuple[Snapshot, dict[Viewer, list[str]]]:
    """Told at once, as a server would, in case the ruleset remembers something from `decide` or `evolve`."""
    rules, names = position.rules, names_for(position.players)
    return position, {
        viewer: [rules.tell(event, names) for event in seen(rules, position.events, viewer)]
        for viewer in position.viewers
    }


def _check_reveals(one: Snapshot, other: Snapshot, viewer: Viewer, secret: str) -> None:
    if not reveals(one.rules, [*one.events, *other.events]):
        here, there = (seen(one.rules, each.events, viewer) for each in (one, other))
        one.fail(
            f"`reveals` is false for events that show {who(viewer)} something hidden. Two games differ only "
            f"in {secret}, and {shown(here, there)} Hide it in `redact`, or make `reveals` true: else a "
            "player can look and take the move back."
        )
