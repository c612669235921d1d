"""How `expert` plays Renature: the search of `strong` on the fitted judge, with every use of clouds."""

from collections.abc import Sequence
from operator import itemgetter

from msgspec.structs import replace

from domain.messages import Command, Seat
from domain.net import POINT
from domain.renature.bots.judge import FITTED, Judge
from domain.renature.bots.plan import Option, Plan
from domain.renature.components import ANIMALS, JOKER_PRICE, TURN_PRICE, Domino, Space
from domain.renature.legal import placements
from domain.renature.messages import (
    BuyTurn,
    ChangeJoker,
    DiscardDomino,
    DrawDomino,
    EndTurn,
    FinishPlanting,
    PlaceDomino,
    PlacePlant,
)
from domain.renature.state import State
from domain.ruleset import with_item
from domain.tactics import Rules, Tactics

JOKER = POINT * 3 // 4
"""What a domino that shows the joker is worth for staying in the hand."""
PATIENCE = POINT // 3
"""What clouds are worth for being spent later, when more is known."""
VARIANT = POINT * 3 // 4
"""Each further way to cover the same spaces ranks this much lower."""
WIDTH, WINDOW = 6, POINT * 5 // 2
"""At most so many moves are searched, and none that adds this much less than the best."""
_GAIN = itemgetter(0)


class RenatureExpert(Tactics[State]):
    budget = 60

    def __init__(self, rules: Rules[State], origin: State, judge: Judge = FITTED) -> None:
        super().__init__(rules, origin)
        self.net = judge.nets[origin.players > 2]

    def plan_between_turns(self, state: State, seat: Seat) -> Plan:
        mover = state.seat if state.phase == "domino" else state.seat + 1
        return Plan(self.net, state, seat, (seat - mover) % state.players)

    def outlook(self, state: State) -> list[float]:
        players = state.players
        if players == 2:
            # The judge knows a duel from the side of the seat that has just moved.
            waiting = 1 - state.seat if state.phase == "domino" else state.seat
            lead = self.plan_between_turns(state, waiting).lead()
            return [0.0, lead] if waiting else [lead, 0.0]
        return [self.plan_between_turns(state, s).lead() * (players - 1) / players for s in range(players)]

    def far_enough(self, state: State, turns: int) -> bool:
        return state.turn - self.origin.turn >= max(3, state.players)

    def shortlist(self, state: State, seat: Seat) -> Sequence[Command]:
        options = self.options(state, seat, variants=True)
        width = {"domino": WIDTH, "plant": WIDTH // 2}.get(state.phase, 1)
        moves = [move for gain, move in options[:width] if gain >= options[0][0] - WINDOW]
        return list(dict.fromkeys(moves))

    def replies(self, state: State, seat: Seat) -> Sequence[Command]:
        if state.phase == "close" and not state.held:
            return (EndTurn(),)
        plan = self._plan(state, seat)
        if state.held:
            options = self._buying_back(plan, FinishPlanting())
        else:
            options = plan.plantings() if state.phase == "plant" else self._dominoes(plan, {})
        return (max(options, key=_GAIN)[1],)

    def options(self, state: State, seat: Seat, variants: bool = False) -> list[Option]:
        """The moves worth a thought, best first, with what each adds. `variants` cover the same spaces."""
        plan = self._plan(state, seat)
        if state.phase == "domino":
            gains: dict[tuple[Space, Space], int] = {}
            options = self._dominoes(plan, gains, variants)
            options += self._new_joker(plan, gains)
        elif state.phase == "plant":
            options = self._with_holds(state, seat, plan.plantings())
        elif state.held:
            options = self._buying_back(plan, FinishPlanting())
        elif DrawDomino() in (legal := self.rules.legal(state, seat)):
            # Seeing the draw costs nothing.
            options = [(0, DrawDomino())]
        else:
            options = self._buying_back(plan, EndTurn())
            options += [(self._another_turn(plan), BuyTurn())] if BuyTurn() in legal else []
        return sorted(options, key=_GAIN, reverse=True)

    def _plan(self, state: State, seat: Seat) -> Plan:
        return Plan(self.net, state, seat, state.players - 1, laying=state.phase == "domino")

    def _dominoes(
        self, plan: Plan, gains: dict[tuple[Space, Space], int], variants: bool = False, joker: str = ""
    ) -> list[Option]:
        """One domino for each place that any fits, and one to discard. `gains` keeps the places' worth."""
        state, hand = plan.state, plan.state.hands[plan.seat]
        state = replace(state, joker=joker) if joker else state

        def loss(animals: Domino) -> int:
            return JOKER if state.joker in animals and plan.turns[plan.seat] else 0

        places: dict[tuple[Space, Space], list[PlaceDomino]] = {}
        for move in placements(state, plan.seat):
            places.setdefault(move.spaces, []).append(move)
        options: list[Option] = []
        for spaces, moves in places.items():
            if spaces not in gains:
                gains[spaces] = plan.laying(spaces)
            moves.sort(key=lambda move: loss(move.animals))
            for rank, move in enumerate(moves if variants else moves[:1]):
                options.append((gains[spaces] - loss(move.animals) - rank * VARIANT, move))
        spare = min(hand, key=loss)
        return [*options, (-loss(spare), DiscardDomino(spare))]

    def _new_joker(self, plan: Plan, gains: dict[tuple[Space, Space], int]) -> list[Option]:
        """The best new joker, if it opens a better place than any that a domino fits now."""
        state, seat = plan.state, plan.seat
        if state.clouds[seat] < JOKER_PRICE:
            return []
        to_beat, options = max([0, *gains.values()]), list[Option]()
        for animal in ANIMALS:
            if animal != state.joker:
                gain = max(self._dominoes(plan, gains, joker=animal), key=_GAIN)[0]
                jokers = [
                    sum([each in domino for domino in state.hands[seat]]) for each in (animal, state.joker)
                ]
                if gain > to_beat:
                    gain += JOKER * (jokers[0] - jokers[1]) * bool(plan.turns[seat])
                    options.append((gain + plan.spending(JOKER_PRICE) - PATIENCE, ChangeJoker(animal)))
        return sorted(options, key=_GAIN)[-1:]

    def _with_holds(self, state: State, seat: Seat, options: list[Option]) -> list[Option]:
        """Adds the plantings that hold the turn open for a buy-back, where the plant to buy back would be
        worth less later.
        """
        holds = {move for move in self.rules.legal(state, seat) if type(move) is PlacePlant and move.hold}
        for index, (gain, move) in enumerate(options):
            if holds and type(move) is PlacePlant and (held := replace(move, hold=True)) in holds:
                now, later = (
                    max(self._buying_back(self._plan(self.after(state, seat, each), seat), each), key=_GAIN)[
                        0
                    ]
                    for each in (held, move)
                )
                if now > later:
                    options[index] = gain + now - later, held
        return options

    def _buying_back(self, plan: Plan, instead: Command) -> list[Option]:
        patience = PATIENCE if plan.turns[plan.seat] and not plan.state.held else 0
        return [(0, instead), *[(gain - patience, move) for gain, move in plan.buy_backs()]]

    def _another_turn(self, plan: Plan) -> int:
        state, seat = plan.state, plan.seat
        clouds = with_item(state.clouds, seat, state.clouds[seat] - TURN_PRICE)
        again = self._plan(replace(state, phase="domino", clouds=clouds), seat)
        gain = max(self._dominoes(again, {}), key=_GAIN)[0]
        return gain + int(POINT * (again.lead() - plan.lead())) - PATIENCE
