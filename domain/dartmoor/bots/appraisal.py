"""What each move adds to the final lead of the seat to act, as `expert` sees it."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.dartmoor import components as c
from domain.dartmoor import messages as m
from domain.dartmoor.bots.harvest import CAVE_CARDS, Harvest, Sort, softened
from domain.dartmoor.bots.places import Places, fits
from domain.dartmoor.cards import Card, Cards, Face
from domain.dartmoor.state import Forest, State
from domain.messages import Command, Seat


class Offer(NamedTuple):
    """One face of a card, for one forest."""

    face: Face
    sort: Sort
    symbol: int
    gain: float
    """What playing it adds, but for its place and its effects."""
    surplus: float
    """`gain` with a typical place and effects, less the cost of the cards and the turn that it takes."""
    homeless: bool


class Grower:
    """One seat's forest, with what the cards would be worth to it."""

    def __init__(self, cards: Cards, harvest: Harvest, forest: Forest) -> None:
        self.harvest, self.places = harvest, Places(cards, harvest, forest)
        self.card = harvest.card * harvest.dearer
        self._offers: dict[Card, list[Offer]] = {}

    def offers(self, card: Card) -> list[Offer]:
        """The best first."""
        if card not in self._offers:
            harvest, found = self.harvest, []
            for face, sort, symbol in harvest.catalogue.faces[card]:
                gain, place = harvest.gain(sort, symbol), self.places.best(face, sort)
                surplus = gain + harvest.extras[sort.index] * harvest.dearer
                surplus += (
                    place[0] if place else self.places.later(sort) - harvest.weights.homeless * self.card
                )
                found.append(Offer(face, sort, symbol, gain, surplus, place is None))
            self._offers[card] = sorted(found, key=lambda offer: -offer.surplus)
        return self._offers[card]


class Appraisal:
    def __init__(self, cards: Cards, state: State, seat: Seat, own: Grower, rival: Grower) -> None:
        """`rival` is the next seat, which has the first pick of the clearing."""
        self.cards, self.state, self.seat, self.own, self.rival = cards, state, seat, own, rival
        self.harvest, self.weights, self.hand = own.harvest, own.harvest.weights, state.hands[seat].cards
        harvest, weights = self.harvest, self.weights
        self.doubt = weights.doubt * harvest.slot
        self.cave_card = harvest.demand[CAVE_CARDS]
        self._purse = self._sizes()
        self._find_synergies()
        self._surpluses = sorted([self._surplus(card) for card in self.hand], reverse=True)
        self.held = {card: self._holding(self._surplus(card)) for card in self.hand + state.clearing}
        """What a card is worth in the hand, beyond its use as payment."""
        self.lying = {card: self._lying(card) for card in self.held}
        """What it is worth to have it in the clearing."""
        self.kept = {card: self.held[card] - self.lying[card] for card in self.held}
        self.unseen = weights.unseen * self._holding(harvest.usual_surplus)
        self._cheapest = sorted(self.hand, key=self.kept.__getitem__)

    # Cards

    def _sizes(self) -> list[float]:
        """What a hand of each size is worth as payment."""
        weights, turns, limit, worths = self.weights, self.harvest.turns, self.cards.hand_limit, [0.0]
        for size in range(1, limit + 1):
            card = self.own.card * (1 + weights.thin_hand * (5 - size) / 5)
            card *= 1 - weights.full_hand * (size >= limit - 1)
            worths.append(worths[-1] + card * turns / (turns + weights.long_hand_fade * (size - 1)))
        return worths

    def _resized(self, more: int) -> float:
        size = len(self.hand)
        return self._purse[max(0, min(size + more, len(self._purse) - 1))] - self._purse[size]

    def _find_synergies(self) -> None:
        """Finds how the cards in hand help each other.

        The better a card's better half is, the likelier it is to be played.
        """
        self._likely: dict[Card, tuple[float, list[int], list[int], float]] = {}
        self._counted, self._scored = [0.0] * len(self.harvest.have), [0.0] * len(self.harvest.have)
        for card in self.hand:
            offer = self.own.offers(card)[0]
            chance = 0.5 + 0.5 * offer.surplus / (abs(offer.surplus) + 3)
            chance *= self.weights.synergy * self.harvest.turns / (self.harvest.turns + 2)
            keys, counts, slope = self._links(offer)
            self._likely[card] = chance, keys, counts, slope
            for key in keys:
                self._counted[key] += chance
            for key in counts:
                self._scored[key] += chance * slope
        self._synergies: dict[tuple[Card, str], float] = {}

    def _links(self, offer: Offer) -> tuple[list[int], list[int], float]:
        """What the face counts as, what it counts, and its points for each."""
        sort = offer.sort
        keys = [*sort.keys, offer.symbol, *(() if self.harvest.copies[sort.index] else sort.kinds)]
        return keys, [offer.symbol] if sort.own_symbols else sort.counts, self.harvest.slopes[sort.index]

    def _synergy(self, card: Card, offer: Offer) -> float:
        """What the face would gain from the hand's other cards, and they from it."""
        if (points := self._synergies.get((card, offer.face.half))) is None:
            (keys, counts, slope), points = self._links(offer), 0.0
            chance, own_keys, own_counts, own_slope = self._likely.get(card, (0.0, [], [], 0.0))
            for key in keys:
                points += self._scored[key] - (chance * own_slope if key in own_counts else 0.0)
            for key in counts:
                points += slope * (self._counted[key] - (chance if key in own_keys else 0.0))
            self._synergies[card, offer.face.half] = points
        return points

    def _surplus(self, card: Card) -> float:
        halves = [softened(o.surplus + self._synergy(card, o), self.doubt) for o in self.own.offers(card)]
        return max(halves) + (self.weights.other_half * min(halves) if len(halves) > 1 else 0.0)

    def _holding(self, surplus: float) -> float:
        """Better cards get the turns first, so a card behind many of them may never be played."""
        weights, turns, better = self.weights, self.harvest.turns, 0
        for other in self._surpluses:
            if other <= surplus:
                break
            better += 1
        return surplus * weights.hold * turns / (turns + weights.hold_fade * (1 + weights.backlog * better))

    def _lying(self, card: Card) -> float:
        weights, rival = self.weights, self.rival.harvest
        theirs = (
            softened(self.rival.offers(card)[0].surplus, self.doubt)
            - weights.denial_floor * rival.usual_surplus
        )
        in_time = rival.turns / (rival.turns + 2)
        return in_time * (
            weights.taking_back * self.held[card] - weights.denial * softened(theirs, self.doubt / 2)
        )

    # Plays

    def _draws(self, species: c.Species) -> int:
        """By the permanent effects in the forest."""
        return sum([tag in species.tags for tag, _ in self.state.forests[self.seat].permanents])

    def _placed(self, card: Card, offer: Offer, place: float) -> float:
        points = offer.gain + self._synergy(card, offer) + place
        return points + self._housing(offer.face.species) if offer.face.half == "whole" else points

    def _housing(self, host: c.Species) -> float:
        """What a new host adds to the cards of the hand that have no place."""
        points, relief = 0.0, self.weights.homeless * self.own.card
        for card in self.hand:
            offer = self.own.offers(card)[0]
            if offer.homeless and fits(offer.face.species, host):
                better = softened(offer.surplus + relief, self.doubt) - softened(offer.surplus, self.doubt)
                points += self.weights.hold * self.harvest.slot * better
        return points

    def _free_plays(
        self, effect: c.PlayFree, pile: Sequence[Card], host: c.Species | None
    ) -> list[tuple[float, Card]]:
        """What each card of the pile adds if played for free, best first. `host` has just arrived."""
        found = []
        for card in pile:
            best = 0.0
            for offer in self.own.offers(card):
                species = offer.face.species
                if any(tag in species.tags for tag in effect.tags):
                    place = self.own.places.best(offer.face, offer.sort)
                    if place or (host and fits(species, host)):
                        points = place[0] if place else self.own.places.later(offer.sort)
                        best = max(best, self._free_play(effect, card, offer, points))
            found += [(best, card)] if best else []
        return sorted(found, reverse=True)

    def _free_play(self, effect: c.PlayFree, card: Card, offer: Offer, place: float) -> float:
        species = offer.face.species
        points = self._placed(card, offer, place) + self._draws(species) * (self.own.card + self.unseen)
        if effect.use_effect and species.effect:
            points += self.harvest.usual_effect(species.effect)
        return points - (self.held[card] + self.own.card if effect.source == "hand" else self.lying[card])

    def _moor(self, card: Card) -> float:
        sort = self.harvest.catalogue.sorts[c.UNIVERSAL_MOOR]
        points = (
            self.harvest.gains[sort.index]
            + self.own.places.new_host(sort.species)
            + self._housing(sort.species)
        )
        for key in sort.keys:
            points += self._scored[key]
        return (
            points
            + self._draws(sort.species) * (self.own.card + self.unseen)
            - self.own.card
            - self.held[card]
        )

    def _effect(
        self, effect: c.Effect, card: Card, species: c.Species | None, paid: Sequence[Card]
    ) -> tuple[float, int]:
        """Its points, and the cards that it draws."""
        clearing, count = (*self.state.clearing, *paid), 0
        if tag := getattr(effect, "tag", ""):
            count = self.harvest.have[self.harvest.catalogue.tags[tag]] + bool(
                species and tag in species.tags
            )
        rest = [other for other in self._cheapest if other != card and other not in paid]
        match effect:
            case c.Draw() | c.DrawPer():
                return 0.0, effect.n if type(effect) is c.Draw else count
            case c.PlayFree():
                host = species if species and species.position in ("tree", "shrub", "moor") else None
                points = 0.0
                for gain, _ in self._free_plays(effect, rest if effect.source == "hand" else clearing, host)[
                    : effect.max
                ]:
                    points += gain
                return points, 0
            case c.TakeFromClearing() if clearing:
                return max([self.kept[other] for other in clearing]) - self.unseen, 1
            case c.ExtraTurn() | c.ExtraTurnIf() if count or not tag:
                return self.weights.extra_turn * self.own.card + self.unseen, 0
            case c.MoorFromHand() if rest:
                return max(0.0, self._moor(min(rest, key=self.held.__getitem__))), 0
            case c.DeckToCave() | c.DeckToCavePer():
                return self.cave_card * (effect.n if type(effect) is c.DeckToCave else count), 0
            case c.ClearingToCave() | c.ClearingAllToCave():
                gone = sorted(clearing, key=self.lying.__getitem__)
                if type(effect) is c.ClearingToCave:
                    gone = gone[: effect.n]
                else:
                    wholes = [(other, self.cards.faces[other].get("whole")) for other in gone]
                    gone = [other for other, face in wholes if face and tag in face.species.tags]
                points = 0.0
                for other in gone:
                    points += self.cave_card - self.lying[other]
                return points, 0
            case c.DrawAndKeep():
                return self.unseen * effect.n / 3, effect.keep
            case c.DrawThenDiscard():
                return self.unseen * effect.n / 2, 0
            case c.MoorsFromDeck():
                sort = self.harvest.catalogue.sorts[c.UNIVERSAL_MOOR]
                return self.harvest.gains[sort.index] * effect.n + self.own.places.new_host(sort.species), 0
        return 0.0, 0

    def _paid(self, card: Card, face: Face, paid: Sequence[Card]) -> float:
        """What the payment costs, and what the effects add that follow it."""
        species, points = face.species, 0.0
        draws, tree = self._draws(species), species.position == "tree"
        bonus = species.bonus if self.cards.earns_bonus(face, tuple(paid)) else None
        for effect in (species.effect, bonus):
            if effect:
                gain, more = self._effect(effect, card, species, paid)
                points, draws = points + gain, draws + more
        draws = min(draws, self.cards.hand_limit - len(self.hand) + 1 + len(paid))
        for other in paid:
            points -= self.kept[other]
        if len(self.state.clearing) + len(paid) + tree >= self.cards.clearing_limit:
            for other in (*self.state.clearing, *paid):
                points -= self.lying[other]
        return (
            points
            + draws * self.unseen
            + self._resized(draws - 1 - len(paid))
            + tree * self.weights.turning_up
        )

    def _playing(self, card: Card, offer: Offer, place: float) -> float:
        """The play's worth with the best of a few payments: the cheapest, and the cheapest that help a bonus
        or an effect.
        """
        face, others = offer.face, [other for other in self._cheapest if other != card]
        pools, last = [others], face.cost
        if face.cost and face.species.bonus:
            pools.append([other for other in others if face.symbol in self.cards.symbols[other]])
        for effect in (face.species.effect, face.species.bonus) if face.cost else ():
            if type(effect) is c.PlayFree:
                wanted = [other for other in others if self.cards.tagged(other, effect.tags)]
                if effect.source == "hand":
                    pools += [[other for other in pool if other not in wanted] for pool in pools]
                else:
                    pools += [[first, *[other for other in others if other != first]] for first in wanted]
        payments = dict.fromkeys([tuple(pool[:last]) for pool in pools if len(pool) >= last])
        best = max([self._paid(card, face, paid) for paid in payments])
        return self._placed(card, offer, place) - self.held[card] + best

    # Moves

    def _drawing(self, first: Card | None) -> float:
        """A turn of drawing that begins with this card, or with one from the deck."""
        points = self.unseen if first is None else self.kept[first]
        if self.state.steps or len(self.hand) + 1 >= self.cards.hand_limit:
            return points + self._resized(1)
        second = max([self.unseen, *[self.kept[card] for card in self.state.clearing if card != first]])
        # Between equals the deck goes first, since its card may change which one to take next.
        return points + second + self._resized(2) + 0.001 * (first is None)

    def worth(self, move: Command) -> float:
        """Only the differences between the legal moves count."""
        step = self.state.steps[0] if self.state.steps else None
        effect = self.cards.effect(step) if step else None
        match move:
            case m.PlayCard(card, host, slot):
                face = self.cards.face(card, slot)
                offer = next(offer for offer in self.own.offers(card) if offer.face is face)
                places = self.own.places
                place = (
                    places.new_host(face.species)
                    if host is None or not slot
                    else places.at(offer.sort, host, slot)
                )
                if type(effect) is c.PlayFree:
                    return self._free_play(effect, card, offer, place)
                return self._playing(card, offer, place)
            case m.Pay(paid):
                play = self.state.announced
                assert play
                return self._paid(play.card, self.cards.face(play.card, play.slot), paid)
            case m.TakeCard(card):
                return self._drawing(card)
            case m.DrawCard():
                return self._drawing(None)
            case m.Discard(cards) | m.Redraw(cards):
                points = 0.0
                for card in cards:
                    points -= self.kept[card]
                return points
            case m.LayMoor(card):
                return self._moor(card)
            case m.PutInCave(card):
                return self.cave_card - self.lying[card]
            case m.PickCave(cave):
                own = self.cards.caves[cave]
                points, draws = self._effect(own.effect, "", None, ()) if own.effect else (0.0, 0)
                return own.end_points + points + draws * self.unseen + self._resized(draws)
        return 0.0

    def is_best_place(self, move: m.PlayCard) -> bool:
        face = self.cards.face(move.card, move.slot)
        place = self.own.places.best(face, self.harvest.catalogue.sorts[face.species.id])
        return place is not None and place[1:] == (move.host, move.slot)
