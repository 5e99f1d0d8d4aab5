"""Times inarow-cluster with one worker and with two, and counts what its coordinator costs."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from distributed import LocalCluster  # type: ignore[import]


def coordinate(workers: int, *arguments: str) -> tuple[float, float, float]:
    """The seconds that it takes, and the processor's for the coordinator and for the scheduler."""
    with (LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1",
                       dashboard_address=None) as cluster, tempfile.TemporaryDirectory() as out):
        began, before = time.perf_counter(), os.times()
        subprocess.run([sys.executable, "-m", "inarow.cluster", cluster.scheduler_address, "match",
                        *arguments, "--out", out], check=True, timeout=600, capture_output=True)
        used = [now - then for now, then in zip(os.times(), before)]
        return time.perf_counter() - began, used[2] + used[3], used[0] + used[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--games", type=int, default=1024, help="at 10 ms a move [1024]")
    parser.add_argument("--quick-games", type=int, default=5000, help="at no time [5000]")
    arguments = parser.parse_args()
    os.environ["PATH"] = f"{arguments.build.resolve() / 'bin'}{os.pathsep}{os.environ['PATH']}"
    common = ["--game", "gomoku", "--openings", "random:4", "--seed", "1"]
    one, two = (coordinate(workers, "max", "max", "--clock", "10ms/move", "--margin", "1s",
                           "--games", str(arguments.games), *common)[0] for workers in (1, 2))
    print(f"One worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as many games")
    # The difference leaves out what it costs to start.
    few, many = (coordinate(2, "easy", "classic", "--games", str(games), *common)
                 for games in (2, 2 + arguments.quick_games))
    for index, name in enumerate(["The coordinator and its merges", "Dask's scheduler"], 1):
        print(f"{name}: {1000 * (many[index] - few[index]) / arguments.quick_games:.2f} ms a game")


if __name__ == "__main__":
    main()
