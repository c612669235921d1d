"""What single cards score now, or would if they were played."""

from functools import lru_cache

from msgspec.structs import replace

from domain.dartmoor import components as c
from domain.dartmoor.cards import Cards, ShownFace
from domain.dartmoor.forest import obstacle, slots_of
from domain.dartmoor.score import Survey
from domain.dartmoor.state import Dweller, Host
from domain.dartmoor.view import View
from domain.dartmoor.wording import noun
from domain.ruleset import with_item
from domain.words import counted

_survey = lru_cache(maxsize=256)(Survey)


class Worth:
    def __init__(self, cards: Cards, view: View) -> None:
        self._cards, self._view = cards, view
        self._table = [_survey(cards, player.forest, len(player.cave_cards)) for player in view.players]

    def in_forest(self, seat: int, face: Host | Dweller, host: Host) -> tuple[str, str]:
        """The card's points as its face shows them, and in a sentence."""
        survey, species = self._table[seat], self._cards.species[face.species]
        rule = species.scoring
        if isinstance(rule, c.DistinctSets | c.CopiesTable):
            source, group = species.id, f"{species.name} cards"
            if isinstance(rule, c.DistinctSets):
                source, group = rule.tag, noun(rule.tag, True)
            return "set", f"This forest's {group} score {counted(survey.together()[source], 'point')} now."
        points = survey.points(face, host, self._table)
        return str(points) if rule.kind != "none" else "", f"It scores {counted(points, 'point')} now."

    def if_played(self, seat: int, face: ShownFace) -> str:
        """What the face would add to the seat's score in its best slot, before any effect."""
        totals = [self._total(seat, hosts) for hosts in self._forests_with(seat, face)]
        if not totals:
            return "There is no slot for it yet."
        gain = max(totals) - self._total(seat, self._view.players[seat].forest)
        return f"Placing it now would add {'up to ' * (len(set(totals)) > 1)}{counted(gain, 'point')}."

    def _forests_with(self, seat: int, face: ShownFace) -> list[tuple[Host, ...]]:
        cards, hosts = self._cards, self._view.players[seat].forest
        if face.half == "whole":
            return [(*hosts, Host("", face.species, face.symbol))]
        forests = {}
        for index, host in enumerate(hosts):
            slots, filled = slots_of(cards, host), {dweller.slot for dweller in host.dwellers}
            for slot in slots:
                if c.HALF_FOR[slot] == face.half and not obstacle(
                    cards, host, cards.species[face.species], slot
                ):
                    # Slots score alike, unless they are on a moor, are doubled, or complete a tree.
                    rule = cards.species[host.species].scoring
                    full = filled | {slot} == set(c.TREE_SLOTS)
                    kind = slots, isinstance(rule, c.DoubleBelow) and rule, full and index + 1
                    dwellers = (*host.dwellers, Dweller("", face.species, face.symbol, slot))
                    forests[kind] = with_item(hosts, index, replace(host, dwellers=dwellers))
        return list(forests.values())

    def _total(self, seat: int, hosts: tuple[Host, ...]) -> int:
        own = _survey(self._cards, hosts, len(self._view.players[seat].cave_cards))
        table = [*self._table[:seat], own, *self._table[seat + 1 :]]
        return own.settled + sum(own.points(face, host, table) for face, host in own.contested)
