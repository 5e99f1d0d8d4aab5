"""A Gymnasium environment. Importing this registers it as "Inarow-v0"."""
import operator
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import Game, IllegalMove
from .thinking import Move, Opponent

Planes = NDArray[np.int8]


class InarowEnv(gymnasium.Env[Planes, np.int64]):
    """One side of a game, against a level or against a function from a game to a move.

    An observation is two planes of the board: the agent's marks, then the opponent's. An action is
    a column with gravity, and else `row * width + col`. The reward is 1 for a win and -1 for a loss
    or an illegal action, which also ends the episode. `side` is "X", "O" or None for either.

    Under an opening rule, "X" is the player who opens. The actions after the cells are then
    `choices`, and two more planes hold the offers, and ones if the agent now has X.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}

    def __init__(self, game: str = "connect4", opponent: int | str | Callable[[Game], Move] = 3,
                 side: str | None = None, nodes: int = 10_000,
                 render_mode: str | None = None) -> None:
        self.game = Game(game)
        if side not in ("X", "O", None):
            raise ValueError('side is "X", "O" or None')
        self.render_mode = render_mode
        self.choices = _core.choices_of(self.game)
        self._player, self._ended = 0, False
        self.action_space = gymnasium.spaces.Discrete(len(self.action_masks()))
        self.observation_space = gymnasium.spaces.Box(0, 1, self._observe().shape, np.int8)
        self._opponent, self._side, self._nodes = opponent, side, nodes
        self._reply = self._new_opponent(0)

    def _new_opponent(self, seed: int) -> Callable[[Game], Move]:
        if callable(self._opponent):
            return self._opponent
        return Opponent(self._opponent, nodes=self._nodes, seed=seed).choose

    def _observe(self) -> Planes:
        return _core.planes_of(self._player, self.game)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "step": self.game.step}

    def _let_opponent_act(self) -> None:
        while not self.game.over and _core.player_of(self.game) != self._player:
            self.game.play(self._reply(self.game.copy()))

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. It is also `info["action_mask"]`."""
        return _core.mask_of(self.game)

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Planes, dict[str, Any]]:
        super().reset(seed=seed)
        self.game, self._ended = Game(self.game.name), False
        self._reply = self._new_opponent(int(self.np_random.integers(2**63)))
        self._player = "XO".index(self._side) if self._side else int(self.np_random.integers(2))
        self._let_opponent_act()
        return self._observe(), self._info()

    def step(self, action: np.int64) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        if self._ended or self.game.over:
            raise gymnasium.error.ResetNeeded("the episode is over: call reset()")
        try:
            _core.play_action(self.game, operator.index(action))
        except IllegalMove as error:
            self._ended = True
            return self._observe(), -1.0, True, False, {**self._info(), "illegal": str(error)}
        self._let_opponent_act()
        reward = _core.reward_of(self._player, self.game)
        return self._observe(), reward, self.game.over, False, self._info()

    def render(self) -> Any:
        return str(self.game) if self.render_mode == "ansi" else None


# Without the two default wrappers, which would hide `action_masks` from the result of `make`.
gymnasium.register("Inarow-v0", entry_point="inarow.gym:InarowEnv",
                   vector_entry_point="inarow.vector:InarowVectorEnv", order_enforce=False,
                   disable_env_checker=True)
