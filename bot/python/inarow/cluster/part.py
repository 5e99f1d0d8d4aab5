"""What a worker does, and what travels to it and back."""

import contextlib
import io
import socket
import sqlite3
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from distributed import Event, get_worker

# A fixed number of nodes for the engine, whatever the machine.
YARDSTICK = ["inarow", "openings", "--game", "gomoku", "--plies", "4", "--count", "3"]
SECONDS_BETWEEN_CHECKS = 10


@dataclass(frozen=True)
class Job:
    """What all the parts of a run have in common."""

    name: str
    arguments: list[str]
    # The entrants' files, packed.
    files: bytes
    # A line each.
    openings: str
    # How long the coordinator takes for the yardstick, if clocks are scaled.
    seconds: float | None


@dataclass(frozen=True)
class Played:
    worker: str
    time_scale: float
    # The part's --out, packed.
    folder: bytes


@dataclass(frozen=True)
class Failed:
    address: str
    # With the worker's name.
    cause: str


def files_under(path: Path, left_out: Path | None) -> Iterator[Path]:
    """What is hidden in a folder, such as a repository or an environment, stays behind."""
    if path.is_file():
        yield path
    elif path.is_dir() and path != left_out:
        for each in path.glob("[!.]*"):
            yield from files_under(each, left_out)


def pack(root: Path, paths: Iterable[Path], left_out: Path | None = None) -> bytes:
    """Those files and folders, by their paths from `root`."""
    files = {file for path in paths for file in files_under(path, left_out)}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(files):
            archive.write(file, file.relative_to(root))
    return packed.getvalue()


def unpack(packed: bytes, root: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        for member in archive.infolist():
            Path(archive.extract(member, root)).chmod(member.external_attr >> 16 & 0o777)


def time_yardstick() -> float:
    began = time.perf_counter()
    subprocess.run(YARDSTICK, check=True, capture_output=True)
    return time.perf_counter() - began


def play(job: Job, own_arguments: list[str]) -> Played | Failed:
    """Plays one part, in a folder of its own."""
    worker = get_worker()
    name = f"{socket.gethostname()} {worker.name}"
    try:
        with tempfile.TemporaryDirectory(dir=worker.local_directory) as scratch:
            return play_in(Path(scratch), name, job, own_arguments)
    except (OSError, RuntimeError, subprocess.CalledProcessError) as error:
        return Failed(worker.address, f"on {name}: {error}")


def play_in(scratch: Path, name: str, job: Job, own_arguments: list[str]) -> Played:
    scale = round(time_yardstick() / job.seconds, 2) if job.seconds else 1.0
    work, out, book = (scratch / each for each in ("work", "out", "openings.txt"))
    work.mkdir()
    unpack(job.files, work)
    command = ["inarow", *job.arguments, *own_arguments, "--out", str(out)]
    if job.openings:
        book.write_text(job.openings)
        command += ["--openings", str(book)]
    if job.seconds:
        command += ["--time-scale", str(scale)]
    with subprocess.Popen(command, cwd=work, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          text=True, errors="replace") as process:
        errors = wait_for(process, job.name)
    if process.returncode != 0:
        raise RuntimeError(errors.strip())
    # Most of the folder is the database's log, which this empties.
    with contextlib.closing(sqlite3.connect(out / "inarow.db")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return Played(name, scale, pack(out, [out]))


def wait_for(process: "subprocess.Popen[str]", job: str) -> str:
    """Returns its standard error. It is ended once the run has no more use for it."""
    while True:
        try:
            return process.communicate(timeout=SECONDS_BETWEEN_CHECKS)[1]
        except subprocess.TimeoutExpired:
            if Event(job).is_set():
                process.terminate()
