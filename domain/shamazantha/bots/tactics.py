"""How the bots play Shamazantha. A round hides nothing, so a search runs to the end of the round."""

from collections.abc import Hashable, Sequence
from math import prod

from domain.messages import Command, Seat
from domain.shamazantha.bots.bounds import sure_to_win
from domain.shamazantha.bots.prospects import VARIETIES, counts, edge, keeping, prospect
from domain.shamazantha.components import DISC_SIZE, POPULATION, ROUNDS
from domain.shamazantha.messages import Cut, Disintegrate, EndTurn, TakePortion
from domain.shamazantha.score import population
from domain.shamazantha.state import Parcels, State
from domain.tactics import Tactics, lead_of

Race = tuple[int, int, int]
"""In one variety: a seat's parcels, those of its closest rival, and those that nobody has yet."""
FEW_PARTS = 20_000
"""Pairs of holdings that the two seats could get to by disintegrating."""


def _races(state: State, seat: Seat) -> dict[int, Race]:
    kept = [counts(parcels) for parcels in state.kept]
    if state.round < ROUNDS:
        gone = map(sum, zip(*kept, *map(counts, state.disintegrated), strict=True))
        left: Sequence[int] = [variety - count for variety, count in zip(VARIETIES, gone, strict=True)]
    else:
        left = counts(state.disc if state.phase == "cut" else sum([p.parcels for p in state.portions], ()))
    own = kept.pop(seat)
    rivals = kept[0] if len(kept) == 1 else map(max, *kept)
    return dict(zip(VARIETIES, zip(own, rivals, left, strict=True), strict=True))


def _take(state: State, races: dict[int, Race], parcels: Parcels) -> tuple[float, Parcels]:
    """The lead that the parcels add, and which of them to keep."""
    rounds, players = ROUNDS - state.round, state.players
    total, keep, losses = 0.0, [], []
    for variety in dict.fromkeys(parcels):
        own, rival, left = races[variety]
        offered = parcels.count(variety)
        gain, kept, loss = keeping(variety, offered, own, rival, left - offered, rounds, players)
        total += gain
        keep += [variety] * kept
        losses.append((loss, variety))
    if not keep:
        loss, variety = min(losses)
        return total - loss, (variety,)
    return total, tuple(sorted(keep))


def _spare(state: State, races: dict[int, Race]) -> list[tuple[float, int]]:
    """For each kept variety, the most lead that disintegrating some of it adds. Best first."""
    rounds, players = ROUNDS - state.round, state.players
    gains = []
    for variety, (own, rival, left) in races.items():
        if own:
            ends = [
                edge(variety, kept, rival, left, rounds, players) + (own - kept) * POPULATION[variety]
                for kept in range(own)
            ]
            gains.append((max(ends) - edge(variety, own, rival, left, rounds, players), variety))
    return sorted(gains, reverse=True)


class ShamazanthaTactics(Tactics[State]):
    budget = 250
    doubts = ((1.1, 2.0, 18.8, 2.1), (2.7, 1.2, 9.2, 2.3))
    hidden_matters = False

    def outlook(self, state: State) -> list[float]:
        # A search ends as the next disc is laid out. That disc is only a guess, so it counts as unseen.
        rounds = max(ROUNDS - state.round + (state.phase == "cut"), 0)
        kept = [counts(parcels) for parcels in state.kept]
        gone = map(sum, zip(*kept, *map(counts, state.disintegrated), strict=True))
        points: list[float] = [population(parcels) for parcels in state.disintegrated]
        for variety, held, count in zip(VARIETIES, zip(*kept, strict=True), gone, strict=True):
            left = variety - count if rounds else 0
            *_, second, most = sorted(held)
            for seat, own in enumerate(held):
                rival = second if own == most else most
                points[seat] += prospect(variety, own, rival, left, rounds, state.players)[0]
        return points

    def time_left(self, state: State) -> float:
        return ROUNDS - state.round

    def greedy(self, state: State, seat: Seat) -> Command:
        return (self._cuts(state, seat) if state.phase == "cut" else self._choices(state, seat))[0]

    def shortlist(self, state: State, seat: Seat) -> Sequence[Command]:
        if state.phase == "cut":
            return self._cuts(state, seat)
        return self.every_move(state, seat)

    def replies(self, state: State, seat: Seat) -> Sequence[Command]:
        if state.phase == "cut":
            return self._cuts(state, seat)[:1]
        # With more players, nobody gains by playing only against the searcher.
        return self._choices(state, seat)[: None if state.players == 2 else 1]

    def far_enough(self, state: State, turns: int) -> bool:
        return state.round != self.origin.round

    def _cuts(self, state: State, seat: Seat) -> list[Command]:
        """Best first, if everyone values the parcels as the cutter does and takes the richest portion."""
        races, players = _races(state, seat), state.players
        worth = [0.0]
        for variety in state.disc * 2:
            own, rival, left = races[variety]
            worth.append(
                worth[-1] + keeping(variety, 1, own, rival, left - 1, ROUNDS - state.round, players)[0]
            )

        def lead(cut: Command) -> float:
            assert isinstance(cut, Cut)
            ends = (*cut.starts[1:], cut.starts[0] + DISC_SIZE)
            portions = [worth[end] - worth[start] for start, end in zip(cut.starts, ends, strict=True)]
            shares = [0.0] * players
            for turn, portion in enumerate(sorted(portions, reverse=True)):
                shares[turn % players] += portion
            return lead_of(shares, players - 1)

        return sorted(self.rules.legal(state, seat), key=lead, reverse=True)

    def _choices(self, state: State, seat: Seat) -> list[Command]:
        """The best way to take each portion, and disintegrating if that gains anything. Best first."""
        races = _races(state, seat)
        spare = [(gain, variety) for gain, variety in _spare(state, races) if gain > 0]
        if state.phase == "disintegrate":
            return [Disintegrate(spare[0][1]) if spare else EndTurn()]
        choices: list[tuple[float, Command]] = []
        for portion in state.portions:
            gain, keep = _take(state, races, portion.parcels)
            choices.append((gain, TakePortion(portion.start, keep)))
        if spare:
            total = 0.0
            for gain, _ in spare:
                total += gain
            # A portion that is passed up goes to someone else, so it counts against the seat as well.
            choices.append((total * (state.players - 1) / state.players, Disintegrate(spare[0][1])))
        choices.sort(key=lambda choice: -choice[0])
        return [command for _, command in choices]

    def proof_effort(self, state: State) -> int:
        if state.players > 2 or state.round < ROUNDS:
            return 0
        # Any part of a holding can be disintegrated, so two large ones may put a proof out of all reach.
        parts = prod([count + 1 for kept in state.kept for count in counts(kept)])
        return 80 if len(state.portions) == 1 or parts <= FEW_PARTS else 12

    def every_move(self, state: State, seat: Seat) -> Sequence[Command]:
        if state.phase == "cut":
            return self._cuts(state, seat)
        return list(dict.fromkeys([*self._choices(state, seat), *self.rules.legal(state, seat)]))

    def sure_winner(self, state: State) -> Seat | None:
        if state.phase == "cut":
            return None
        return next((seat for seat in (0, 1) if sure_to_win(state, seat)), None)

    def essence(self, state: State) -> Hashable:
        portions = sorted([counts(portion.parcels) for portion in state.portions])
        return state.kept, state.disintegrated, state.phase, state.seat, *portions
