"""Hands the parts of an event out, and merges them into its folder."""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
import uuid
from collections import deque
from pathlib import Path
from typing import Any

from distributed import Client, Event, Future, KilledWorker, as_completed

from .part import Failed, Job, Played, pack, play, time_yardstick, unpack
from .workers import note_games, report_workers

# A merge reads all the games so far, so it is given no more than this share of the time.
SHARE_FOR_MERGING = 0.02
SECONDS_BETWEEN_LINES = 10
SECONDS_BETWEEN_COUNTS = 2


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def ask_inarow(*arguments: str) -> dict[str, Any]:
    done = subprocess.run(["inarow", *arguments], check=True, stdout=subprocess.PIPE)
    answer: dict[str, Any] = json.loads(done.stdout)
    return answer


def split(arguments: list[str], options: list[str],
          flags: list[str]) -> tuple[list[str], list[str]]:
    """The arguments that are those options and flags, and the others."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for option in options:
        parser.add_argument(option, dest="found", action="append", type=f"{option}={{}}".format)
    for flag in flags:
        parser.add_argument(flag, dest="found", action="append_const", const=flag)
    known, others = parser.parse_known_args(arguments)
    return known.found or [], others


class Coordinator:
    """The folder is all its state: a kill costs only the parts that are not yet merged."""

    def __init__(self, arguments: list[str], part_size: int) -> None:
        self.arguments = arguments
        self.plan = self.progress = ask_inarow(*arguments, "--plan", str(part_size))
        self.folder = Path(self.plan["folder"])
        self.to_hand_out = deque(self.plan["missing"])
        # In the order that they are merged in, which an SPRT depends on.
        self.to_merge = deque(self.plan["missing"])
        self.played: dict[int, Played] = {}
        # The addresses of the workers on which a part has failed.
        self.broken: set[str] = set()
        self.merge_at = self.print_at = 0.0

    def run(self, scheduler: str, further_files: list[Path], scale_clocks: bool) -> int:
        """Returns the exit status."""
        if not self.progress["finished"]:
            if self.plan["games"]:
                say(f"Resuming after {self.plan['games']} games.")
            job = self.make_job(further_files, time_yardstick() if scale_clocks else None)
            is_file = Path(scheduler).is_file()
            with Client(**{"scheduler_file" if is_file else "address": scheduler}) as client:
                try:
                    self.play_on(client, job)
                except (KeyboardInterrupt, RuntimeError):
                    self.merge()
                    raise
                finally:
                    Event(job.name, client).set()
        report_workers(self.folder, self.plan["first"], say)
        # A merge with nothing new only reports.
        asked = split(self.arguments, ["--require"], ["--json"])[0]
        folder = str(self.folder)
        return subprocess.run(["inarow", "merge", folder, "--out", folder, *asked]).returncode

    def make_job(self, further_files: list[Path], seconds: float | None) -> Job:
        here = Path.cwd()
        for path in further_files:
            if not path.exists() or not Path(os.path.abspath(path)).is_relative_to(here):
                raise RuntimeError(f"--send {path}: there is no such file within this folder")
        # The others must be on each worker already, and the merge checks that they are the same.
        paths = [Path(os.path.abspath(each)) for each in [*self.plan["files"], *further_files]]
        arguments = split(self.arguments,
                          ["--out", "--openings", "--seed", "--concurrency", "--require"],
                          ["--json", "--extend"])[1]
        own = [path for path in paths if path.is_relative_to(here)]
        return Job(f"inarow-{uuid.uuid4()}",
                   [*arguments, "--seed", str(self.plan["seed"]), "--concurrency", "1"],
                   pack(here, own, self.folder.absolute()),
                   "\n".join(self.plan["openings"]), seconds)

    def play_on(self, client: Client, job: Job) -> None:
        # As a task's result it goes to each worker once, and can be had again if they all leave.
        sent = client.submit(lambda: job, key=job.name)
        in_play: dict[Future[Played | Failed], int] = {}
        completed = as_completed()
        sound: dict[str, int] = {}
        counted_at = 0.0
        while not self.progress["finished"]:
            if time.monotonic() >= counted_at + SECONDS_BETWEEN_COUNTS:
                sound, counted_at = self.sound_workers(client), time.monotonic()
            threads = sum(sound.values())
            # A few wait their turn, so that no worker waits for a merge.
            while self.has_part_to_give() and len(in_play) <= 2 * threads:
                number = self.to_hand_out.popleft()
                future = client.submit(play, sent, self.arguments_for(number), pure=False,
                                       priority=-number, allow_other_workers=bool(self.broken),
                                       workers=list(sound) if self.broken else None)
                in_play[future] = number
                completed.add(future)
            for future in completed.next_batch(block=False):
                if not self.take(client, in_play.pop(future), future):
                    counted_at = 0.0
            if not in_play or time.monotonic() >= self.merge_at:
                self.merge()
            self.show_progress(threads)
            time.sleep(0.1)

    def sound_workers(self, client: Client) -> dict[str, int]:
        """How many parts each can play at once, by its address."""
        return {address: threads for address, threads in client.nthreads().items()
                if address not in self.broken}

    def take(self, client: Client, number: int, future: "Future[Played | Failed]") -> bool:
        """Keeps a part's games, or else puts it back to be handed out next."""
        with contextlib.suppress(KilledWorker):
            result = future.result()
            if isinstance(result, Played):
                self.played[number] = result
                return True
            is_news = result.address not in self.broken
            self.broken.add(result.address)
            if not self.sound_workers(client):
                raise RuntimeError(f"{result.cause}\nIf it lacks a file of yours, add --send PATH.")
            if is_news:
                say(f"inarow-cluster: {result.cause}\nThe other workers go on.")
        self.to_hand_out.appendleft(number)
        return False

    def has_part_to_give(self) -> bool:
        if not self.to_hand_out:
            return False
        # Tuning must learn from earlier parts before it plays later ones.
        ahead: int = self.to_hand_out[0] - self.to_merge[0]
        return "at" not in self.progress or ahead <= self.plan["parts"] // 10

    def arguments_for(self, number: int) -> list[str]:
        at = ["--at=" + self.progress["at"]] if "at" in self.progress else []
        return ["--shard", f"{number}/{self.plan['parts']}", *at]

    def merge(self) -> None:
        began = time.monotonic()
        with tempfile.TemporaryDirectory() as scratch:
            folders = []
            while self.to_merge and self.to_merge[0] in self.played:
                number = self.to_merge.popleft()
                part = self.played.pop(number)
                folders.append(Path(scratch, f"part {number} from {part.worker}".replace("/", "")))
                unpack(part.folder, folders[-1])
                note_games(self.folder, folders[-1], part)
            if not folders:
                return
            leave = {"--allow-changes"}.intersection(self.arguments)
            self.progress = ask_inarow("merge", *map(str, folders), "--out", str(self.folder),
                                       "--brief", *leave)
        if not self.to_merge and not self.progress["finished"]:
            raise RuntimeError("the folder has changed meanwhile. Run the same command again")
        self.merge_at = began + (time.monotonic() - began) / SHARE_FOR_MERGING

    def show_progress(self, threads: int) -> None:
        if time.monotonic() < self.print_at:
            return
        self.print_at = time.monotonic() + SECONDS_BETWEEN_LINES
        where = f"{threads} at once" if threads else "waiting for a worker"
        say("{games}/{games_planned} games, {0}  {text}".format(where, **self.progress))
