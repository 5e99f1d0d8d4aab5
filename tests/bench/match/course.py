"""What grading a folder costs: a large round robin's memory, and the sandbox's share of time."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

EXAMPLE = Path(__file__).parents[3] / "bot/examples/json_bot.py"
# So that the same python3 runs inside the sandbox and outside it.
ENVIRONMENT = {**os.environ, "PATH": "/usr/local/bin:/usr/bin:/bin"}


def resident_bytes(pid: int) -> int:
    """Of it and its descendants, each in full."""
    try:
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:
        return 0
    return own + sum(resident_bytes(int(child)) for child in " ".join(lists).split())


def grade(build: Path, entries: int, *options: str,
          watch: bool = False) -> tuple[float, int, int]:
    """The seconds, the moves and the peak of memory."""
    with tempfile.TemporaryDirectory(dir=build) as name:
        scratch = Path(name)
        (scratch / "in").mkdir()
        for number in range(entries):
            (scratch / f"in/student{number}.py").write_text(EXAMPLE.read_text())
        command = [str(build / "bin/inarow"), "match", "--from", "in", "--out", "out",
                   "--concurrency", "1", *options]
        began, peak = time.perf_counter(), 0
        with subprocess.Popen(command, cwd=scratch, env=ENVIRONMENT, stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as runner:
            while watch and runner.poll() is None:
                peak = max(peak, resident_bytes(runner.pid))
                time.sleep(0.1)
        took = time.perf_counter() - began
        games = [json.loads(line) for line in (scratch / "out/games.jsonl").open()]
        if runner.returncode != 0 or any(game["reason"] not in ("line", "full") for game in games):
            raise SystemExit("a game was not played out")
        return took, sum(len(game["moves"]) for game in games), peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--rounds", type=int, default=5, help="for each median [5]")
    arguments = parser.parse_args()
    build = arguments.build.resolve()

    starts: dict[str, list[float]] = {"--sandbox": [], "--no-sandbox": []}
    moves: dict[str, list[float]] = {"--sandbox": [], "--no-sandbox": []}
    for _ in range(arguments.rounds):
        for flag in starts:
            took, _, _ = grade(build, 16, flag, "--format", "gauntlet", "--games", "1")
            starts[flag].append(1000 * took / 16)
            took, count, _ = grade(build, 2, flag, "--games", "500", "--game", "connect4")
            moves[flag].append(1000 * took / count)
    for flag in starts:
        print(f"{flag}: {median(starts[flag]):.1f} ms a start and a short game, "
              f"{median(moves[flag]):.3f} ms a move")
    took, count, peak = grade(build, 100, "--games", "2", "--game", "connect4", watch=True)
    print(f"100 entries, 9900 games, {count} moves: {took:.0f} s, at most {peak >> 20} MiB")


if __name__ == "__main__":
    main()
