"""The positions that `tune-gomoku examples` writes. example.hpp has the same layout."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

SIDE = 15
MARGIN = 4
CELLS = SIDE * SIDE
SHAPES = 14
REGIMES = 4
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
CONTENTS = UNSIGHTED, SIGHTED, CANDIDATE, MOVERS_MARK, WAITERS_MARK, OFF_THE_BOARD = range(6)

# Where each field of an example starts, in bytes.
SCORE, BEST, REGIME, HELD_OUT, CROSSINGS = 0, 4, 6, 7, 8
CONTENT = CROSSINGS + 2 * 2 * CELLS
PADDING = CONTENT + (SIDE + 2 * MARGIN) ** 2
SIZE = PADDING + 3


class Positions(NamedTuple):
    """A batch of positions. The first index of each field is the position."""

    regime: Tensor
    shapes: Tensor  # [row, column, whose, direction], where whose is 0 for the mover
    contents: Tensor  # [row, column], with the margins


class Answers(NamedTuple):
    """What a network makes of some positions, or should."""

    score: Tensor  # The mover's expected score, from 0 to 1
    moves: Tensor  # [cell]: the probability that it is the best move. All are 0 if that is unknown.


def shifted(planes: Tensor, rows: int = 0, columns: int = 0) -> Tensor:
    """Cuts the margins off, so that each cell has what lay this far below it and to its right."""
    top, left = MARGIN + rows, MARGIN + columns
    return planes[:, top:top + SIDE, left:left + SIDE]


def load(paths: Sequence[Path], device: torch.device) -> Tensor:
    """One row of bytes for each example."""
    sizes = [path.stat().st_size for path in paths]
    for path, size in zip(paths, sizes):
        if size == 0:
            raise ValueError(f"{path} is empty")
        if size % SIZE:
            raise ValueError(f"{path} is not a whole file from `tune-gomoku examples`")
    examples = torch.empty(sum(sizes), dtype=torch.uint8, device=device)
    for path, part in zip(paths, examples.split_with_sizes(sizes)):
        part.copy_(torch.from_file(str(path), size=len(part), dtype=torch.uint8))
    return examples.view(-1, SIZE)


def scores(examples: Tensor) -> Tensor:
    """They are negative for the positions that were not searched."""
    return examples[:, SCORE:BEST].view(torch.float32)[:, 0]


def held_out(examples: Tensor) -> Tensor:
    return examples[:, HELD_OUT] != 0


def positions(examples: Tensor) -> Positions:
    # Each byte of a crossing has two shapes, the first in its low half.
    pairs = examples[:, CROSSINGS:CONTENT].view(-1, 2, SIDE, SIDE, 2).permute(0, 2, 3, 1, 4)
    shapes = torch.stack([pairs & 15, pairs >> 4], -1).flatten(-2)
    contents = examples[:, CONTENT:PADDING].unflatten(1, (SIDE + 2 * MARGIN, -1))
    return Positions(examples[:, REGIME].long(), shapes.contiguous(), contents.contiguous())


def answers(examples: Tensor) -> Answers:
    """What the search found."""
    best = examples[:, BEST:REGIME].view(torch.int16)
    return Answers(scores(examples), (best == torch.arange(CELLS, device=best.device)).float())
