"""What cards are worth in the hand, for the bots."""

from collections import Counter
from collections.abc import Sequence

from domain.dartmoor import components as c
from domain.dartmoor.bots.profiles import CAVE, Profile
from domain.dartmoor.bots.prospects import Prospects, reach
from domain.dartmoor.cards import Card, Cards, Face

TURN = 2.0
"""A turn is worth this many cards."""
UNSEEN = 1.0
"""The surplus that a card of the deck has, on average."""
SPENDING = 2.5
"""The most cards that a seat can put to use a turn."""


class Holding:
    """One hand, held by the owner of one forest."""

    def __init__(self, cards: Cards, prospects: Prospects, hand: Sequence[Card]) -> None:
        self.cards, self.prospects, self.hand = cards, prospects, hand
        self.keys = Counter([key for card in hand for key in prospects.deck.keys[card]])

    def _others(self, card: Card, key: str) -> int:
        """How many other cards of the hand count as this."""
        return self.keys[key] - (card in self.hand and key in self.prospects.deck.keys[card])

    def effect(self, effect: c.Effect | None, card: Card, profile: Profile | None = None) -> float:
        if effect is None:
            return 0.0
        prospects = self.prospects
        drawn, caved = prospects.card, 1 + prospects.worth(CAVE)
        tag = f"tag:{getattr(effect, 'tag', '')}"
        count = prospects.have[tag] + bool(profile and tag in profile.keys)
        match effect:
            case c.Draw():
                return effect.n * drawn
            case c.DrawPer():
                return min(count, 5) * drawn
            case c.TakeFromClearing():
                return drawn
            case c.ExtraTurn():
                return TURN * drawn
            case c.ExtraTurnIf():
                return TURN * drawn if count else 0.0
            case c.PlayFree(source="hand"):
                fitting = sum([self._others(card, f"tag:{tag}") for tag in effect.tags])
                return min(fitting, effect.max or fitting) * 1.5 * drawn
            case c.PlayFree():
                return drawn
            case c.MoorFromHand():
                return max(0.0, prospects.worth("tag:moor") + 2 * prospects.slot - drawn)
            case c.ClearingToCave() | c.DeckToCave():
                return effect.n * caved
            case c.DeckToCavePer():
                return count * caved
            case c.ClearingAllToCave():
                return caved
        return 0.0

    def playing(self, card: Card, face: Face, profile: Profile) -> float:
        """What playing the face gains, but for its place, beyond the cards and the turn that it takes."""
        prospects, species = self.prospects, face.species
        points = prospects.gain(profile) - (face.cost + 1 + TURN) * prospects.card
        if species.effect:
            points += self.effect(species.effect, card, profile)
        if species.bonus and self._others(card, f"symbol:{face.symbol}") >= face.cost:
            points += 0.8 * self.effect(species.bonus, card, profile)
        return points

    def surplus(self, card: Card) -> float:
        """What the card is worth beyond its use as payment."""
        prospects, best = self.prospects, -99.0
        for face, profile in prospects.deck.faces[card]:
            points = self.playing(card, face, profile) + prospects.somewhere(face, profile)
            if type(profile.rule) is c.Per:
                for key in profile.counts:
                    points += prospects.style.synergy * profile.rule.points * self._others(card, key)
            if points > best:
                best = points
        # A card that falls just short may yet become good.
        return best + 2 if best > 2 else 0.0 if best < -6 else (best + 6) * (best + 6) / 16

    def points(self, unseen: int = 0) -> float:
        """The hand's worth, with so many more cards from the deck. There is time to use only so much."""
        prospects, points = self.prospects, 0.0
        style, turns = prospects.style, prospects.turns
        surpluses = sorted([*map(self.surplus, self.hand), *[UNSEEN] * unseen], reverse=True)
        for rank, surplus in enumerate(surpluses):
            points += prospects.card * reach(2, turns * SPENDING * 2 / (rank + 1))
            points += style.holding * surplus * reach(2, turns * 2 / (1 + 1.5 * rank))
        return points
