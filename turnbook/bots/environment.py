"""Any game that has an `Encoding`, as a PettingZoo environment."""

import secrets
from collections.abc import Iterator, Mapping
from operator import index
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy import frombuffer
from pettingzoo import AECEnv

from domain import registry
from domain.encoding import Actions
from domain.messages import EVERYTHING, SPECTATOR, Command, RuleBroken, Seat
from domain.shuffle import Dealer, Shuffle, digest
from domain.table.messages import REFEREE, VoidGame
from domain.table.setup import Setup
from replays.arena.offline import OfflineGame
from replays.log.record import LARGEST_INTEGER

Observation: TypeAlias = dict[str, "np.ndarray[Any, Any]"]
_RENDER_MODES = ("ansi", "human")
_BYTE, _FLAG = np.dtype(np.uint8), np.dtype(np.int8)


class Environment(AECEnv):  # type: ignore[misc]
    """Agent `player_N` has seat N. When the game ends, the winners get 1 and the others -1."""

    agent_selection: str
    _state: Any
    _seat: Seat | None
    _begun: Actions
    _mask: bytearray

    def __init__(
        self, ruleset: str, players: int, variant: Mapping[str, Any] | None, render_mode: str | None
    ) -> None:
        try:
            self.rules = rules = registry.find(ruleset).with_variant(variant)
        except RuleBroken as refusal:
            raise ValueError(refusal.sentence) from None
        if not (isinstance(players, int) and rules.min_players <= players <= rules.max_players):
            takes = f"{rules.min_players} to {rules.max_players}"
            raise ValueError(f"{rules.title} takes {takes} players, not {players!r}.")
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"The render modes are 'ansi' and 'human', not {render_mode!r}.")
        if not (encoding := rules.encoding(players)):
            raise ValueError(f"{rules.title} has no environment, since its ruleset defines no `encoding`.")
        self.encoding, self.render_mode = encoding, render_mode
        name = f"turnbook_{rules.name}_v{rules.rules_version}"
        self.metadata = {"name": name, "render_modes": list(_RENDER_MODES), "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(encoding.actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, (encoding.size,), np.uint8),
                action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset(secrets.randbelow(1 << 32))

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed gives the deal that `options.seed` gives on a server, and fixes the episodes after it."""
        if seed is None:
            self._seed: int = self._seeds.below(1 << 32)
        else:
            self._seed = index(seed)
            self._seeds: Shuffle = Shuffle(f"episodes:{self._seed}")
        self._dealer = Dealer(digest("fixed", self._seed))
        self._moves: list[tuple[Seat, Command]] = []
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on(self.rules.opening(len(self.possible_agents), self._dealer)[1])

    def observe(self, agent: str) -> Observation:
        seat, encoding = self._seats[agent], self.encoding
        if seat == self._seat:
            numbers, mask = encoding.observe(self._state, seat, self._begun), self._mask.copy()
        else:
            numbers, mask = encoding.observe(self._state, seat, ()), bytearray(encoding.actions)
        return {"observation": frombuffer(numbers, _BYTE), "action_mask": frombuffer(mask, _FLAG)}

    # The next two do what PettingZoo's own do, in fewer calls: a whole move takes only a few microseconds.

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        agent, seat = self.agent_selection, self._seat
        if seat is None or not observe:
            return super().last(observe)  # type: ignore[no-any-return]
        numbers = frombuffer(self.encoding.observe(self._state, seat, self._begun), _BYTE)
        observation = {"observation": numbers, "action_mask": frombuffer(self._mask.copy(), _FLAG)}
        return observation, 0.0, False, False, self.infos[agent]

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def step(self, action: SupportsIndex | None) -> None:
        seat, rules, encoding, state = self._seat, self.rules, self.encoding, self._state
        if seat is None:
            if not self.agents:
                raise ValueError("The episode is over. Call reset() for another.")
            self._was_dead_step(action)
            return
        if action is None or not (0 <= (number := index(action)) < encoding.actions and self._mask[number]):
            raise ValueError(
                f"The action {action} is not open to {self.agent_selection}. See its action_mask."
            )
        chosen = (*self._begun, number)
        command = encoding.command(state, seat, chosen)
        if command is None:
            self._begun, self._mask = chosen, encoding.mask(state, seat, chosen)
            return
        self._moves.append((seat, command))
        if rules.has_chance:
            self._go_on(rules.step(state, seat, command, self._dealer)[1])
        else:
            self._go_on(rules.fold(state, rules.decide(state, seat, command)))
        if self.render_mode == "human":
            self.render()

    def _go_on(self, state: Any) -> None:
        self._state = state
        self._begun = ()
        self._seat = seat = self.rules.to_act(state)
        if seat is None:
            self._end()
        else:
            self.agent_selection = self.possible_agents[seat]
            self._mask = self.encoding.mask(state, seat, ())

    def _end(self) -> None:
        totals = self.rules.totals(self._state, EVERYTHING)
        places, named = self.rules.places(self._state, totals), self.rules.winners(self._state)
        sides = set(self.rules.teams(len(totals)) or range(len(totals)))
        drawn = named is None and len(sides) > 1 and max(places) == 1
        for seat, agent in enumerate(self.agents):
            won = places[seat] == 1 if named is None else seat in named
            self.rewards[agent] = self._cumulative_rewards[agent] = 0.0 if drawn else 1.0 if won else -1.0
            self.terminations[agent] = True
            self.infos[agent] = {"score": totals[seat], "place": places[seat]}
        self.agent_selection = self.agents[0]

    def view(self, agent: str) -> Any:
        """What the agent sees, as a bot is given it."""
        return self.rules.view(self._state, self._seats[agent])

    def render(self) -> str | None:
        """The game as a spectator sees it."""
        text = self.rules.draw(self.rules.view(self._state, SPECTATOR), self.possible_agents)
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the episode as a log. One that is not over ends there, as a voided game."""
        secret, players = digest("episode", self.rules.name, self._seed), len(self.possible_agents)
        seed = self._seed if abs(self._seed) <= LARGEST_INTEGER else str(self._seed)
        game_id = digest(secret, self._moves)[:16]
        game = OfflineGame(
            self.rules, game_id, secret, [None] * players, self.possible_agents, Setup(seed=seed)
        )
        for seat, command in self._moves:
            game.move(seat, command)
        if not game.table.result:
            game.send(REFEREE, VoidGame("The episode was saved before its end."))
        Path(path).write_bytes(game.log().export())
