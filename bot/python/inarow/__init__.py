"""Tic-tac-toe, Connect Four, Gomoku and their relatives: the rules, a solver and opponents."""
from ._core import Game, IllegalMove
from .bots import Answer, serve, serve_kaggle
from .records import Record, read_games, write_games
from .thinking import Cell, Line, Move, Opponent, Solution, Value, analyse, solve

__all__ = [
    "Answer", "Cell", "Game", "IllegalMove", "Line", "Move", "Opponent", "Record", "Solution",
    "Value", "analyse", "read_games", "serve", "serve_kaggle", "solve", "write_games",
]
