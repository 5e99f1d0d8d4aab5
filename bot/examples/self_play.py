#!/usr/bin/env python3
"""Learns Connect Four by self-play, and then enters its player in a match against level 3.

A small network learns the value of each move by Q-learning, with no search and no teacher. This
needs NumPy, the inarow package, and `inarow` on the PATH. `self_play.py weights.npz` is the bot.
"""
import shlex
import subprocess
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

import inarow

Array = NDArray[Any]
GAMES, PLIES, ROUNDS, HIDDEN = 512, 16, 3000, 256
chance = np.random.default_rng(1)


def forward(weights: list[Array], boards: Array) -> tuple[Array, Array]:
    """The hidden layer, and the value of each column to the mover."""
    hidden = np.maximum(boards @ weights[0] + weights[1], 0)
    return hidden, hidden @ weights[2] + weights[3]


def gradients(weights: list[Array], boards: Array, actions: Array, targets: Array) -> list[Array]:
    """Of the squared error in the values of the moves that were played."""
    hidden, values = forward(weights, boards)
    errors = (values - targets[:, None]) * np.eye(7, dtype=np.float32)[actions]
    back = (errors @ weights[2].T) * (hidden > 0)
    return [boards.T @ back, back.sum(0), hidden.T @ errors, errors.sum(0)]


def play(weights: list[Array], batch: inarow.Batch, noise: float) -> list[Array]:
    """Plays on in every game. Gives the boards, the moves made, and their worth."""
    steps = []
    for _ in range(PLIES + 1):
        boards = batch.observations.reshape(GAMES, -1).astype(np.float32)
        values = np.where(batch.masks, forward(weights, boards)[1], -np.inf)
        actions = (values + noise * chance.gumbel(size=values.shape)).argmax(1)
        regret = values.max(1) - values[np.arange(GAMES), actions]
        steps.append((boards, actions, values.max(1), regret, *batch.step(actions)))
    lessons, worth = [], steps.pop()[2]
    for boards, actions, best, regret, rewards, done in reversed(steps):
        # What is good for the next mover is bad for this one.
        targets = np.where(done, rewards, -0.98 * worth)
        lessons.append((boards, actions, targets))
        # A move that was only tried out does not count against the position.
        worth = best + 0.6 * (targets + regret - best)
    return [np.concatenate(part) for part in zip(*lessons)]


def train(rounds: int) -> list[Array]:
    shapes = [(84, HIDDEN), (HIDDEN,), (HIDDEN, 7), (7,)]
    weights = [0.05 * chance.standard_normal(shape, np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    batch = inarow.Batch("connect4", GAMES)
    for left in np.linspace(1, 0, rounds).tolist():
        lessons = play(weights, batch, noise=0.06 + 0.2 * left)
        for part in chance.permutation(GAMES * PLIES).reshape(PLIES, GAMES):
            slopes = gradients(weights, *(each[part] for each in lessons))
            for weight, slope, mean, square in zip(weights, slopes, means, squares):  # Adam
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                weight -= 0.005 * left * mean / (np.sqrt(square) + 1e-4)
    return weights


def choose(weights: list[Array], game: inarow.Game) -> inarow.Cell:
    board = np.array(game.board).ravel() * (1 if game.to_move == "X" else -1)
    values = forward(weights, np.concatenate([board == 1, board == -1]))[1]
    return max(game.legal_moves(), key=lambda cell: values[cell[1]])


if __name__ == "__main__":
    if len(sys.argv) > 1:
        learnt = list(np.load(sys.argv[1]).values())
        inarow.serve(lambda game: choose(learnt, game))
    else:
        np.savez("weights.npz", *train(ROUNDS))
        bot = "learner=json:" + shlex.join([sys.executable, __file__, "weights.npz"])
        options = ["--game", "connect4", "--games", "200"]
        sys.exit(subprocess.call(["inarow", "match", bot, "3", *options]))
