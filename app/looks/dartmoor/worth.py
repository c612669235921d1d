"""What single cards score now, or would if they were played."""

from functools import lru_cache

from msgspec.structs import replace

from domain.dartmoor import components as c
from domain.dartmoor.cards import Cards, ShownFace
from domain.dartmoor.forest import obstacle, slots_of
from domain.dartmoor.nouns import noun
from domain.dartmoor.score import Survey
from domain.dartmoor.state import Dweller, Host
from domain.dartmoor.view import View
from domain.phrases import named, phrase, phrase_in, plural
from domain.ruleset import with_item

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
            group: str
            source, group = species.id, phrase("{species} cards", species=named(species.name))
            if isinstance(rule, c.DistinctSets):
                source, group = rule.tag, noun(rule.tag, True)
            # Translators: on a card, in place of its points. There is room for three letters.
            return phrase_in("card mark", "set"), plural(
                "This forest's {group} score {n} point now.",
                "This forest's {group} score {n} points now.",
                survey.together()[source],
                group=group,
            )
        points = survey.points(face, host, self._table)
        sentence = plural("It scores {n} point now.", "It scores {n} points now.", points)
        return str(points) if rule.kind != "none" else "", sentence

    def if_played(self, seat: int, face: ShownFace) -> str:
        """What the face would add to the seat's score in its best slot, before any effect."""
        totals = [self._total(seat, hosts) for hosts in self._forests_with(seat, face)]
        if not totals:
            return phrase("There is no slot for it yet.")
        gain = max(totals) - self._total(seat, self._view.players[seat].forest)
        if len(set(totals)) > 1:
            return plural(
                "Placing it now would add up to {n} point.",
                "Placing it now would add up to {n} points.",
                gain,
            )
        return plural("Placing it now would add {n} point.", "Placing it now would add {n} points.", gain)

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
