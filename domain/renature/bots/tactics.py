"""How the bots play Renature. A search plays each candidate on through the other seats' answers."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.messages import Command, Seat
from domain.renature.bots.prospects import cloud_worth, growth, reserve, room_in, stakes
from domain.renature.bots.turn import Option, Turn, best_first, turns_left
from domain.renature.components import JOKER_PRICE, TURN_PRICE, Space
from domain.renature.messages import (
    BuyBack,
    BuyTurn,
    ChangeJoker,
    DiscardDomino,
    EndTurn,
    FinishPlanting,
    PlaceDomino,
)
from domain.renature.state import State
from domain.tactics import Tactics

JOKER = 0.5
"""What a domino that shows the joker is worth for staying in the hand."""
USUAL_TURN = 4.0
"""The lead that a seat's best move tends to add."""
TEMPO = 1.0
"""What a turn still to come is worth, beyond the plant that it places."""
WIDTH = 8
WINDOW = 4.0
"""A move that adds this much less than the best is not searched."""
VARIANT = 0.7
"""Each further way to cover the same spaces ranks this much lower."""
HORIZON = 5
"""In turns, the searcher's own included."""


class RenatureTactics(Tactics[State]):
    budget = 60
    doubts = ((5.1, 2.5), (4.2, 1.4))

    def outlook(self, state: State) -> list[float]:
        board, points = state.board, []
        all_turns, reach = 0, board.next_to(board.unisolated(state.free))
        for seat, supply in enumerate(state.supplies):
            turns = turns_left(state, seat)
            all_turns += turns
            points.append(
                state.points[seat] + reserve(supply, turns) + state.clouds[seat] * cloud_worth(turns)
            )
        for area, (plants, token, holder) in enumerate(
            zip(state.plants, state.tokens, state.taken_by, strict=True)
        ):
            if holder is not None:
                points[holder] += token.back
            elif plants:
                grown = growth(plants, state.players, board.stride)
                room = room_in(board, area, grown.spaces, reach, all_turns)
                for seat, share in enumerate(stakes(grown.values, token.large, token.small, room)):
                    points[seat] += share
        for seat in range(state.players):
            points[seat] += TEMPO * turns_left(state, seat)
        return points

    def time_left(self, state: State) -> float:
        return turns_left(state, state.seat)

    def greedy(self, state: State, seat: Seat) -> Command:
        return self._options(state, seat)[0][1]

    def shortlist(self, state: State, seat: Seat) -> Sequence[Command]:
        options = self._options(state, seat)
        if state.phase == "domino":
            # Which animals a domino leaves exposed decides who can go on from it.
            gains = {move.spaces: gain for gain, move in options if type(move) is PlaceDomino}
            listed = {move for _, move in options}
            for move in self.rules.legal(state, seat):
                if type(move) is PlaceDomino and move not in listed:
                    gains[move.spaces] -= VARIANT
                    options.append((gains[move.spaces], move))
            options = best_first(options)
        return [command for gain, command in options[:WIDTH] if gain >= options[0][0] - WINDOW]

    def replies(self, state: State, seat: Seat) -> Sequence[Command]:
        if state.phase == "close":
            return (FinishPlanting() if state.held else EndTurn(),)
        turn = Turn(state, seat)
        options = turn.plantings() if state.phase == "plant" else self._dominoes(turn, state)
        return (options[0][1],)

    def far_enough(self, state: State, turns: int) -> bool:
        return state.turn - self.origin.turn >= HORIZON

    def _options(self, state: State, seat: Seat) -> list[Option]:
        if state.held:
            return [(0.0, FinishPlanting())]
        if state.phase == "close":
            return self._closings(state, seat)
        turn = Turn(state, seat)
        if state.phase == "plant":
            return turn.plantings()
        options, legal = self._dominoes(turn, state), self.rules.legal(state, seat)
        best = options[0][0]
        buy_backs: list[Option] = [(best + turn.buying_back(c), c) for c in legal if isinstance(c, BuyBack)]
        jokers: list[Option] = [
            (self._dominoes(turn, replace(state, joker=c.animal))[0][0] - JOKER_PRICE * turn.cloud, c)
            for c in legal
            if isinstance(c, ChangeJoker)
        ]
        extras = [*best_first(buy_backs)[:1], *best_first(jokers)[:1]]
        return best_first(options + [option for option in extras if option[0] > best - 1])

    def _dominoes(self, turn: Turn, state: State) -> list[Option]:
        """One domino for each place that any fits, and one to discard. Jokers stay in the hand."""
        places: dict[tuple[Space, Space] | None, PlaceDomino | DiscardDomino] = {}
        joker = state.joker
        for command in self.rules.legal(state, turn.seat):
            if type(command) is PlaceDomino or type(command) is DiscardDomino:
                spaces = command.spaces if type(command) is PlaceDomino else None
                if spaces not in places or joker in places[spaces].animals:
                    places[spaces] = command
        keep = JOKER if turn.later else 0.0
        return best_first(
            [
                ((turn.laying(spaces) if spaces else -0.01) - keep * (joker in command.animals), command)
                for spaces, command in places.items()
            ]
        )

    def _closings(self, state: State, seat: Seat) -> list[Option]:
        """Another turn is worth its price only if the board offers far more than it usually does."""
        options: list[Option] = [(0.0, EndTurn())]
        if state.hands[seat] and BuyTurn() in self.rules.legal(state, seat):
            again = replace(state, phase="domino")
            turn = Turn(again, seat)
            gain = self._dominoes(turn, again)[0][0] - USUAL_TURN - TURN_PRICE * turn.cloud
            options.append((gain, BuyTurn()))
        return best_first(options)
