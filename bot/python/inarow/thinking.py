"""The solver, the analysis and the levels. Times are in seconds."""
import operator
import secrets
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from . import _core
from ._core import Batch, Game

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Cell = tuple[int, int]
#: A cell, or a choice of an opening: "swap", "two", "count 2" or "offer i7".
Move = Cell | str
Value = Literal["win", "draw", "loss", "unknown"]


@dataclass(frozen=True)
class Solution:
    """What is proved, for the side to move."""

    value: Value
    #: The moves that are left under best play, if that too was proved.
    plies: int | None
    #: A move that keeps the value.
    best: Cell | None


@dataclass(frozen=True)
class Line:
    """A move, and how play may go on."""

    cell: Cell
    value: Value
    #: With a proved value: the game need last no more moves than this.
    plies: int | None
    #: Without one: the mover's chances, from 0 to 1.
    estimate: float | None
    line: list[Cell]


def solve(game: Game, time: float | None = 10) -> Solution:
    """Proves the value of a position. It is "unknown" if the time runs out."""
    return Solution(*_core.solve(game, time))


def analyse(game: Game, lines: int = 3, time: float = 2) -> list[Line]:
    """The best few moves, best first."""
    return [Line(*line) for line in _core.analyse(game, lines, time)]


class Opponent:
    """One of the computer's levels: 1 to 10, "random", "easy", "classic", "hard" or "max".

    With `nodes` it thinks for that many positions in place of `time`, and a seed then repeats its
    games on any machine. A copy or a pickle goes on as the original would.
    """

    def __init__(self, level: int | str = "max", *, time: float = 0.1, nodes: int | None = None,
                 seed: int | None = None) -> None:
        self._level = str(level)
        _core.check_level(self._level)
        self._seed = secrets.randbits(64) if seed is None else seed
        self._time = time if nodes is None else None
        self._nodes = nodes

    def _next_seed(self) -> int:
        self._seed = (operator.index(self._seed) * 6364136223846793005 + 1) % 2**64
        return self._seed

    def choose(self, game: Game) -> Move:
        """Its move, which it does not play."""
        return _core.choose(game, self._level, self._next_seed(), self._time, self._nodes)

    __call__ = choose

    def actions(self, batch: Batch, where: "ArrayLike | None" = None) -> "NDArray[np.int64]":
        """Its action in each game, on the batch's threads; 0 where it is not asked for one."""
        return _core.choose_actions(batch, where, self._level, self._next_seed(), self._time,
                                    self._nodes)
