"""Training by gradient descent, as both networks do it."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from examples import CANDIDATE, Answers, Positions, shifted

Batch = tuple[Positions, Answers]

WARM_UP_STEPS = 100
SECONDS_BETWEEN_NEWS = 30
DOUBT_WEIGHT = 0.01
# Beyond these log-odds a game is as good as decided, and an error does not add to the doubt.
DECISIVE = 3


class Guess(NamedTuple):
    log_odds: Tensor  # That the mover wins
    appeals: Tensor  # [cell]
    doubt: Tensor  # How far off it expects the log-odds to be


class Network(nn.Module):
    """What is learnt. `forward` takes `Positions` and gives a `Guess`."""

    batch_size: int
    policy_weight: float  # What the policy's loss counts for beside the score's

    def optimisers(self) -> Sequence[torch.optim.Optimizer]:
        raise NotImplementedError

    def constrain(self) -> None:
        """Called after each step."""


def peak(cells: Tensor) -> Tensor:
    """The greatest value of each channel. Compiled, the gradient of `amax` can divide by zero."""
    return cells.max(1).values


def log_policy(positions: Positions, appeals: Tensor) -> Tensor:
    candidates = (shifted(positions.contents) == CANDIDATE).flatten(1)
    return appeals.float().masked_fill(~candidates, -1e4).log_softmax(1)


def losses(network: Network, positions: Positions, wanted: Answers) -> Tensor:
    """The score's, the policy's and the doubt's. Each is zero for a perfect answer."""
    log_odds, appeals, doubt = network(positions)
    score = wanted.score.clamp(0.002, 0.998)
    score_loss = (functional.binary_cross_entropy_with_logits(log_odds.float(), score)
                  + (score.xlogy(score) + (1 - score).xlogy(1 - score)).mean())
    policy_loss = wanted.moves.xlogy(wanted.moves) - wanted.moves * log_policy(positions, appeals)
    error = score.logit().clamp(-DECISIVE, DECISIVE) - log_odds.detach().clamp(-DECISIVE, DECISIVE)
    return torch.stack([score_loss, policy_loss.sum() / wanted.moves.sum().clamp(min=1),
                        functional.mse_loss(doubt, error.abs())])


def slice_size(data: Tensor) -> int:
    """How many examples to work on at once. A whole batch would take gigabytes on a CPU."""
    return 4096 if data.is_cuda else 64


def in_slices(numbers: Tensor) -> list[Tensor]:
    size = slice_size(numbers)
    return [numbers[start:start + size] for start in range(0, len(numbers), size)]


def schedule(seconds: float) -> Iterator[float]:
    """Each step's share of the top learning rate: it rises, holds, and falls to nothing."""
    yield 0  # The first step compiles the network, and is not timed.
    end = time.monotonic() + seconds
    step = 0
    while (left := end - time.monotonic()) > 0:
        step += 1
        yield min(step / WARM_UP_STEPS, 1, 1.4 * left / seconds)


def train(network: Network, batch_of: Callable[[Tensor], Batch], chosen: Tensor,
          rates: Iterator[float]) -> None:
    """Learns from the examples whose numbers are `chosen`, with one step for each of the rates."""
    losses_of = torch.compile(losses, dynamic=False, disable=not chosen.is_cuda)
    optimisers = network.optimisers()
    network.train()
    news_at = time.monotonic() + SECONDS_BETWEEN_NEWS
    for step, rate in enumerate(rates):
        drawn = torch.randint(len(chosen), (network.batch_size,), device=chosen.device)
        for part in in_slices(chosen[drawn]):
            score, policy, doubt = losses_of(network, *batch_of(part))
            loss = score + network.policy_weight * policy + DOUBT_WEIGHT * doubt
            torch.autograd.backward(loss * len(part) / len(drawn))
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate * optimiser.defaults["lr"]
            optimiser.step()
        network.zero_grad()
        network.constrain()
        if step % 100 == 0 and not all(each.isfinite().all() for each in network.parameters()):
            raise FloatingPointError("the training has diverged")
        if time.monotonic() >= news_at:
            print(f"Drew {(step + 1) * network.batch_size:,} times so far.", flush=True)
            news_at = time.monotonic() + SECONDS_BETWEEN_NEWS
    print(f"Drew {(step + 1) * network.batch_size:,} times from {len(chosen):,} examples.")


@torch.no_grad()
def report(name: str, network: Network, batch_of: Callable[[Tensor], Batch],
           chosen: Tensor) -> None:
    """Prints the mean losses on a sample of the examples whose numbers are `chosen`."""
    if len(chosen) == 0:
        print(f"{name}: there are no such examples")
        return
    network.eval()
    sample = chosen[::len(chosen) // (100_000 if chosen.is_cuda else 10_000) + 1]
    total = torch.stack([losses(network, *batch_of(part)) * len(part)
                         for part in in_slices(sample)]).sum(0)
    score_loss, policy_loss, _ = total / len(sample)
    print(f"{name}: score loss {score_loss:.5f}, policy loss {policy_loss:.4f}", flush=True)
