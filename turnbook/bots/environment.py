"""Any game that has an `Encoding`, as a PettingZoo environment."""

import secrets
from collections.abc import Mapping
from operator import index
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from domain import registry
from domain.encoding import Actions
from domain.messages import EVERYTHING, SPECTATOR, Command, RuleBroken, Seat
from domain.shuffle import Dealer, Shuffle, digest
from domain.table.messages import REFEREE, VoidGame
from domain.table.setup import Setup
from replays.offline import OfflineGame
from replays.record import LARGEST_INTEGER

Observation: TypeAlias = dict[str, "np.ndarray[Any, Any]"]
_RENDER_MODES = ("ansi", "human")
_BYTE, _FLAG = np.dtype(np.uint8), np.dtype(np.int8)


class Environment(AECEnv):  # type: ignore[misc]
    """Agent `player_N` has seat N. When the game ends, the winners get 1 and the others -1."""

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
        self._mask_bytes = (encoding.actions + 7) // 8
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
        self._state = self.rules.opening(len(self.possible_agents), self._dealer)[1]
        self._moves: list[tuple[Seat, Command]] = []
        self._begun: Actions = ()
        self._mask: int = 0
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on()

    def observe(self, agent: str) -> Observation:
        seat = self._seats[agent]
        mask, begun = (self._mask, self._begun) if seat == self._seat else (0, ())
        bits = np.frombuffer(mask.to_bytes(self._mask_bytes, "little"), _BYTE)
        return {
            "observation": np.frombuffer(bytearray(self.encoding.observe(self._state, seat, begun)), _BYTE),
            "action_mask": np.unpackbits(bits, None, self.encoding.actions, "little").view(_FLAG),
        }

    def step(self, action: SupportsIndex | None) -> None:
        seat = self._seat
        if seat is None:
            if not self.agents:
                raise ValueError("The episode is over. Call reset() for another.")
            return self._was_dead_step(action)  # type: ignore[no-any-return]
        if action is None or not (
            0 <= (number := index(action)) < self.encoding.actions and self._mask >> number & 1
        ):
            raise ValueError(
                f"The action {action} is not open to {self.agent_selection}. See its action_mask."
            )
        chosen, rules, state = (*self._begun, number), self.rules, self._state
        command = self.encoding.command(state, seat, chosen)
        if command is None:
            self._begun, self._mask = chosen, self.encoding.mask(state, seat, chosen)
            return None
        if rules.has_chance:
            self._state = rules.step(state, seat, command, self._dealer)[1]
        else:
            self._state = rules.fold(state, rules.decide(state, seat, command))
        self._moves.append((seat, command))
        self._begun = ()
        self._go_on()
        if self.render_mode == "human":
            self.render()
        return None

    def _go_on(self) -> None:
        self._seat = seat = self.rules.to_act(self._state)
        if seat is None:
            return self._end()
        self.agent_selection = self.possible_agents[seat]
        self._mask = self.encoding.mask(self._state, seat, ())
        return None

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
