"""Tic-tac-toe, Connect Four, Gomoku and their relatives: the rules, a solver and opponents."""
from pkgutil import extend_path

from ._core import Batch, Game, IllegalMove
from .bots import Answer, serve, serve_kaggle
from .records import Record, read_games, write_games
from .thinking import Cell, Line, Move, Opponent, Solution, Value, analyse, solve

# The protocol's messages, which protoc writes beside a bot, are `inarow.v1`.
__path__ = extend_path(__path__, __name__)

__all__ = [
    "Answer", "Batch", "Cell", "Game", "IllegalMove", "Line", "Move", "Opponent", "Record",
    "Solution", "Value", "analyse", "read_games", "serve", "serve_kaggle", "solve", "write_games",
]
