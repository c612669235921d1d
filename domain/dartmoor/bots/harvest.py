"""The forest that a seat can expect to end with, and so what each card would add to its final score.

The cards not seen yet are shared out by how much each species would add, which in turn depends on the cards
to come. Two passes come close enough to where both agree. All of it follows from the card file.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from domain.dartmoor import components as c
from domain.dartmoor.bots.profiles import BOTTOM, CAVE, key_of
from domain.dartmoor.bots.prospects import reach
from domain.dartmoor.bots.weights import Weights
from domain.dartmoor.cards import Card, Cards
from domain.dartmoor.forest import residents
from domain.dartmoor.state import Forest

USUAL_PLAY = 12.0
_EARLY = 8.0
"""With so many turns left, the corrections for each sort of card count half."""


def softened(surplus: float, doubt: float) -> float:
    """A surplus as an option: the card need not be played, and its surplus may still change."""
    return (surplus + sqrt(surplus * surplus + doubt * doubt)) / 2


class Sort:
    """One species, with what it counts as and what it counts, as indexes of `Catalogue.keys`."""

    __slots__ = ("counts", "index", "keys", "kinds", "own_symbols", "points", "rule", "species")

    def __init__(self, index: int, species: c.Species, keys: dict[str, int]) -> None:
        self.index, self.species, self.rule = index, species, species.scoring
        self.keys = [keys[f"tag:{tag}"] for tag in species.tags] + [keys[BOTTOM]] * (
            species.position == "bottom"
        )
        self.kinds = [keys[f"species_with_tag:{tag}"] for tag in species.tags]
        """These count only for the first of the species."""
        counts: Sequence[c.Count] = getattr(self.rule, "count", ())
        self.counts = [keys[key_of(count, None)] for count in counts if count.of != "own_symbol"]
        self.own_symbols = len(counts) - len(self.counts)
        self.points = self.rule.points if type(self.rule) is c.Per else 0


class Catalogue:
    def __init__(self, cards: Cards) -> None:
        file = cards.file
        tagged = [f"{count}:{tag}" for count in ("tag", "species_with_tag") for tag in file.tags]
        names = [CAVE, BOTTOM, *tagged, *[f"symbol:{symbol}" for symbol in file.symbols]]
        self.keys = {name: index for index, name in enumerate(names)}
        self.tags = {tag: self.keys[f"tag:{tag}"] for tag in file.tags}
        self.symbols = {symbol: self.keys[f"symbol:{symbol}"] for symbol in file.symbols}
        self.sorts = {species.id: Sort(n, species, self.keys) for n, species in enumerate(file.species)}
        self.faces = {
            card: [(face, self.sorts[face.species.id], self.symbols[face.symbol]) for face in faces.values()]
            for card, faces in cards.faces.items()
        }
        self.sets = {
            sort.rule.tag: [
                other.index for other in self.sorts.values() if sort.rule.tag in other.species.tags
            ]
            for sort in self.sorts.values()
            if type(sort.rule) is c.DistinctSets
        }

    def copies(self, cards: Sequence[Card]) -> list[int]:
        """By species, the faces on these cards."""
        found = [0] * len(self.sorts)
        for card in cards:
            for _, sort, _ in self.faces[card]:
                found[sort.index] += 1
        return found

    def tally(self, forest: Forest, cave_cards: int) -> tuple[list[int], list[int]]:
        """What the forest has, by key and by species."""
        have, copies = [cave_cards] + [0] * (len(self.keys) - 1), [0] * len(self.sorts)
        for face in residents(forest.hosts):
            sort = self.sorts[face.species]
            for key in sort.keys if copies[sort.index] else sort.keys + sort.kinds:
                have[key] += 1
            copies[sort.index] += 1
            if face.symbol:
                have[self.symbols[face.symbol]] += 1
        return have, copies


catalogue_of = lru_cache(maxsize=8)(Catalogue)
CAVE_CARDS = 0
"""The key under which a cave's cards are counted."""


class Harvest:
    def __init__(
        self,
        catalogue: Catalogue,
        weights: Weights,
        forest: Forest,
        cave_cards: int,
        turns: float,
        supply: Sequence[float],
        rivals: Sequence[Sequence[int]],
    ) -> None:
        """`supply` has the faces of each species that may yet come up, and `rivals` the others' tallies."""
        self.catalogue, self.weights, self.turns, self.rivals = catalogue, weights, turns, rivals
        self.have, self.copies = catalogue.tally(forest, cave_cards)
        self.card = weights.card * turns / (turns + weights.card_fade)
        """What a card in the hand is worth as payment."""
        self.slot = turns / (turns + weights.slot_fade)
        self._by_symbol = Counter(
            (catalogue.symbols[face.symbol], face.species)
            for face in residents(forest.hosts)
            if face.symbol and catalogue.sorts[face.species].own_symbols
        )
        self.sorts = list(catalogue.sorts.values())
        self.demand = [1.0] + [0.0] * (len(catalogue.keys) - 1)
        """By key: what one more adds, through the cards that score it."""
        self.extras = [self._extras(sort) for sort in self.sorts]
        """By species: what its effects tend to be worth, less its price."""
        self._expect(self._scaled(list(supply), 0.5))
        slots = (
            self.slot * (weights.side_slot + weights.top_slot + weights.bottom_slot) / 3 * weights.next_slot
        )
        wanted = []
        for sort, gain, extras, offered in zip(self.sorts, self.gains, self.extras, supply, strict=True):
            surplus = (
                gain + extras + (-slots if sort.species.position in ("top", "bottom", "side") else 4 * slots)
            )
            wanted.append(
                offered
                * (0.5 + 0.5 * surplus / sqrt(surplus * surplus + weights.choosiness * weights.choosiness))
            )
        coming = self._scaled(wanted, 0.9)
        self._expect(coming)
        level = plays = usual = offers = 0.0
        for gain, extras, share, offered in zip(self.gains, self.extras, coming, supply, strict=True):
            level, plays = level + gain * share, plays + share
            usual, offers = usual + offered * softened(gain + extras, weights.doubt), offers + offered
        self.usual_surplus = usual / (offers + 0.01)
        """The average surplus of a card from the deck."""
        self.dearer = max(
            0.5, 1 + weights.card_by_forest * (level / (plays + 0.01) - USUAL_PLAY) / USUAL_PLAY * 4
        )
        """The factor on `card` for a forest with better or worse plays than usual."""

    def _scaled(self, wanted: list[float], most: float) -> list[float]:
        """Scales the expected cards down to as many as there is time to play."""
        total = 0.01
        for share in wanted:
            total += share
        factor = min(most, self.weights.plays * self.turns / total)
        return [share * factor for share in wanted]

    def _extras(self, sort: Sort) -> float:
        species, weights, cost = sort.species, self.weights, sort.species.cost or 0
        points = -(cost + 1 + weights.turn) * self.card
        if species.effect:
            points += self.usual_effect(species.effect)
        if species.bonus:
            chance = weights.bonus_for_more if cost > 1 else weights.bonus_for_one if cost else 1.0
            points += chance * self.usual_effect(species.bonus)
        return points

    def usual_effect(self, effect: c.Effect) -> float:
        weights, card = self.weights, self.card
        count = self.have[self.catalogue.tags[effect.tag]] if hasattr(effect, "tag") else 0
        match effect:
            case c.Draw():
                return effect.n * card
            case c.PlayFree():
                return card * (
                    weights.free_play if effect.source == "hand" else weights.free_play_from_clearing
                )
            case c.TakeFromClearing():
                return card * weights.take
            case c.ExtraTurn() | c.ExtraTurnIf():
                return card * weights.extra_turn * (1.0 if count or type(effect) is c.ExtraTurn else 0.3)
            case c.MoorFromHand():
                return card
            case c.DrawPer():
                return card * min(count + 0.3, 5)
            case c.ClearingToCave() | c.DeckToCave():
                return 1.3 * effect.n
        return 1.3 * (count if type(effect) is c.DeckToCavePer else 1)

    def _expect(self, coming: list[float]) -> None:
        """Works out `demand` and `gains`, if so many more of each species are played."""
        weights, have, copies, symbols = self.weights, self.have, self.copies, self.catalogue.symbols
        more, plays = [0.0] * len(have), 0.0
        for sort, share, held in zip(self.sorts, coming, copies, strict=True):
            plays += share
            for key in sort.keys:
                more[key] += share
            if not held:
                for key in sort.kinds:
                    more[key] += share / (1 + 0.6 * share)
        for key in symbols.values():
            more[key] = plays / len(symbols) * (1 + weights.focus * min(self.demand[key], 9.0))
        more[CAVE_CARDS] = plays * 0.3
        self.more = more = [share * weights.coming for share in more]
        self.demand = demand = [1.0] + [0.0] * (len(have) - 1)
        self.own = own = [0.0] * len(self.sorts)
        """By species: what one more scores by itself, wherever it lies."""
        self.slopes = [0.0] * len(self.sorts)
        """By species: what one of its cards gains from one more of what it counts."""
        for sort, share, held in zip(self.sorts, coming, copies, strict=True):
            scorers = held + share * weights.coming_scorers
            if sort.counts or sort.own_symbols:
                own[sort.index], slope = self._counting(sort, more)
                self.slopes[sort.index] = slope
                for key in sort.counts:
                    demand[key] += scorers * slope
                for key in symbols.values() if sort.own_symbols else ():
                    demand[key] += (
                        self._by_symbol[key, sort.species.id] + (scorers - held) / len(symbols)
                    ) * slope
            elif type(sort.rule) is c.Fixed:
                own[sort.index] = sort.rule.points
            elif type(sort.rule) is c.CopiesTable or type(sort.rule) is c.DistinctSets:
                own[sort.index] = self._grouping(sort, sort.rule, coming)
            if sort.species.permanent:
                key, drawn = self.catalogue.tags[sort.species.permanent.tag], weights.permanent * self.card
                demand[key] += (held + scorers) / 2 * drawn
                own[sort.index] += more[key] * drawn
        self.gains = []
        """By species: what one more adds, but for its symbol, its place and its effects."""
        early = self.turns / (self.turns + _EARLY)
        for sort, points, held in zip(self.sorts, own, copies, strict=True):
            for key in sort.keys:
                points += demand[key]
            if not held:
                for key in sort.kinds:
                    points += demand[key] / (1 + coming[sort.index])
            self.gains.append(points + early * _correction(sort, weights))

    def _counting(self, sort: Sort, more: list[float]) -> tuple[float, float]:
        """What a new card of the species is expected to score, and what each gains from one more count."""
        rule, count, expected, itself = sort.rule, 0, 0.0, 0
        for key in sort.counts:
            count, expected = count + self.have[key], expected + more[key]
            itself += key in sort.keys or (key in sort.kinds and not self.copies[sort.index])
        if type(rule) is c.Tiers:
            points, slope, below = 0.0, 0.0, 0
            for step in rule.steps:
                jump, needed, below = step.points - below, step.min - count, step.points
                points += jump * reach(needed - itself, expected)
                slope += jump * (reach(needed - 1, expected) - reach(needed, expected))
            return points, slope
        if type(rule) is c.Most:
            best = max([sum([rival[key] for key in sort.counts]) for rival in self.rivals])
            ahead, spread = count + 0.5 - best, 0.05 + sqrt(expected)
            chances = [0.5 + 0.5 * lead / sqrt(lead * lead + spread * spread) for lead in (ahead, ahead + 1)]
            prize = rule.points - rule.otherwise
            return rule.otherwise + prize * chances[min(itself, 1)], prize * (chances[1] - chances[0])
        return sort.points * (count + expected + itself), sort.points

    def _grouping(self, sort: Sort, rule: c.CopiesTable | c.DistinctSets, coming: list[float]) -> float:
        """What one more card adds to the group that it would join."""
        size = held = self.copies[sort.index]
        expected = coming[sort.index]
        if type(rule) is c.DistinctSets:
            size, expected = 0, 0.0
            for other in self.catalogue.sets[rule.tag]:
                if self.copies[other] > held:
                    size += 1
                elif other != sort.index:
                    expected += reach(held + 1 - self.copies[other], coming[other])
        table, points, chance = rule.table, 0.0, 1.0
        for joining in range(min(len(table) - 1 - size, 6)):
            further = reach(joining + 1, expected) if size + joining + 2 < len(table) else 0.0
            points += (chance - further) * (table[size + joining + 1] - table[size + joining])
            chance = further
        return points

    def gain(self, sort: Sort, symbol: int) -> float:
        """What playing the face adds, but for its place and its effects."""
        points = self.gains[sort.index] + self.demand[symbol]
        if sort.own_symbols:
            points += sort.points * (self.have[symbol] + 1 + self.more[symbol] * (1 + 3 * self.weights.focus))
        elif symbol in sort.counts:
            points += sort.points
        return points


def _correction(sort: Sort, weights: Weights) -> float:
    species, rule = sort.species, type(sort.rule)
    return (
        (weights.tree if species.position == "tree" else weights.moor if species.position == "moor" else 0.0)
        + (weights.free_of_cost if species.cost == 0 else 0.0)
        + (weights.in_sets if rule is c.DistinctSets else weights.by_tiers if rule is c.Tiers else 0.0)
        + (weights.counts_itself if sort.points and sort.counts and sort.counts[0] in sort.keys else 0.0)
    )
