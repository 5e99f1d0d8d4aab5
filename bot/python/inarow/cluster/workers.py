"""Which worker played which game, so that a bad machine shows."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .part import Played

FILE = "workers.jsonl"
FORFEITS = {"timeout", "crash", "illegal", "protocol", "abandoned"}


def games_in(folder: Path) -> list[dict[str, Any]]:
    with open(folder / "games.jsonl", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def note_games(folder: Path, part_folder: Path, part: Played) -> None:
    """This comes before their merge, so it may name games that never count."""
    line = {"worker": part.worker, "time_scale": part.time_scale,
            "games": [game["id"] for game in games_in(part_folder)]}
    with open(folder / FILE, "a", encoding="utf-8") as file:
        print(json.dumps(line), file=file)


def report_workers(folder: Path, first: str, say: Callable[[str], None]) -> None:
    if not (folder / FILE).exists():
        return
    lines = (folder / FILE).read_text(encoding="utf-8").splitlines()
    # A power cut can leave a line unfinished.
    parts = [json.loads(line[line.rfind('{"worker"'):]) for line in lines if line.endswith("]}")]
    part_of = {game: part for part in parts for game in part["games"]}
    sums: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for game in games_in(folder):
        if part := part_of.get(game["id"]):
            own = "A" if game["a"] == first else "B" if game["b"] == first else None
            sums[part["worker"]].update(
                games=1, percent=round(100 * part["time_scale"]), own=own is not None,
                halves=own is not None and {own: 2, "Draw": 1}.get(game["result"], 0),
                forfeits=game["reason"] in FORFEITS)
    width = max(map(len, ["Worker", *sums]))
    say(f"{'Worker':{width}}  Games  Clocks  Forfeits  Score of {first}")
    for worker, sum_ in sorted(sums.items()):
        score = f"{50 * sum_['halves'] / sum_['own']:.1f}%" if sum_["own"] else "-"
        say(f"{worker:{width}}  {sum_['games']:5}  {sum_['percent'] / sum_['games']:5.0f}%  "
            f"{sum_['forfeits']:8}  {score}")
    say("")
