"""Game files."""
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from . import _core
from ._core import Game


@dataclass(frozen=True)
class Record:
    """A game, and what its file says of it."""

    game: Game
    #: The players of X and O.
    a: str = ""
    b: str = ""
    #: "A", "B", "Draw" or "Void", and the reason, such as "line" or "timeout".
    result: str | None = None
    reason: str | None = None
    id: str = ""
    #: How many of the first moves were set, and not the players' own.
    opening: int = 0


def read_games(path: str | os.PathLike[str], game: str = "tictactoe") -> list[Record]:
    """Reads any file that `inarow judge` does, under `game` unless it names its own rules.

    Raises ValueError, with the line and the cause, for a game that cannot be read.
    """
    file, rules = Path(path), Game(game).name
    try:
        return [Record(*read) for read in _core.read_games(file.read_bytes(), rules, file.suffix)]
    except ValueError as error:
        raise ValueError(f"{file}:{error}") from None


def write_games(path: str | os.PathLike[str], records: Iterable[Record | Game]) -> None:
    """Writes a line of JSON for each, which `inarow replay` and `inarow review` read."""
    lines = []
    for each in records:
        record = each if isinstance(each, Record) else Record(each)
        game = record.game
        fields = {**vars(record), "game": game.name, "chosen": game.chosen, "offers": game.offers}
        given = {key: value for key, value in fields.items() if value}
        lines.append(json.dumps({**given, "moves": game.moves}) + "\n")
    Path(path).write_text("".join(lines))
