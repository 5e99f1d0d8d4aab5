"""The solver, the analysis and the levels. Times are in seconds."""
import secrets
from dataclasses import dataclass
from typing import Literal

from . import _core
from ._core import Game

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
    games on any machine.
    """

    def __init__(self, level: int | str = "max", *, time: float = 0.1, nodes: int | None = None,
                 seed: int | None = None) -> None:
        self._thinker = _core.Thinker(str(level), secrets.randbits(64) if seed is None else seed)
        self._time = time if nodes is None else None
        self._nodes = nodes

    def choose(self, game: Game) -> Move:
        """Its move, which it does not play."""
        return self._thinker.choose(game, self._time, self._nodes)
