"""Where `expert` would put each card in a forest, and what the place adds: slots won or used, and points."""

from collections import Counter

from domain.dartmoor import components as c
from domain.dartmoor.bots.harvest import Harvest, Sort
from domain.dartmoor.bots.prospects import reach
from domain.dartmoor.cards import Cards, Face
from domain.dartmoor.legal import Plays
from domain.dartmoor.messages import PlayCard
from domain.dartmoor.state import Forest, Host

Place = tuple[float, int | None, c.Slot | None]
"""What it adds, the host and the slot."""


class Places:
    def __init__(self, cards: Cards, harvest: Harvest, forest: Forest) -> None:
        self.cards, self.harvest, self.forest, self.weights = cards, harvest, forest, harvest.weights
        self._free: Counter[str] = Counter()
        for host in forest.hosts:
            taken = [dweller.slot for dweller in host.dwellers]
            for slot in c.MOOR_SLOTS if self._is_moor(host) else c.TREE_SLOTS:
                if slot not in taken:
                    self._free.update(_KINDS[slot])
        self._best: dict[tuple[int, str], Place | None] = {}

    def _is_moor(self, host: Host) -> bool:
        return self.cards.species[host.species].position == "moor"

    def _nth_slot(self, kind: str, number: int) -> float:
        """What a free slot is worth, if it is the forest's first of the kind, its second, and so on."""
        weights = self.weights
        worth = {"top": weights.top_slot, "bottom": weights.bottom_slot}.get(
            kind, weights.moor_slot if kind.startswith("moor") else weights.side_slot
        )
        for _ in range(number - 1):
            worth *= weights.next_slot
        return worth * self.harvest.slot

    def _filled(self, empty: int) -> float:
        """The chance that a host with so many empty slots is filled."""
        return reach(empty, self.harvest.turns * self.weights.filling * (1 + empty / 2))

    def new_host(self, species: c.Species) -> float:
        points, gained = 0.0, Counter[str]()
        for slot in c.MOOR_SLOTS if species.position == "moor" else c.TREE_SLOTS:
            for kind in _KINDS[slot]:
                gained[kind] += 1
                points += self._nth_slot(kind, self._free[kind] + gained[kind])
        rule = species.scoring
        if type(rule) is c.IfHostFull and species.position != "moor":
            points += rule.points * self._filled(len(c.TREE_SLOTS))
        elif type(rule) is c.IfOnMoor and species.position == "moor":
            points += rule.points
        elif type(rule) is c.DoubleBelow:
            points += 2 * self.weights.doubling_slot * self.harvest.slot
        return points

    def at(self, sort: Sort, index: int, slot: c.Slot) -> float:
        host, species, points = self.forest.hosts[index], self.cards.species, 0.0
        taken = {dweller.slot for dweller in host.dwellers}
        for kind in _KINDS[slot] if slot not in taken else ():
            points -= self._nth_slot(kind, self._free[kind])
        rule = species[host.species].scoring
        if self._is_moor(host):
            points += sort.rule.points if type(sort.rule) is c.IfOnMoor else 0
            if type(rule) is c.DoubleBelow and c.HALF_FOR[slot] == "bottom":
                points -= self.weights.doubling_slot * self.harvest.slot
                if rule.tag in sort.species.tags:
                    points += (
                        sort.rule.points if type(sort.rule) is c.IfOnMoor else self.harvest.own[sort.index]
                    )
            return points
        before, after = (self._filled(len(c.TREE_SLOTS) - len(slots)) for slots in (taken, taken | {slot}))
        for there in (rule, *[species[dweller.species].scoring for dweller in host.dwellers]):
            if type(there) is c.IfHostFull:
                points += there.points * (after - before)
        return points + (sort.rule.points * after if type(sort.rule) is c.IfHostFull else 0.0)

    def best(self, face: Face, sort: Sort) -> Place | None:
        """None if the face has no place in the forest."""
        key = sort.index, face.half
        if key not in self._best:
            found: Place | None = None
            if face.half == "whole":
                found = self.new_host(face.species), None, None
            else:
                for play in Plays(self.cards, [""], [self.forest.room & face.mask], []):
                    assert type(play) is PlayCard and play.host is not None and play.slot
                    points = self.at(sort, play.host, play.slot)
                    if found is None or points > found[0]:
                        found = points, play.host, play.slot
            self._best[key] = found
        return self._best[key]

    def later(self, sort: Sort) -> float:
        """A rough `best`, for a face that needs a new host first."""
        rule = sort.rule
        points = 0.7 * rule.points if type(rule) is c.IfOnMoor or type(rule) is c.IfHostFull else 0.0
        return (points - self.weights.side_slot) * self.harvest.slot


def fits(species: c.Species, host: c.Species) -> bool:
    """Whether a dweller can go on an empty host."""
    if species.placement == "with_bird":
        return False
    return species.position != "side" if host.position == "moor" else species.placement != "moor_only"


_KINDS: dict[str, tuple[str, ...]] = {
    **{slot: (slot,) for slot in c.TREE_SLOTS},
    **{slot: (c.HALF_FOR[slot], f"moor {c.HALF_FOR[slot]}") for slot in c.MOOR_SLOTS},
}
"""A moor's slots take any top or bottom card, and some that nothing else takes."""
