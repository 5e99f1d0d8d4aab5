"""Runs one version's programs in one folder, on loopback."""

import json
import os
import re
import signal
import subprocess
import threading
import urllib.request
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

TOP = Path(__file__).resolve().parents[2]
FIXTURES = TOP / "tests/releases/fixtures"
TODAY = Path(os.environ.get("INAROW_BIN", TOP / "build/bin")).resolve()
PATIENCE_S = 120

# No request may leave this machine, whatever proxy the environment names.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def objects(text: str) -> list[Any]:
    return [json.loads(line) for line in text.splitlines()]


def run(*words: object) -> str:
    return subprocess.check_output([str(word) for word in words], text=True)


def empty_database(name: str) -> str:
    """Returns its URL, in the PostgreSQL of `scripts/lib/postgres with`."""
    url = f"postgresql://tester@/{{}}?host={os.environ['INAROW_TEST_POSTGRES']}"
    run("psql", "-Xq", url.format("postgres"), "-c", f'CREATE DATABASE "{name}"')
    return url.format(name)


class Running:
    """A program whose output, with its errors, is read as it comes."""

    def __init__(self, words: list[str], folder: Path, environment: dict[str, str]) -> None:
        # In a session of its own, so that a server's computer is killed with it.
        self.process = subprocess.Popen(
            words, cwd=folder, env=environment, text=True, start_new_session=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.lines: list[str] = []
        self.watchdog = threading.Timer(PATIENCE_S, self.send_kill)
        self.watchdog.start()

    def type(self, *lines: str) -> None:
        self.input.write("".join(line + "\n" for line in lines))
        self.input.flush()

    def until(self, part: str) -> str:
        for line in self.output:
            self.lines.append(line)
            if part in line:
                return line.strip()
        raise AssertionError(f"{self.process.args!r} never printed {part}:\n{''.join(self.lines)}")

    def event(self, kind: str) -> Any:
        return json.loads(self.until(f'"event":"{kind}"'))

    def finish(self) -> None:
        self.lines += self.output
        assert self.process.wait() == 0, "".join(self.lines)

    def send_kill(self) -> None:
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)

    def kill(self) -> None:
        self.watchdog.cancel()
        with self.process:
            self.send_kill()


class Programs(ExitStack):
    """Paths are relative to the folder, where each user has a home under homes/. All that was
    started is killed on exit."""

    def __init__(self, programs: Path, folder: Path) -> None:
        super().__init__()
        self.programs = programs
        self.folder = folder
        self.environment = dict(os.environ)
        self.address = "tls://127.0.0.1:0"

    def words(self, command: str) -> list[str]:
        program, *words = command.split()
        return [str(self.programs / program), *words]

    def environment_of(self, user: str) -> dict[str, str]:
        home = str(self.folder / "homes" / user)
        return self.environment | {"INAROW_HOME": home, "USER": user, "LOGNAME": user}

    def start(self, command: str, user: str = "guest") -> Running:
        running = Running(self.words(command), self.folder, self.environment_of(user))
        self.callback(running.kill)
        return running

    def output(self, command: str, user: str = "guest", typed: str = "", status: int = 0) -> str:
        done = subprocess.run(self.words(command), cwd=self.folder, env=self.environment_of(user),
                              input=typed, text=True, capture_output=True, timeout=PATIENCE_S)
        assert done.returncode == status, f"{command}: status {done.returncode}\n{done.stderr}"
        return done.stdout

    def serve(self, options: str = "") -> Running:
        """From data/, and on the port that it had before, if any."""
        server = self.start("inarow-server --data data --http 127.0.0.1:0 --log-level info "
                            f"--listen {self.address} {options}")
        self.address = server.until("listening on ").rpartition(" ")[2]
        self.http = "http://" + server.until("http on ").rpartition(" ")[2]
        if "--house" in options:
            server.until("house is open")
        # A log that nobody reads would fill its pipe.
        threading.Thread(target=server.output.read, daemon=True).start()
        return server

    def admin(self, order: str) -> str:
        return self.output(f"inarow-server admin {order} --data data")

    def get(self, path: str) -> str:
        with OPENER.open(self.http + path, timeout=PATIENCE_S) as reply:
            return str(reply.read().decode())

    def bot(self, address: str, name: str, options: str = "") -> Running:
        return self.start(f"inarow-bot play {address} --name {name} --level random --seed 1 "
                          f"--json {options}", name)

    def play_bots(self, address: str, names: str, options: str = "") -> None:
        for bot in [self.bot(address, name, options) for name in names.split()]:
            bot.finish()

    def join(self, address: str, name: str, options: str = "") -> Running:
        return self.start(f"inarow join {address} --name {name} --json {options}", name)

    def invite(self, name: str, options: str = "") -> tuple[Running, str]:
        """The host, and the invitation's address."""
        host = self.start(f"inarow host --on {self.address} --name {name} --json {options}", name)
        return host, host.event("invite")["address"]

    def server_view(self, tournaments: list[str]) -> dict[str, Any]:
        """All that can be read of a server, by how it was asked for."""
        commands = ["export {}", "scores {} --json", "tournament list {} --json",
                    *(f"tournament show {{}} {each} --json" for each in tournaments)]
        routes = ["rulesets", "leaderboards/tictactoe", "games", "live-games", "players/one/games",
                  "tournaments", *(f"tournaments/{each}" for each in tournaments)]
        return ({each: objects(self.output("inarow " + each.format(self.address)))
                 for each in commands} |
                {each: json.loads(self.get("/api/v1/" + each)) for each in routes} |
                {"admin " + each: objects(self.admin(each + " --json"))
                 for each in ("games", "bans")})

    def metrics(self) -> list[str]:
        text = re.sub(r"{version=.*}", "", self.get("/metrics"))
        return sorted(set(re.findall(r"(?m)^(inarow_\S+) ", text)))

    def flags(self, *commands: str) -> dict[str, list[str]]:
        """Of those commands and all below them."""
        found = {}
        for command in commands:
            text = self.output(command + " --help")
            found[command] = re.findall(r"(?m)^  (?:-\w, ?)?(--[a-z-]+)", text)
            verbs = re.findall(r"(?m)^  ([a-z-]+)  ", text.partition("Subcommands:")[2])
            found |= self.flags(*(f"{command} {verb}" for verb in verbs))
        return found
