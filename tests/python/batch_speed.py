"""Times Batch at Connect Four, in CPU time; with --pgx, that library too. Pin it to one core.

Both replay the same random legal actions, so choosing them is not timed. A step makes the move,
restarts a finished game, and gives the observation, mask, reward and end of every game.
"""
import importlib
import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

import inarow

Actions = NDArray[np.int32]
STEPS = 2**20


def random_actions(size: int) -> Actions:
    batch, chance = inarow.Batch("connect4", size), np.random.default_rng(1)
    actions = np.empty((STEPS // size, size), np.int32)
    for row in actions:
        row[:] = (batch.masks * (1 + chance.random((size, 7)))).argmax(1)
        batch.step(row)
    return actions


def with_batch(actions: Actions) -> Callable[[], Any]:
    batch = inarow.Batch("connect4", actions.shape[1])

    def run() -> Any:
        batch.reset()
        for row in actions:
            batch.step(row)
            seen = batch.observations, batch.masks
        return seen[0]
    return run


def with_pgx(actions: Actions) -> Callable[[], Any]:
    jax, env = (importlib.import_module("jax"), importlib.import_module("pgx").make("connect_four"))
    new = env.init(jax.random.PRNGKey(0))

    # Unlike pgx's own auto_reset, this draws no random numbers.
    def step_one(state: Any, action: Any) -> Any:
        after = env.step(state, action)
        state = jax.lax.cond(after.terminated, lambda: new, lambda: after)
        return state, after.rewards, after.terminated
    step, rows = jax.jit(jax.vmap(step_one)), [jax.device_put(row) for row in actions]
    first = jax.vmap(lambda _: new)(rows[0])

    def run() -> Any:
        state = first
        for row in rows:
            state, _, _ = step(state, row)
        return np.asarray(state.observation).transpose(0, 3, 1, 2)
    return run


def seconds(run: Callable[[], Any]) -> float:
    began = time.process_time()
    run()
    return time.process_time() - began


if __name__ == "__main__":
    for size in [256, 1024, 4096, 16384]:
        actions = random_actions(size)
        runs = {"Batch": with_batch(actions)}
        if "--pgx" in sys.argv:
            runs["pgx"] = with_pgx(actions)
        ends = [run() for run in runs.values()]
        assert np.array_equal(ends[0], ends[-1]), "the two played different games"
        for name, run in runs.items():
            rate = STEPS / median(seconds(run) for _ in range(5))
            print(f"{name:5} {size:6} games: {rate / 1e6:5.1f} million steps a second")
