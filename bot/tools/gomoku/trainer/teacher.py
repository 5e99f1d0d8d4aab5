"""A residual network that is far too slow to search with, but learns more from the same games.

The engine's network learns from its answers, which are less noisy than those of a short search,
give odds for every move, and can be had for positions that were never played.
"""

import random
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

import examples
from examples import CELLS, CONTENTS, REGIMES, SHAPES, SIDE, Answers, Positions, shifted
from learning import Batch, Guess, Network, log_policy, peak, slice_size

WIDTH = 128
BLOCKS = 6


class Convolution(nn.Module):
    """Of three by three cells. Its weights are one matrix, which the Muon optimiser needs."""

    def __init__(self, scale: float = 1) -> None:
        super().__init__()
        self.matrix = nn.Parameter(torch.randn(WIDTH, 9 * WIDTH) * scale / (9 * WIDTH) ** 0.5)

    def forward(self, planes: Tensor) -> Tensor:
        kernel = self.matrix.view(WIDTH, 3, 3, WIDTH).permute(0, 3, 1, 2)
        return functional.conv2d(planes, kernel, padding=1)


def pooled(planes: Tensor) -> Tensor:
    cells = planes.permute(0, 2, 3, 1).flatten(1, 2)
    return torch.cat([cells.mean(1), peak(cells)], 1)


class Block(nn.Module):
    def __init__(self, sees_whole_board: bool) -> None:
        super().__init__()
        self.first = nn.Sequential(nn.BatchNorm2d(WIDTH), nn.ReLU(), Convolution(),
                                   nn.BatchNorm2d(WIDTH), nn.ReLU())
        self.second = Convolution(0.3)
        self.whole_board = nn.Linear(2 * WIDTH, WIDTH) if sees_whole_board else None

    def forward(self, planes: Tensor) -> Tensor:
        inner = self.first(planes)
        planes = planes + self.second(inner)
        if self.whole_board is not None:
            planes = planes + 0.3 * self.whole_board(pooled(inner))[:, :, None, None]
        return planes


def one_hot(numbers: Tensor, count: int) -> Tensor:
    return numbers[..., None] == torch.arange(count, device=numbers.device)


class Teacher(Network):
    batch_size = 2048
    policy_weight = 0.3

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(Convolution(3), *(Block(i % 3 == 1) for i in range(BLOCKS)),
                                   nn.BatchNorm2d(WIDTH), nn.ReLU())
        self.score = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 2))
        self.appeal = nn.Linear(WIDTH, 1)

    def forward(self, positions: Positions) -> Guess:
        inputs = torch.cat([one_hot(positions.shapes, SHAPES).flatten(3),
                            one_hot(shifted(positions.contents), len(CONTENTS)),
                            one_hot(positions.regime[:, None, None].expand(-1, SIDE, SIDE),
                                    REGIMES)], 3).float()
        inputs = functional.pad(inputs, (0, WIDTH - inputs.shape[3])).permute(0, 3, 1, 2)
        with torch.autocast(inputs.device.type, torch.bfloat16):
            planes = self.trunk(inputs)
            appeals = self.appeal(planes.permute(0, 2, 3, 1))
        log_odds, doubt = self.score(pooled(planes.float())).unbind(1)
        return Guess(log_odds, appeals.flatten(1), doubt)

    def optimisers(self) -> Sequence[torch.optim.Optimizer]:
        named = dict(self.named_parameters())
        matrices = [named.pop(name) for name in list(named) if name.endswith("matrix")]
        return [torch.optim.Muon(matrices, 4e-3, 0.1, adjust_lr_fn="match_rms_adamw"),
                torch.optim.AdamW(named.values(), 1e-3, fused=True)]


def turned(positions: Positions, wanted: Answers) -> Batch:
    """The same under a random one of the board's eight symmetries."""
    shapes, contents = positions.shapes, positions.contents
    moves = wanted.moves.view(-1, SIDE, SIDE)
    for axis in (1, 2):
        if random.getrandbits(1):
            shapes, contents, moves = (each.flip(axis) for each in (shapes, contents, moves))
            # The diagonals change places.
            shapes = torch.cat([shapes[..., :2], shapes[..., 2:].flip(-1)], -1)
    if random.getrandbits(1):
        shapes, contents, moves = (each.transpose(1, 2) for each in (shapes, contents, moves))
        # Rows and columns do.
        shapes = torch.cat([shapes[..., :2].flip(-1), shapes[..., 2:]], -1)
    return (Positions(positions.regime, shapes.contiguous(), contents.contiguous()),
            Answers(wanted.score.contiguous(), moves.reshape(-1, CELLS)))


@torch.no_grad()
def answers(teacher: Teacher, data: Tensor) -> Answers:
    def answer(positions: Positions) -> Answers:
        log_odds, appeals, _ = teacher(positions)
        return Answers(log_odds.sigmoid(), log_policy(positions, appeals).exp())

    teacher.eval()
    compiled = torch.compile(answer, dynamic=False, disable=not data.is_cuda)
    found = Answers(data.new_empty(len(data), dtype=torch.float32),
                    data.new_empty(len(data), CELLS, dtype=torch.float16))
    size = min(slice_size(data), len(data))
    for start in range(0, len(data), size):
        # The last batch overlaps the one before it, since each new size is compiled again.
        start = min(start, len(data) - size)
        part = slice(start, start + size)
        found.score[part], found.moves[part] = compiled(examples.positions(data[part]))
    return found
