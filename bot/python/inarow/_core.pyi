from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Cell = tuple[int, int]
_Value = Literal["win", "draw", "loss", "unknown"]

class IllegalMove(ValueError): ...

class Game:
    """A position and the moves that led to it. A cell is (row, col), from 0 at the top left.

    Two games are equal if their rules and positions are. To keep one in a set or as a key, use a
    copy, or its `key`.
    """

    def __init__(self, game: str = ..., moves: Iterable[Sequence[int] | str] = ...) -> None:
        """`game` is as for `--game`: "connect4", "renju" or "9x9x5+swap2".

        `moves` is like `acts`, or the stones alone of a game whose choices were not recorded.
        """
    def play(self, move: Sequence[int] | str, /) -> None:
        """Takes a cell, or a move as it is typed: "b2", "swap" or "count 2". Raises IllegalMove.

        Where an opening allows no stone, a cell is an offer, or names the usual number of offers.
        """
    def undo(self) -> None:
        """Takes back the last move or choice."""
    def legal_moves(self) -> list[_Cell]:
        """The cells that `play` takes. There are some until the game is over."""
    def landing(self, col: int, /) -> _Cell:
        """With gravity: where a disc stops in that column, which is counted from 0."""
    def copy(self) -> Game: ...
    def __eq__(self, other: object) -> bool: ...
    def __hash__(self) -> int: ...
    @property
    def verdict(self) -> Literal["A", "B", "Draw", "Pending"]:
        """A has won with X, or B with O."""
    @property
    def over(self) -> bool: ...
    @property
    def to_move(self) -> Literal["X", "O"]:
        """The mark that is placed next."""
    @property
    def actor(self) -> Literal["X", "O"]:
        """The mark of the player on turn, who in an opening may be placing the other."""
    @property
    def moves(self) -> list[_Cell]: ...
    @property
    def acts(self) -> list[_Cell | str]:
        """The stones and the choices, in order."""
    @property
    def choices(self) -> list[str]:
        """What an opening rule now allows in place of a cell: each number and each offer too."""
    @property
    def chosen(self) -> list[str]: ...
    @property
    def step(self) -> Literal["move", "place", "choose", "count", "offer", "keep"]:
        """What the player on turn is asked to do. Outside an opening it is "move"."""
    @property
    def opener(self) -> Literal["X", "O"]:
        """The mark that the player who placed the first stone now has."""
    @property
    def square(self) -> int:
        """The side of the central square that the next stone must be in, or 0 for anywhere."""
    @property
    def offer_count(self) -> int:
        """Within an opening: how many fifth moves X offers, or 0 while that is not known."""
    @property
    def most_offers(self) -> int:
        """Within an opening: the highest number that may be named, or 0 if none is."""
    @property
    def offers(self) -> list[_Cell]:
        """The fifth moves that have been offered, including the one that was kept."""
    @property
    def opening_name(self) -> str | None:
        """In Renju, the name of the first three stones, such as "D4 Kagetsu"."""
    @property
    def board(self) -> memoryview:
        """Rows of 1 for X, -1 for O and 0: `board[row, col]`, or `numpy.array(board)`."""
    @property
    def key(self) -> int:
        """A 64-bit hash of the position, the same by any order of moves and in any run."""
    @property
    def name(self) -> str: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def k(self) -> int: ...
    @property
    def gravity(self) -> bool: ...
    @property
    def has_opening(self) -> bool: ...

class Batch:
    """Many games, stepped together. Each array that it gives is new. It needs NumPy."""

    def __init__(self, game: str, size: int, *, threads: int = ..., restart: bool = ...) -> None:
        """A finished game starts again at once, or without `restart`, when it is reset."""
    def step(
        self, actions: ArrayLike, where: ArrayLike | None = ...
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Acts in every game, or `where` it is true. Gives the movers' rewards, and which ended.

        After IllegalMove, or any other error in the arguments, no game has changed.
        """
    def reset(self, where: ArrayLike | None = ...) -> None: ...
    def allows(self, actions: ArrayLike, /) -> NDArray[np.bool_]: ...
    def observe(self, players: ArrayLike, /) -> NDArray[np.int8]:
        """As `observations`, but each game as the given player sees it."""
    def copy(self) -> Batch: ...
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Game:
        """A copy of that game."""
    @property
    def observations(self) -> NDArray[np.int8]:
        """(size, planes, height, width): the mover's stones, then the other's."""
    @property
    def masks(self) -> NDArray[np.bool_]:
        """(size, actions): true where legal."""
    @property
    def players(self) -> NDArray[np.int32]:
        """Who is on turn: 0 for the player who moved first, and 1 for the other."""

# One game, in the terms of a batch.
def choices_of(game: Game, /) -> list[str]: ...
def player_of(game: Game, /) -> int: ...
def planes_of(player: int, game: Game, /) -> NDArray[np.int8]: ...
def mask_of(game: Game, /) -> NDArray[np.int8]: ...
def reward_of(player: int, game: Game, /) -> float: ...
def play_action(game: Game, action: int, /) -> None: ...
def last_action(game: Game, /) -> int: ...

def check_level(level: str, /) -> None: ...
def choose(
    game: Game, level: str, seed: int, time: float | None, nodes: int | None, /
) -> _Cell | str: ...
def choose_actions(
    batch: Batch, where: ArrayLike | None, level: str, seed: int, time: float | None,
    nodes: int | None, /
) -> NDArray[np.int64]: ...
def solve(game: Game, time: float | None, /) -> tuple[_Value, int | None, _Cell | None]: ...
def analyse(
    game: Game, lines: int, time: float, /
) -> list[tuple[_Cell, _Value, int | None, float | None, list[_Cell]]]: ...
def read_request(line: str, /) -> tuple[Game, float]: ...
def read_games(
    data: bytes, game: str, extension: str, /
) -> list[tuple[Game, str, str, str | None, str | None, str, int]]: ...
