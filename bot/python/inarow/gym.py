"""A Gymnasium environment. Importing this registers it as "Inarow-v0"."""
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._core import Game, IllegalMove
from .thinking import Move, Opponent

Planes = NDArray[np.int8]


class InarowEnv(gymnasium.Env[Planes, np.int64]):
    """One side of a game, against a level or against a function from a game to a move.

    An observation is two planes of the board: the agent's marks, then the opponent's. An action is
    a column with gravity, and else `row * width + col`. The reward is 1 for a win and -1 for a loss
    or an illegal action, which also ends the episode. `side` is "X", "O" or None for either.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}

    def __init__(self, game: str = "connect4", opponent: int | str | Callable[[Game], Move] = 3,
                 side: str | None = None, nodes: int = 10_000,
                 render_mode: str | None = None) -> None:
        self.game = Game(game)
        if self.game.has_opening:
            raise ValueError("the environment has no actions for an opening rule")
        if side not in ("X", "O", None):
            raise ValueError('side is "X", "O" or None')
        self.render_mode = render_mode
        height, width = self.game.height, self.game.width
        self._actions = width if self.game.gravity else height * width
        self.action_space = gymnasium.spaces.Discrete(self._actions)
        self.observation_space = gymnasium.spaces.Box(0, 1, (2, height, width), np.int8)
        self._opponent, self._side, self._nodes = opponent, side, nodes
        self._reply = self._new_opponent(0)
        self._own = 1

    def _new_opponent(self, seed: int) -> Callable[[Game], Move]:
        if callable(self._opponent):
            return self._opponent
        return Opponent(self._opponent, nodes=self._nodes, seed=seed).choose

    def _observe(self) -> Planes:
        board = np.asarray(self.game.board)
        return np.array([board == self._own, board == -self._own], dtype=np.int8)

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. It is also `info["action_mask"]`."""
        mask = np.zeros(self._actions, dtype=np.int8)
        stride = 0 if self.game.gravity else self.game.width
        mask[[row * stride + col for row, col in self.game.legal_moves()]] = 1
        return mask

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Planes, dict[str, Any]]:
        super().reset(seed=seed)
        self.game = Game(self.game.name)
        self._reply = self._new_opponent(int(self.np_random.integers(2**63)))
        side = self._side or "XO"[self.np_random.integers(2)]
        self._own = 1 if side == "X" else -1
        if side == "O":
            self.game.play(self._reply(self.game.copy()))
        return self._observe(), {"action_mask": self.action_masks()}

    def step(self, action: np.int64) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        game, number = self.game, int(action)
        try:
            game.play(game.landing(number) if game.gravity else divmod(number, game.width))
        except IllegalMove as error:
            info = {"action_mask": self.action_masks(), "illegal": str(error)}
            return self._observe(), -1.0, True, False, info
        if not game.over:
            game.play(self._reply(game.copy()))
        reward = self._own * {"A": 1.0, "B": -1.0}.get(game.verdict, 0.0) + 0.0
        return self._observe(), reward, game.over, False, {"action_mask": self.action_masks()}

    def render(self) -> Any:
        return str(self.game) if self.render_mode == "ansi" else None


gymnasium.register("Inarow-v0", entry_point="inarow.gym:InarowEnv")
