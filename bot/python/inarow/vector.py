"""What `gymnasium.make_vec("Inarow-v0", size)` gives: many of that environment, on one Batch."""
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._core import Batch, Game, last_action
from .gym import InarowEnv, Planes
from .thinking import Move, Opponent

_Array = NDArray[Any]


class InarowVectorEnv(VectorEnv[Planes, _Array, _Array]):
    """After an episode ends, the next step ignores its action and starts another."""

    metadata = {"render_modes": ["ansi"], "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int, game: str = "connect4",
                 opponent: int | str | Callable[[Game], Move] = 3, side: str | None = None,
                 nodes: int = 10_000, render_mode: str | None = None, threads: int = 1) -> None:
        one = InarowEnv(game, opponent, side, nodes)
        self.batch = Batch(game, num_envs, threads=threads, restart=False)
        self.num_envs, self.choices, self.render_mode = num_envs, one.choices, render_mode
        self.single_action_space = one.action_space
        self.single_observation_space = one.observation_space
        self.action_space = batch_space(one.action_space, num_envs)
        self.observation_space = batch_space(one.observation_space, num_envs)
        self._opponent, self._side, self._nodes = opponent, side, nodes
        self._players = np.zeros(num_envs, dtype=int)
        self._ended = np.ones(num_envs, dtype=bool)

    def _replies(self, where: _Array) -> _Array:
        if not callable(self._opponent):
            seed = int(self.np_random.integers(2**63))
            return Opponent(self._opponent, nodes=self._nodes, seed=seed).actions(self.batch, where)
        actions = np.zeros(self.num_envs, dtype=int)
        for index in np.flatnonzero(where).tolist():
            game = self.batch[index]
            game.play(self._opponent(game.copy()))
            actions[index] = last_action(game)
        return actions

    def _advance(self, rewards: _Array, ended: _Array) -> _Array:
        """Restarts the episodes that ended a step ago, and lets the opponents act."""
        self.batch.reset(self._ended)
        self._players[self._ended] = ("XO".index(self._side) if self._side
                                      else self.np_random.integers(2, size=self._ended.sum()))
        while (waiting := ~ended & (self.batch.players != self._players)).any():
            theirs, done = self.batch.step(self._replies(waiting), waiting)
            rewards, ended = rewards - theirs, ended | done
        self._ended = ended.copy()
        return rewards

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "_action_mask": np.ones(self.num_envs, bool)}

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action of each game. It is also `info["action_mask"]`."""
        return self.batch.masks.view(np.int8)

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Planes, dict[str, Any]]:
        super().reset(seed=seed)
        chosen = np.broadcast_to((options or {}).get("reset_mask", True), self.num_envs)
        left_over, self._ended = self._ended & ~chosen, chosen.copy()
        self._advance(np.zeros(self.num_envs), left_over)
        return self.batch.observe(self._players), self._info()

    def step(self, actions: _Array) -> tuple[Planes, _Array, _Array, _Array, dict[str, Any]]:
        illegal = ~self._ended & ~self.batch.allows(actions)
        rewards, done = self.batch.step(actions, ~self._ended & ~illegal)
        rewards = self._advance(rewards - illegal, done | illegal)
        return (self.batch.observe(self._players), rewards, self._ended.copy(),
                np.zeros(self.num_envs, bool), self._info())

    def render(self) -> Any:
        if self.render_mode == "ansi":
            return tuple(str(self.batch[index]) for index in range(self.num_envs))
