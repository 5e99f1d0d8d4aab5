#!/usr/bin/env python3
"""Trains the Gomoku engine's network. docs/develop/training.md shows how."""

import argparse
import sys
from pathlib import Path

import torch
from torch import Tensor

import examples
import learning
import teacher
from examples import Answers
from learning import Batch
from student import Student
from teacher import Teacher

# How much of what the student aims for comes from the search, where there was one.
SEARCH_SHARE = 0.2


def searched(data: Tensor, held_out: bool) -> Tensor:
    """The numbers of the examples that have a search's answer."""
    return ((examples.scores(data) >= 0) & (examples.held_out(data) == held_out)).nonzero()[:, 0]


def as_searched(data: Tensor) -> Batch:
    return examples.positions(data), examples.answers(data)


def report(when: str, network: learning.Network, data: Tensor) -> None:
    for name, held_out in ("trained on", False), ("held out", True):
        learning.report(f"{when}, {name}", network, lambda rows: as_searched(data[rows]),
                        searched(data, held_out))


def load_teacher(path: Path, device: torch.device) -> Teacher:
    network = Teacher().to(device)
    network.load_state_dict(torch.load(path, device))
    return network


def train_teacher(data: Tensor, path: Path, seconds: float) -> None:
    network = load_teacher(path, data.device) if path.exists() else Teacher().to(data.device)
    report("Before", network, data)
    learning.train(network, lambda rows: teacher.turned(*as_searched(data[rows])),
                   searched(data, held_out=False), learning.schedule(seconds))
    torch.save(network.state_dict(), path)
    report("After", network, data)


def train_student(data: Tensor, path: Path, seconds: float, teachers_path: Path | None) -> None:
    network = Student().to(data.device)
    if path.exists():
        network.load(path)
    report("Before", network, data)
    if teachers_path is None:
        learning.train(network, lambda rows: as_searched(data[rows]),
                       searched(data, held_out=False), learning.schedule(seconds))
    else:
        taught = teacher.answers(load_teacher(teachers_path, data.device), data)

        def blended(rows: Tensor) -> Batch:
            positions, found = as_searched(data[rows])
            score = taught.score[rows].lerp(found.score, SEARCH_SHARE * (found.score >= 0))
            known = found.moves.sum(1, keepdim=True)
            moves = taught.moves[rows].float().lerp(found.moves, SEARCH_SHARE * known)
            return positions, Answers(score, moves)

        learning.train(network, blended, (~examples.held_out(data)).nonzero()[:, 0],
                       learning.schedule(seconds))
    network.save(path)
    report("After", network, data)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["teacher", "student"],
                        help="the large network, or the engine's own")
    parser.add_argument("weights", type=Path,
                        help="where to write them; if the file exists, training goes on from it")
    parser.add_argument("examples", type=Path, nargs="+", help="from `tune-gomoku examples`")
    parser.add_argument("--minutes", type=float, required=True, help="how long to train")
    parser.add_argument("--teacher", type=Path, metavar="WEIGHTS",
                        help="the student learns from this teacher, and not only from the games")
    arguments = parser.parse_args()
    if arguments.teacher and arguments.network == "teacher":
        parser.error("only the student takes --teacher")
    if not arguments.weights.parent.is_dir():
        parser.error(f"there is no folder {arguments.weights.parent} to write the weights in")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    torch.set_float32_matmul_precision("high")
    torch.backends.cudnn.benchmark = True
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    data = examples.load(arguments.examples, device)
    seconds = 60 * arguments.minutes
    if not arguments.weights.exists():
        print(f"There is no {arguments.weights} yet, so training starts from random weights.")
    if arguments.network == "teacher":
        train_teacher(data, arguments.weights, seconds)
    else:
        train_student(data, arguments.weights, seconds, arguments.teacher)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, FloatingPointError) as error:
        sys.exit(f"train.py: {error}")
