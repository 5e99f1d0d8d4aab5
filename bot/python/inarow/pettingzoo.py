"""A two-player PettingZoo environment, in the form of that library's own board games."""
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-not-found, import-untyped, unused-ignore]

from . import _core
from ._core import Game, IllegalMove


class InarowAECEnv(AECEnv):  # type: ignore[misc, type-arg, unused-ignore]
    """"player_0" moves first. An illegal action ends the game, with -1 for its player alone."""

    metadata = {"name": "inarow_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, game: str = "connect4", render_mode: str | None = None) -> None:
        self.game, self.render_mode = Game(game), render_mode
        self.choices = _core.choices_of(self.game)
        self.possible_agents = ["player_0", "player_1"]
        self.reset()
        first = self.observe("player_0")
        self.action_spaces: dict[str, Any] = {
            agent: Discrete(len(first["action_mask"])) for agent in self.agents}
        self.observation_spaces = {
            agent: Dict({key: Box(0, 1, array.shape, np.int8) for key, array in first.items()})
            for agent in self.agents}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """The planes, as (height, width, planes); and a mask, which is empty off turn."""
        planes = _core.planes_of(self.possible_agents.index(agent), self.game)
        return {"observation": np.ascontiguousarray(planes.transpose(1, 2, 0)),
                "action_mask": _core.mask_of(self.game) * (agent == self.agent_selection)}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game = Game(self.game.name)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        try:
            _core.play_action(self.game, action)
            self.rewards = {each: _core.reward_of(player, self.game)
                            for player, each in enumerate(self.agents)}
        except IllegalMove as error:
            self.rewards[agent], self.infos[agent] = -1.0, {"illegal": str(error)}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, self.game.over or self.rewards[agent] < 0)
        self.agent_selection = self.agents[_core.player_of(self.game)]

    def render(self) -> Any:
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """PettingZoo requires this of an environment that renders."""


#: The name by which PettingZoo's own environments are made.
env = InarowAECEnv
