"""Starts the real server and the load generator on loopback, and reads their meters."""

import json
import os
import re
import statistics
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

Figures = dict[str, float]

# No request may leave this machine, whatever proxy the environment names.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def running(*words: object) -> Iterator["subprocess.Popen[str]"]:
    """A child that does not outlive the block."""
    with subprocess.Popen([str(word) for word in words], text=True, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def line_from(process: "subprocess.Popen[str]", errors: bool = False) -> str:
    assert process.stdout and process.stderr
    line = (process.stderr if errors else process.stdout).readline()
    if not line:
        raise SystemExit(f"{process.args!r} failed: {process.stderr.read()}")
    return line.strip()


def result_of(load: "subprocess.Popen[str]") -> Figures:
    figures: Figures = json.loads(line_from(load))
    return figures


def kib_of(pid: int, field: str = "VmRSS") -> int:
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) if found else 0


def sync_ms(folder: Path) -> Figures:
    """The time to overwrite a page and sync it, which is the least that a commit takes."""
    times = []
    with open(folder / "sync-probe", "wb", buffering=0) as file:
        for _ in range(300):
            began = time.perf_counter()
            os.pwrite(file.fileno(), b"x" * 4096, 0)
            os.fdatasync(file.fileno())
            times.append(1000 * (time.perf_counter() - began))
    return {"p50": statistics.median(times), "p99": statistics.quantiles(times, n=100)[98]}


class Server:
    """One that is running, with the default durability and its metrics on."""

    def __init__(self, programs: Path, process: "subprocess.Popen[str]") -> None:
        self.programs = programs
        self.pid = process.pid
        self.address = line_from(process).removeprefix("listening on ")
        self.http = "http://" + line_from(process).removeprefix("http on ")

    def cpu_seconds(self) -> float:
        """Of all its threads, in the kernel too."""
        return sum(int((task / "schedstat").read_text().split()[0])
                   for task in Path(f"/proc/{self.pid}/task").iterdir()) / 1e9

    def get(self, path: str) -> str:
        with OPENER.open(self.http + path, timeout=30) as reply:
            return str(reply.read().decode())

    def metric(self, name: str) -> float:
        found = re.search(rf"^inarow_{name} (\S+)$", self.get("/metrics"), re.MULTILINE)
        assert found, name
        return float(found[1])

    @contextmanager
    def loaded(self, pairs: int, seconds: float,
               *options: object) -> Iterator["subprocess.Popen[str]"]:
        """Enters the block once the moves have begun."""
        before = self.metric("moves_total")
        address = self.http.removeprefix("http://") if "--websocket" in options else self.address
        with running(self.programs / "inarow-bot", "load", address, "--json", "--pairs", pairs,
                     "--seconds", seconds, *options) as load:
            while self.metric("moves_total") == before and load.poll() is None:
                time.sleep(0.05)
            yield load

    def load(self, pairs: int, seconds: float, *options: object) -> Figures:
        with self.loaded(pairs, seconds, *options) as load:
            return result_of(load)

    def moves_a_cpu_second(self, pairs: int, seconds: float, *options: object) -> Figures:
        """At full load, leaving out the first second and the last games."""
        with self.loaded(pairs, seconds + 1.5, *options) as load:
            time.sleep(1)
            moves, cpu = self.metric("moves_total"), self.cpu_seconds()
            time.sleep(seconds)
            rate = (self.metric("moves_total") - moves) / (self.cpu_seconds() - cpu)
            return result_of(load) | {"rate": rate}


@contextmanager
def serving(programs: Path, data: Path, scheme: str = "", *options: str) -> Iterator[Server]:
    """The block ends with `kill -9`."""
    with running(programs / "inarow-server", "--listen", f"{scheme}127.0.0.1:0", "--data", data,
                 "--http", "127.0.0.1:0", "--trust", "127.0.0.1", "--log-level", "error",
                 *options) as child:
        yield Server(programs, child)
