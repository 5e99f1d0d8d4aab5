"""A Gymnasium environment. Importing this registers it as "Inarow-v0"."""
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._core import Game, IllegalMove
from .thinking import Move, Opponent

Planes = NDArray[np.int8]


def _all_choices(game: Game) -> list[str]:
    """Every choice that may come up in a game that has not begun."""
    if not game.has_opening:
        return []
    choices = ["swap", "two", *(f"count {n + 1}" for n in range(game.most_offers))]
    if game.most_offers or game.offer_count:
        choices += [f"offer {chr(ord('a') + col)}{game.height - row}"
                    for row in range(game.height) for col in range(game.width)]
    return choices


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
        height, width = self.game.height, self.game.width
        self._cells = width if self.game.gravity else height * width
        self.choices = _all_choices(self.game)
        self.action_space = gymnasium.spaces.Discrete(self._cells + len(self.choices))
        self._planes = 4 if self.game.has_opening else 2
        self.observation_space = gymnasium.spaces.Box(0, 1, (self._planes, height, width), np.int8)
        self._opponent, self._side, self._nodes = opponent, side, nodes
        self._reply = self._new_opponent(0)
        self._opens = True

    def _new_opponent(self, seed: int) -> Callable[[Game], Move]:
        if callable(self._opponent):
            return self._opponent
        return Opponent(self._opponent, nodes=self._nodes, seed=seed).choose

    @property
    def _own(self) -> int:
        """The agent's mark on the board, which a swap changes."""
        return 1 if (self.game.opener == "X") == self._opens else -1

    def _observe(self) -> Planes:
        board, own = np.asarray(self.game.board), self._own
        planes = np.zeros((self._planes, *board.shape), dtype=np.int8)
        planes[0], planes[1] = board == own, board == -own
        if self.game.has_opening:
            for row, col in self.game.offers:
                planes[2, row, col] = 1
            planes[3] = own == 1
        return planes

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "step": self.game.step}

    def _let_opponent_act(self) -> None:
        while not self.game.over and (self.game.actor == "X") != (self._own == 1):
            self.game.play(self._reply(self.game.copy()))

    def _move_of(self, action: int) -> Move:
        if 0 <= action - self._cells < len(self.choices):
            return self.choices[action - self._cells]
        return self.game.landing(action) if self.game.gravity else divmod(action, self.game.width)

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. It is also `info["action_mask"]`."""
        mask = np.zeros(self._cells + len(self.choices), dtype=np.int8)
        stride = 0 if self.game.gravity else self.game.width
        mask[[row * stride + col for row, col in self.game.legal_moves()]] = 1
        if open_now := set(self.game.choices):
            mask[self._cells:] = [choice in open_now for choice in self.choices]
        return mask

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Planes, dict[str, Any]]:
        super().reset(seed=seed)
        self.game = Game(self.game.name)
        self._reply = self._new_opponent(int(self.np_random.integers(2**63)))
        self._opens = (self._side or "XO"[self.np_random.integers(2)]) == "X"
        self._let_opponent_act()
        return self._observe(), self._info()

    def step(self, action: np.int64) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        try:
            self.game.play(self._move_of(int(action)))
        except IllegalMove as error:
            return self._observe(), -1.0, True, False, {**self._info(), "illegal": str(error)}
        self._let_opponent_act()
        reward = self._own * {"A": 1.0, "B": -1.0}.get(self.game.verdict, 0.0) + 0.0
        return self._observe(), reward, self.game.over, False, self._info()

    def render(self) -> Any:
        return str(self.game) if self.render_mode == "ansi" else None


gymnasium.register("Inarow-v0", entry_point="inarow.gym:InarowEnv")
