"""The engine's network, in floating point. network/pass.cpp is the same in integers."""

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement, permutations
from math import comb
from pathlib import Path

import numpy
import torch
from torch import Tensor, nn
from torch.nn import functional

from examples import CANDIDATE, DIRECTIONS, MARGIN, REGIMES, SHAPES, SIGHTED, Positions, shifted
from learning import Guess, Network, peak

# network/weights.hpp explains these.
HEADING = b"inarow lines weights 2\n"
LANES = 32
UNIT = 8192
MESSAGE_CEILING = 4
CEILING = 8
POOL_DIVISOR = 16
SHORT_PARTS = SHAPES + comb(SHAPES + 1, 2)
PARTS = SHORT_PARTS + comb(SHAPES + 2, 3)

OPEN_TWO, THREE = 4, 7
HEAVIEST = (2 ** 15 - 1) / UNIT


def number(*shapes: int) -> int:
    """Counts the sorted tuples that come before this one, which has the strongest shape first."""
    return sum(comb(shape + i, i + 1) for i, shape in enumerate(reversed(shapes)))


def list_profiles() -> tuple[Tensor, Tensor]:
    """The profile of each four shapes, and how often each profile has each part."""
    profiles = list(combinations_with_replacement(reversed(range(SHAPES)), 4))
    numbers = {order: i for i, profile in enumerate(profiles) for order in permutations(profile)}
    parts = torch.tensor([[*profile, *(SHAPES + number(*two) for two in combinations(profile, 2)),
                           SHORT_PARTS + number(*profile[:3])] for profile in profiles])
    return (torch.tensor([numbers[shapes] for shapes in sorted(numbers)]),
            functional.one_hot(parts, PARTS).sum(1).float())


def is_sharp(shapes: Tensor) -> Tensor:
    """Whether either side could make a three on each cell, or two open twos."""
    strength = 2 * (shapes >= THREE) + (shapes >= OPEN_TWO)
    return (strength.sum(-1) >= 2).any(-1, keepdim=True)


def look_up(table: Tensor, rows: Tensor, copies: int) -> Tensor:
    """Most cells are alike. With copies of the table, their gradients do not queue for one row."""
    copy = torch.arange(len(rows), device=rows.device) % copies
    return functional.embedding(rows + len(table) * copy[:, None, None], table.repeat(copies, 1))


def weights(*shape: int, mean: float = 0, deviation: float = 0) -> nn.Parameter:
    return nn.Parameter(torch.randn(shape) * deviation + mean)


class Round(nn.Module):
    """Each cell hears the messages along its lines."""

    def __init__(self) -> None:
        super().__init__()
        self.movers_gates = weights(SHAPES, 1, LANES, deviation=0.1)
        self.waiters_gates = weights(1, SHAPES, LANES, deviation=0.1)
        self.joint_gates = weights(SHAPES, SHAPES, LANES)
        self.distances = weights(MARGIN, LANES, mean=0.4, deviation=0.05)
        self.silence = weights(LANES)

    def gates(self) -> Tensor:
        """Each is a sum, so that a rare pair of shapes learns from the common ones."""
        gates = self.movers_gates + self.waiters_gates + self.joint_gates
        return gates.clamp(-HEAVIEST, HEAVIEST)

    def join_gates(self) -> None:
        self.joint_gates.copy_(self.gates())
        self.movers_gates.zero_()
        self.waiters_gates.zero_()

    def forward(self, messages: Tensor, speakers: Tensor, shapes: Tensor) -> Tensor:
        messages = (messages.clamp(0, MESSAGE_CEILING) * speakers).bfloat16()
        messages = functional.pad(messages, (0, 0) + 4 * (MARGIN,))
        gates = self.gates().view(-1, LANES)
        total = torch.zeros((), device=messages.device)
        for direction, (rows, columns) in enumerate(DIRECTIONS):
            heard: Tensor = self.silence
            for far, weight in enumerate(self.distances.unbind(), 1):
                heard = heard + weight * (shifted(messages, far * rows, far * columns).float()
                                          + shifted(messages, -far * rows, -far * columns).float())
            pair = shapes[..., 0, direction] * SHAPES + shapes[..., 1, direction]
            total = total + heard * look_up(gates, pair, 16)
        return total


class Student(Network):
    batch_size = 4096
    policy_weight = 0.1
    profile_numbers: Tensor
    profile_parts: Tensor

    def __init__(self) -> None:
        super().__init__()
        for name, table in zip(("profile_numbers", "profile_parts"), list_profiles()):
            self.register_buffer(name, table, persistent=False)
        # A part has a row for the state, and next to it one for the message. Pairs and triples
        # start at zero, so that those which never occur stay there.
        self.parts = weights(2, PARTS, 2 * LANES)
        self.parts.data[:, :SHAPES].normal_(0, 0.15)
        self.regime_parts = weights(REGIMES - 1, 2, SHORT_PARTS, 2 * LANES)
        self.rounds = (Round(), Round())
        self.registered_rounds = nn.ModuleList(self.rounds)
        self.relay = nn.Linear(LANES, LANES)
        self.first_bias = weights(REGIMES, 2 * LANES, mean=0.2)
        self.first = nn.Linear(2 * LANES, 2 * LANES, bias=False)
        self.second = nn.Linear(2 * LANES, LANES)
        self.output = nn.Linear(LANES, 2, bias=False)
        self.taste = nn.Linear(2 * LANES, LANES)

    def profiled(self, regime: Tensor, shapes: Tensor) -> Tensor:
        """Each cell's own state, and next to it its first message."""
        plain = self.profile_parts @ self.parts
        others = plain + self.profile_parts[:, :SHORT_PARTS] @ self.regime_parts
        movers, waiters = torch.cat([plain[None], others]).transpose(0, 1).flatten(1, 2).unbind()
        digits = SHAPES ** torch.arange(4, device=shapes.device)
        rows = self.profile_numbers[(shapes * digits).sum(-1)]
        rows = rows + regime.view(-1, 1, 1, 1) * len(self.profile_parts)
        return look_up(movers, rows[..., 0], 4) + look_up(waiters, rows[..., 1], 4)

    def forward(self, positions: Positions) -> Guess:
        shapes = positions.shapes.long()
        contents = shifted(positions.contents)[..., None]
        sighted = (contents == SIGHTED) | (contents == CANDIDATE)

        states, messages = self.profiled(positions.regime, shapes).chunk(2, -1)
        states = (states + self.rounds[0](messages, sighted, shapes)).clamp(0, CEILING)
        messages = functional.linear(states.bfloat16(), self.relay.weight.bfloat16()).float()
        sharp = sighted & is_sharp(shapes)
        states = states + self.rounds[1](messages + self.relay.bias, sharp, shapes) * sharp
        states = (states.clamp(0, CEILING) * sighted).flatten(1, 2)

        pooled = torch.cat([(states.sum(1) / POOL_DIVISOR).clamp(max=CEILING), peak(states)], 1)
        first = self.first(pooled) + functional.embedding(positions.regime, self.first_bias)
        first = first.clamp(0, CEILING)
        log_odds, doubt = self.output(self.second(first).clamp(0, CEILING)).unbind(1)
        return Guess(log_odds, (states * self.taste(first)[:, None]).sum(2), doubt)

    def optimisers(self) -> Sequence[torch.optim.Optimizer]:
        matrices = [layer.weight for layer in (self.relay, self.first, self.second, self.taste)]
        others = [each for each in self.parameters() if not any(each is one for one in matrices)]
        return [torch.optim.Muon(matrices, 1e-2, 0.02, adjust_lr_fn="match_rms_adamw"),
                torch.optim.AdamW(others, 6e-3, (0.9, 0.99), 1e-6, 0.02, fused=True)]

    def constrain(self) -> None:
        for each in self.parameters():
            each.data.clamp_(-HEAVIEST, HEAVIEST)

    def blocks(self) -> list[Tensor]:
        """Views of the weights in the order of their file. The gates must have been joined."""
        return [self.parts.view(2, PARTS, 2, LANES).permute(2, 0, 1, 3),
                self.regime_parts.view(-1, 2, SHORT_PARTS, 2, LANES).permute(0, 3, 1, 2, 4),
                *(each.joint_gates for each in self.rounds),
                *(each.distances for each in self.rounds),
                *(each.silence for each in self.rounds),
                self.relay.bias, self.relay.weight.T,
                self.first_bias, self.first.weight.view(2, LANES, 2, LANES).permute(2, 0, 3, 1),
                self.second.bias, self.second.weight.T, self.output.weight,
                self.taste.bias, self.taste.weight.T]

    @torch.no_grad()
    def save(self, path: Path) -> None:
        for each in self.rounds:
            each.join_gates()
        numbers = (torch.cat([block.flatten() for block in self.blocks()]) * UNIT).round()
        path.write_bytes(HEADING + numbers.cpu().numpy().astype("<i2").tobytes())

    @torch.no_grad()
    def load(self, path: Path) -> None:
        contents = path.read_bytes()
        blocks = self.blocks()
        sizes = [block.numel() for block in blocks]
        if not contents.startswith(HEADING) or len(contents) != len(HEADING) + 2 * sum(sizes):
            raise ValueError(f"{path} is cut short, or its weights are of another version")
        for each in self.rounds:
            each.join_gates()
        numbers = torch.tensor(numpy.frombuffer(contents, "<i2", offset=len(HEADING)) / UNIT)
        for block, part in zip(blocks, numbers.split_with_sizes(sizes)):
            block.copy_(part.view(block.shape))
