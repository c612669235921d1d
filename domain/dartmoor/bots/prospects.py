"""What a forest can expect to score, and what each card would add to it.

Everything comes from the card file, so a game with its own cards gets the same judgement.
"""

from collections import Counter, defaultdict

from domain.dartmoor import components as c
from domain.dartmoor.bots.profiles import CAVE, Deck, Key, Profile, tally
from domain.dartmoor.cards import Face
from domain.dartmoor.state import Forest, Host
from domain.messages import Value

_PLACED = (c.IfOnMoor, c.IfHostFull)
_SLOT_RUN = (0.0, 1.0, 1.6, 1.95, 2.15, 2.25)
"""The worth of so many free slots of one kind, against that of one."""
FILLING = 0.15
"""The chance that a given slot is filled in a turn, once that would score."""


class Style(Value, frozen=True):
    """How a bot weighs things. Worths are in points."""

    card: float
    """A card in the hand, as payment. A turn is worth two."""
    slot: float
    """The first free slot of a kind."""
    plays: float = 0.0
    """Cards that the forest is expected to gain a turn."""
    scorers: float = 0.0
    """The same, for the cards to come that will score what is there."""
    focus: float = 0.0
    """How much more of something a seat collects for each point that it pays."""
    synergy: float = 0.0
    """The chance that another card of the hand gets played too."""
    holding: float = 0.5
    """The part of a good card's surplus that counts while it is still in the hand."""
    denial: float = 0.0
    """The part that counts of what the clearing offers the next seat."""


def reach(needed: float, expected: float) -> float:
    """Roughly the chance of getting what is needed, when so many are expected."""
    if needed <= 0:
        return 1.0
    ratio = expected / needed
    power = ratio if needed <= 1 else ratio * ratio if needed <= 2 else ratio * ratio * ratio
    return power / (power + 0.7)


class Prospects:
    """One forest with so many turns to go, against rivals who have what `rivals` tallies."""

    def __init__(
        self,
        deck: Deck,
        style: Style,
        turns: float,
        forest: Forest,
        cave_cards: int,
        rivals: list[defaultdict[Key, int]],
    ) -> None:
        self.deck, self.style, self.turns, self.forest, self.rivals = deck, style, turns, forest, rivals
        self.have, self.faces = tally(deck, forest, cave_cards)
        self.card = style.card * reach(2, turns)
        self.slot = style.slot * reach(2, turns / 3)
        self.demand: defaultdict[Key, float] = defaultdict(float)
        """What one more of each would add to the cards that are there."""
        self._places: dict[Profile | str, float] = {}
        self._gains: dict[Profile, float] = {}
        for profile, copies in self.faces.items():
            if type(profile.rule) is c.Per:
                for key in profile.counts:
                    self.demand[key] += copies * profile.rule.points
        for tag, _ in forest.permanents:
            self.demand[f"tag:{tag}"] += self.card
        steps = [
            (profile.counts, copies * (self._own(profile, 1) - self._own(profile, 0)))
            for profile, copies in self.faces.items()
            if type(profile.rule) in (c.Tiers, c.Most)
        ]
        for keys, step in steps:
            for key in keys:
                self.demand[key] += step
        self.free = Counter([kind for host in forest.hosts for kind in self._free_slots(host)])

    def more(self, key: Key, eagerness: float = 0.0) -> float:
        """How many more of these the forest is expected to get."""
        pull = max(0.0, min(8.0, self.demand[key] / 2 + eagerness))
        return self.deck.supply.get(key, 0.0) * self.turns * self.style.plays * (1 + self.style.focus * pull)

    def _own(self, profile: Profile, extra: int, new: bool = False) -> float:
        """What one face is expected to score wherever it lies, with `extra` more of what it counts."""
        rule, count, more = profile.rule, extra, 0.0
        if type(rule) is c.Fixed:
            return rule.points
        for key in profile.counts:
            count += self.have[key]
            more += self.more(key, self.demand[key] / 2 + 1 if new else 0.0)
        if type(rule) is c.Per:
            return rule.points * (count + more)
        if type(rule) is c.Tiers:
            points, below = 0.0, 0
            for step in rule.steps:
                points += (step.points - below) * reach(step.min - count, more)
                below = step.points
            return points
        if type(rule) is c.Most:
            ahead = count + 0.5 - max([sum([rival[key] for key in profile.counts]) for rival in self.rivals])
            chance = 0.5 + 0.5 * ahead / (abs(ahead) + more / 2)
            return rule.otherwise + (rule.points - rule.otherwise) * chance
        return 0.0

    def _table(self, table: tuple[int, ...], size: int, more: float) -> float:
        """The expected points of a group of this size."""
        size = min(size, len(table) - 1)
        points = float(table[size])
        for larger in range(size + 1, min(len(table), size + 6)):
            points += (table[larger] - table[larger - 1]) * reach(larger - size, more)
        return points

    def _groups(self, profile: Profile) -> tuple[tuple[int, ...], list[int], float]:
        """For a face that scores in a group: the table, the groups' sizes, and how many may join them."""
        rule = profile.rule
        if type(rule) is c.CopiesTable:
            return rule.table, [self.have[profile.copy]], self.more(profile.copy, 8)
        assert type(rule) is c.DistinctSets
        copies = {each.copy: self.have[each.copy] for each in self.faces if rule.tag in each.species.tags}
        sizes = [
            sum([n > nth for n in copies.values()]) for nth in range(max(copies.values(), default=0) + 1)
        ]
        return rule.table, sizes, self.more(f"tag:{rule.tag}", 4) * 0.6

    def _group_gain(self, table: tuple[int, ...], size: int, more: float, smaller: int) -> float:
        return self._table(table, size, more) - self._table(table, smaller, more)

    def _free_slots(self, host: Host) -> list[str]:
        moor = self.deck.profiles[host.species, None].species.position == "moor"
        taken = [dweller.slot for dweller in host.dwellers]
        return [
            f"moor {c.HALF_FOR[slot]}" if moor else slot
            for slot in (c.MOOR_SLOTS if moor else c.TREE_SLOTS)
            if slot not in taken
        ]

    def room(self, free: Counter[str]) -> float:
        """The worth of free slots. A moor's take any top or bottom card, and some that nothing else takes."""
        top, bottom = free["moor top"], free["moor bottom"]
        points = 0.0
        for count in (top, bottom):
            points += 0.5 * _SLOT_RUN[min(count, 5)]
        for count in (free["left"], free["right"], free["top"] + top, free["bottom"] + bottom):
            points += _SLOT_RUN[min(count, 5)]
        return points * self.slot

    def _full(self, empty: int) -> float:
        """The chance that a host with so many empty slots is filled."""
        return reach(empty, self.turns * FILLING * (1 + empty / 2))

    def _at(self, host: Host, new: Profile | None = None, slot: c.Slot | None = None) -> float:
        """The points that depend on where cards lie, at one host, perhaps with a new dweller."""
        profiles = self.deck.profiles
        own = profiles[host.species, host.symbol]
        there = [(profiles[dweller.species, dweller.symbol], dweller.slot) for dweller in host.dwellers]
        if new and slot:
            there.append((new, slot))
        moor, points = own.species.position == "moor", 0.0
        for profile, place in ((own, None), *there):
            rule, here = profile.rule, 0.0
            if type(rule) is c.IfOnMoor and moor:
                here = rule.points
            elif type(rule) is c.IfHostFull and not moor:
                here = rule.points * self._full(len(c.TREE_SLOTS) - len({taken for _, taken in there}))
            below = place in ("bottom1", "bottom2")
            if below and type(own.rule) is c.DoubleBelow and own.rule.tag in profile.species.tags:
                here += here + self._own(profile, 0)
            points += here
        if type(own.rule) is c.DoubleBelow:
            spare = 2 - sum([place in ("bottom1", "bottom2") for _, place in there])
            points += spare * 4 * reach(2, self.turns * self.style.plays)
        return points

    def points(self) -> float:
        """What the forest is expected to bring by the end, beyond what an empty one would."""
        points, grouped = self.have[CAVE] + self.room(self.free), set()
        for profile, copies in self.faces.items():
            rule = profile.rule
            if type(rule) is not c.CopiesTable and type(rule) is not c.DistinctSets:
                points += copies * self._own(profile, 0)
            elif (group := rule.tag if type(rule) is c.DistinctSets else profile.copy) not in grouped:
                grouped.add(group)
                table, sizes, more = self._groups(profile)
                for nth, size in enumerate(sizes):
                    points += self._group_gain(table, size, more / (1 + nth), 0)
        for host in self.forest.hosts:
            points += self._at(host)
        for tag, _ in self.forest.permanents:
            points += self.card * self.more(f"tag:{tag}")
        for key, pull in self.deck.demand.items():
            points += self.have[key] * pull * self.turns * self.style.scorers
        return points

    def worth(self, key: Key) -> float:
        """What one more of these adds, through the cards that are there and those to come."""
        return self.demand[key] + self.deck.demand.get(key, 0.0) * self.turns * self.style.scorers

    def gain(self, profile: Profile) -> float:
        """What playing the face adds, wherever it goes and without its effects."""
        if profile not in self._gains:
            keys = profile.keys if self.have[profile.copy] else profile.keys + profile.kinds
            points = self._own(profile, sum([key in keys for key in profile.counts]), new=True)
            for key in keys:
                points += self.worth(key)
            if type(profile.rule) in (c.CopiesTable, c.DistinctSets):
                table, sizes, more = self._groups(profile)
                nth = min(self.have[profile.copy], len(sizes) - 1)
                points += self._group_gain(table, sizes[nth] + 1, more / (1 + nth), sizes[nth])
            if permanent := profile.species.permanent:
                points += self.card * self.more(f"tag:{permanent.tag}", self.card)
            self._gains[profile] = points
        return self._gains[profile]

    def placing(self, profile: Profile, host: int | None, slot: c.Slot | None) -> float:
        """What the place adds to `gain`: the slots won or used, and the points that depend on it."""
        if host is None or slot is None:
            new = Host(None, profile.species.id, None)
            return (
                self.room(self.free + Counter(self._free_slots(new))) - self.room(self.free) + self._at(new)
            )
        there = self.forest.hosts[host]
        points = self._at(there, profile, slot) - self._at(there)
        if all(dweller.slot != slot for dweller in there.dwellers):
            kind = slot if slot in c.TREE_SLOTS else f"moor {c.HALF_FOR[slot]}"
            points += self.room(self.free - Counter([kind])) - self.room(self.free)
        return points

    def somewhere(self, face: Face, profile: Profile) -> float:
        """A rough `placing`, for a card that is to be played later."""
        if face.half != "whole":
            points = profile.rule.points * 0.7 if isinstance(profile.rule, _PLACED) else 0.0
            return points - (self.slot * 0.7 if self.forest.room & face.mask else self.slot + self.card)
        species = profile.species
        if species.id not in self._places:
            self._places[species.id] = self.placing(profile, None, None)
        return self._places[species.id]
