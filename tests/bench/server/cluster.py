"""A PostgreSQL on loopback with its usual durability, and two servers that take turns on it."""

import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from harness import line_from, running

POSTGRES = Path(__file__).parents[3] / "scripts/lib/postgres"
Child = subprocess.Popen[str]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def await_line(process: Child, part: str, errors: bool = False) -> str:
    while part not in (line := line_from(process, errors)):
        pass
    return line


class Database:
    def __init__(self, pid: int, folder: str, port: int) -> None:
        self.pid = pid
        self.folder = folder
        self.port = port
        self.made = 0
        self.execute("CREATE USER inarow PASSWORD 'bench'")

    def execute(self, statement: str) -> None:
        subprocess.run(["psql", "-qX", "-h", self.folder, "-p", str(self.port), "-U", "tester",
                        "-c", statement, "postgres"], check=True, timeout=60)

    def make_empty(self) -> str:
        """Returns its URL."""
        self.made += 1
        self.execute(f"CREATE DATABASE games{self.made} OWNER inarow")
        return f"postgresql://inarow:bench@127.0.0.1:{self.port}/games{self.made}"

    def cpu_seconds(self) -> float:
        """Of the processes that it has now."""
        children = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        return sum(int(Path(f"/proc/{pid}/schedstat").read_text().split()[0])
                   for pid in children) / 1e9


@contextmanager
def postgres() -> Iterator[Database]:
    port = free_port()
    # Not in the system's temporary folder, which may be in memory and never sync.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder, \
            running(POSTGRES, "serve", folder, "-h", "127.0.0.1", "-p", port) as process:
        await_line(process, "ready to accept connections", errors=True)
        try:
            yield Database(process.pid, folder, port)
        finally:
            process.send_signal(signal.SIGQUIT)
            process.communicate()


class Pair:
    """Each server reaches the database through a relay, which cuts the link by standing still."""

    def __init__(self, programs: Path, scratch: Path, database: Database, scheme: str,
                 stack: ExitStack) -> None:
        self.programs, self.scratch, self.scheme, self.stack = programs, scratch, scheme, stack
        url = database.make_empty()
        self.ports = [free_port(), free_port()]
        self.urls, self.relays = [], []
        for port in (free_port(), free_port()):
            configuration = scratch / f"relay-{port}.cfg"
            configuration.write_text(
                f"listen relay\n timeout connect 5s\n timeout client 1h\n timeout server 1h\n"
                f" bind 127.0.0.1:{port}\n server database 127.0.0.1:{database.port}\n"
                f" server none unix@{scratch}/none check backup\n")
            self.relays.append(stack.enter_context(running("haproxy", "-db", "-f", configuration)))
            # HAProxy tells nothing of its start, but that a check has failed.
            await_line(self.relays[-1], "relay/none is DOWN", errors=True)
            self.urls.append(url.replace(f":{database.port}/", f":{port}/"))
        self.servers = [self.start(0)]
        first = await_line(self.servers[0], "listening on ").removeprefix("listening on ")
        self.servers.append(self.start(1))
        await_line(self.servers[1], "standing by")
        self.address = f"{first},127.0.0.1:{self.ports[1]}"
        self.serving = 0

    def start(self, number: int) -> Child:
        return self.stack.enter_context(running(
            self.programs / "inarow-server", "--database", self.urls[number], "--listen",
            f"{self.scheme}127.0.0.1:{self.ports[number]}", "--data", self.scratch / "pair",
            "--trust", "127.0.0.1", "--log-level", "error"))

    def take_over(self, fault: str, crowd: Child) -> tuple[float, float]:
        """The seconds until the other server listens, and until every game has moved again."""
        old, self.serving = self.serving, 1 - self.serving
        victim = self.relays[old] if fault == "a cut link" else self.servers[old]
        number = {"SIGTERM": signal.SIGTERM, "kill -9": signal.SIGKILL}.get(fault, signal.SIGSTOP)
        began = time.perf_counter()
        victim.send_signal(number)
        await_line(self.servers[self.serving], "listening on ")
        listening = time.perf_counter() - began
        await_line(crowd, "moved")
        playing = time.perf_counter() - began
        if number == signal.SIGSTOP:
            victim.send_signal(signal.SIGCONT)
        else:
            victim.wait()
            self.servers[old] = self.start(old)
        await_line(self.servers[old], "standing by")
        return listening, playing
