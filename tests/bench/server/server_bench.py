"""Measures the server beside a bare relay. docs/reference/figures.md explains each part."""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import cluster
import greed
from harness import Server, kib_of, line_from, result_of, running, serving, sync_ms

PAIRS = 500


def show(measure: str, figure: str) -> None:
    print(f"{measure:<54}{figure}", flush=True)


class Bench:
    def __init__(self, build: Path, scratch: Path, rounds: int, seconds: int, soak: int,
                 only: str, entrants: int) -> None:
        self.programs = build / "bin"
        self.tools = build / "tools"
        self.scratch = scratch
        self.rounds = rounds
        self.seconds = seconds
        self.soak_seconds = soak
        self.only = only
        self.entrants = entrants

    @contextmanager
    def fresh_server(self, scheme: str = "", *options: str) -> Iterator[Server]:
        shutil.rmtree(self.scratch / "fresh", ignore_errors=True)
        with serving(self.programs, self.scratch / "fresh", scheme, *options) as server:
            yield server

    def rate(self, pairs: int = PAIRS, scheme: str = "") -> float:
        with self.fresh_server(scheme) as server:
            return server.moves_a_cpu_second(pairs, self.seconds)["rate"]

    def relay_rate(self) -> float:
        with running(self.tools / "bench-relay", PAIRS, self.seconds) as relay:
            return float(line_from(relay))

    def in_turn(self, *runs: Callable[[], float]) -> list[float]:
        """The median of each. They take turns, so that a noisy spell falls on all of them."""
        rounds = [[run() for run in runs] for _ in range(self.rounds)]
        return [median(figures) for figures in zip(*rounds)]

    def speed(self) -> None:
        rounds = [(self.relay_rate(), self.rate()) for _ in range(self.rounds)]
        relay, plain = (median(figures) for figures in zip(*rounds))
        ratios = [ours / least for least, ours in rounds]
        show("Relay: moves a CPU-second", f"{relay:,.0f}")
        show("Server, 500 pairs", f"{plain:,.0f}, {plain / relay:.2f} of the relay's "
             f"(rounds from {min(ratios):.2f} to {max(ratios):.2f})")
        sync = sync_ms(self.scratch)
        show("A disk sync", f"p50 {sync['p50']:.2f} ms, p99 {sync['p99']:.2f} ms")
        with self.fresh_server() as server:
            half = [server.load(PAIRS, self.seconds, "--rate", round(plain / 2))
                    for _ in range(self.rounds)]
            alone = [server.load(1, 1)["p50_ms"] for _ in range(self.rounds)]
        show(f"Latency at {plain / 2:,.0f} moves a second",
             f"p50 {median(run['p50_ms'] for run in half):.2f} ms, "
             f"p99 {median(run['p99_ms'] for run in half):.2f} ms")
        show("One game alone", f"p50 {median(alone):.2f} ms")

    def postgres(self) -> None:
        @contextmanager
        def shared_server() -> Iterator[tuple[Server, cluster.Database]]:
            # A cluster for each run, or it would be vacuuming the databases of earlier ones.
            with cluster.postgres() as database, serving(
                    self.programs, self.scratch / "shared", "", "--database",
                    database.make_empty()) as server:
                yield server, database

        def on_sqlite() -> float:
            with self.fresh_server() as server:
                return server.load(PAIRS, self.seconds)["moves_per_second"]

        def on_postgres() -> float:
            with shared_server() as (server, _):
                return server.load(PAIRS, self.seconds)["moves_per_second"]

        def at_a_steady_rate() -> tuple[float, float, float, float]:
            with shared_server() as (server, database):
                ours, its = server.cpu_seconds(), database.cpu_seconds()
                run = server.load(PAIRS, 3 * self.seconds, "--rate", 10_000)
                ours, its = server.cpu_seconds() - ours, database.cpu_seconds() - its
            return run["p50_ms"], run["p99_ms"], 1e6 * ours / run["moves"], 1e6 * its / run["moves"]

        local, shared = self.in_turn(on_sqlite, on_postgres)
        show("500 pairs: moves a second", f"{shared:,.0f} on PostgreSQL, which is "
             f"{shared / local:.2f} of SQLite's {local:,.0f}")
        p50, p99, ours, its = map(median, zip(*(at_a_steady_rate() for _ in range(self.rounds))))
        show("At 10,000 moves a second", f"p50 {p50:.1f} ms, p99 {p99:.1f} ms; a move takes the "
             f"server {ours:.0f} us, and PostgreSQL {its:.0f}")

    def takeover(self) -> None:
        cases = ((100, "tls://", ("SIGTERM",)), (7500, "tls://", ("kill -9",)),
                 (7500, "", ("SIGTERM", "kill -9", "a freeze", "a cut link")))
        for games, scheme, faults in cases:
            names = {fault: f"{games:,} games{' over TLS' if scheme else ''}, after {fault}"
                     for fault in faults}
            if not (chosen := [fault for fault in faults if re.search(self.only, names[fault])]):
                continue
            with cluster.postgres() as database, ExitStack() as stack:
                pair = cluster.Pair(self.programs, self.scratch, database, scheme, stack)
                crowd = stack.enter_context(running(self.tools / "bench-crowd", "players",
                                                    pair.address, games))
                line_from(crowd)
                for fault in chosen:
                    rounds = []
                    for _ in range(self.rounds):
                        # A client whose connection was short-lived is slower to dial again.
                        time.sleep(2)
                        rounds.append(pair.take_over(fault, crowd))
                    listening, playing = map(median, zip(*rounds))
                    show(names[fault], f"served in {listening:.2f} s; all have moved in "
                         f"{playing:.2f} s, at worst {max(each for _, each in rounds):.2f}")

    def handshakes(self) -> None:
        guests = 5000

        def beside_a_crowd() -> tuple[float, float, float, float]:
            with self.fresh_server("tls://") as server:
                quiet = server.load(100, self.seconds, "--rate", 1000)["p99_ms"]
                with server.loaded(100, 600, "--rate", 1000) as load:
                    began, cpu = time.perf_counter(), server.cpu_seconds()
                    # Their own half of the handshakes would be on machines of their own.
                    with running("nice", self.tools / "bench-crowd", "guests", server.address,
                                 guests) as crowd:
                        line_from(crowd)
                        took, cpu = time.perf_counter() - began, server.cpu_seconds() - cpu
                        load.terminate()
                        return quiet, result_of(load)["p99_ms"], took, 1000 * cpu / guests
        quiet, busy, took, cpu = map(median, zip(*(beside_a_crowd() for _ in range(self.rounds))))
        show("Players' p99 while 5,000 TLS clients connect",
             f"{busy:.2f} ms; before {quiet:.2f} ms")
        show("Those are all in after",
             f"{took:.1f} s, at {cpu:.2f} ms of the server's CPU each")

    def arena(self) -> None:
        # One address stands in for all the entrants' own.
        limits = (f"--max-entrants={self.entrants}", f"--max-per-address={self.entrants}",
                  f"--name-rate={self.entrants}/1h", "--work-rate=1000/1s")
        seconds = 8 * self.seconds

        def beside_an_arena() -> dict[str, float]:
            with self.fresh_server("", *limits) as server:
                quiet = server.load(100, self.seconds, "--rate", 1000)["p99_ms"]
                with server.loaded(100, 600, "--rate", 1000) as load, running(
                        self.tools / "bench-arena", greed.port_of(server.address), self.entrants,
                        seconds) as arena:
                    waits = result_of(arena)
                    load.terminate()
                    return waits | {"quiet": quiet, "busy": result_of(load)["p99_ms"]}
        runs = [beside_an_arena() for _ in range(self.rounds)]
        usual = {name: median(run[name] for run in runs) for name in runs[0]}
        show(f"The wait in an arena of {self.entrants:,}, over {usual['games']:,.0f} games",
             f"p50 {usual['p50_ms']:.0f} ms, p99 {usual['p99_ms']:.0f} ms, "
             f"longest {max(run['longest_ms'] for run in runs):.0f} ms")
        show("Other players' p99 during it",
             f"{usual['busy']:.2f} ms; before it {usual['quiet']:.2f} ms")

    def scale(self) -> None:
        plain, many, tls = self.in_turn(self.rate, lambda: self.rate(10 * PAIRS),
                                        lambda: self.rate(scheme="tls://"))
        show("CPU a move with 5,000 pairs", f"{plain / many:.2f}x that with 500")
        show("CPU a move with TLS", f"{plain / tls:.2f}x that without")

    def idle(self) -> None:
        pairs, heartbeat = 7500, 10
        for scheme, kind in (("tls://", " over TLS"), ("", "")):
            with self.fresh_server(scheme) as server:
                empty = kib_of(server.pid)
                with server.loaded(pairs, 60, "--idle") as load:
                    line_from(load, errors=True)
                    cpu = server.cpu_seconds()
                    time.sleep(heartbeat)
                    share = (server.cpu_seconds() - cpu) / heartbeat
                    each = (kib_of(server.pid) - empty) / (2 * pairs)
            show(f"15,000 players seated{kind}", f"{each:.2f} KiB each, {share:.1%} of a core")
        began = time.perf_counter()
        with serving(self.programs, self.scratch / "fresh") as server:
            took = time.perf_counter() - began
            show(f"Restart with {server.metric('games_in_play'):,.0f} live games", f"{took:.2f} s")

    def slow(self) -> None:
        data = self.scratch / "slow"
        data.mkdir()
        subprocess.run([self.tools / "fill-database", data / "inarow.db", "20000", "100000",
                        "slow"], check=True, timeout=900)
        starts = []
        for _ in range(self.rounds):
            began = time.perf_counter()
            with serving(self.programs, data):
                starts.append(time.perf_counter() - began)
        with serving(self.programs, data) as server:
            cpu = server.cpu_seconds()
            time.sleep(5 * self.seconds)
            share = (server.cpu_seconds() - cpu) / (5 * self.seconds)
            show(f"{server.metric('games_in_play'):,.0f} slow games, idle",
                 f"{share:.2%} of a core, {kib_of(server.pid) / 1024:.0f} MiB")
        show("Restart with them", f"{median(starts):.2f} s")

    def spectators(self, *options: str) -> None:
        with self.fresh_server() as server:
            def p99(count: int) -> float:
                return server.load(1, self.seconds + 2, "--game", "20x20x20", "--rate", 10,
                                   "--spectators", count, *options)["p99_ms"]
            alone, watched = self.in_turn(lambda: p99(0), lambda: p99(5000))
        show("Players' p99 at 10 moves a second",
             f"{alone:.2f} ms; with 5,000 spectators {watched:.2f} ms")

    def browsers(self) -> None:
        def rate(*options: str) -> float:
            with self.fresh_server() as server:
                return server.moves_a_cpu_second(PAIRS, self.seconds, *options)["rate"]
        tcp, websocket = self.in_turn(rate, lambda: rate("--websocket"))
        show("CPU a move over the WebSocket", f"{tcp / websocket:.2f}x that over TCP")
        self.spectators("--websocket")

    def history(self) -> None:
        data = self.scratch / "old"
        data.mkdir()
        subprocess.run([self.tools / "fill-database", data / "inarow.db", "100000", "1000000"],
                       check=True, timeout=900)
        began = time.perf_counter()
        with serving(self.programs, data) as server:
            show("Start with a million games", f"{time.perf_counter() - began:.2f} s")
            new, old = self.in_turn(
                self.rate, lambda: server.moves_a_cpu_second(PAIRS, self.seconds)["rate"])
            show("CPU a move with a million games", f"{new / old:.2f}x that with none")
            for page, path in (("leaderboard", "leaderboards/tictactoe"),
                               ("history", "players/p{}/games")):
                times = []
                for player in range(1, 100_000, 1000):
                    began = time.perf_counter()
                    server.get("/api/v1/" + path.format(player))
                    times.append(1000 * (time.perf_counter() - began))
                show(f"A {page} page", f"p50 {median(times):.1f} ms, longest {max(times):.1f} ms")
            self.export(server)

    def export(self, server: Server) -> None:
        quiet = server.load(50, self.seconds, "--rate", 1000)["p99_ms"]
        before = kib_of(server.pid)
        games, client_peak, server_peak = 0, 0, before
        began = time.perf_counter()
        with server.loaded(50, 600, "--rate", 1000) as load, \
                running(self.programs / "inarow", "export", server.address) as export:
            assert export.stdout
            for games, _ in enumerate(export.stdout, 1):
                if games % 50_000 == 0:
                    client_peak = max(client_peak, kib_of(export.pid))
                    server_peak = max(server_peak, kib_of(server.pid))
            load.terminate()
            busy = result_of(load)["p99_ms"]
        show(f"Export of {games:,} games", f"{time.perf_counter() - began:.0f} s, "
             f"client {client_peak / 1024:.0f} MiB, "
             f"server +{(server_peak - before) / 1024:.1f} MiB")
        show("Players' p99 during it", f"{busy:.2f} ms; before it {quiet:.2f} ms")

    def soak(self) -> None:
        with self.fresh_server() as server, \
                server.loaded(PAIRS, self.soak_seconds, "--rate", 3000, "--stay", 10) as load:
            memory = []
            for _ in range(10):
                time.sleep(self.soak_seconds / 10 - 0.05)
                memory.append(f"{kib_of(server.pid) / 1024:.1f}")
            games = result_of(load)["games"]
        show(f"MiB through {games:,.0f} games in {self.soak_seconds} s", " ".join(memory))

    def greedy(self) -> None:
        tool = self.tools / "bench-greedy"
        stage, data = self.scratch / "stage", self.scratch / "greed"

        def output_of(*words: object) -> str:
            return subprocess.run(["nice", str(tool), *map(str, words)], check=True, text=True,
                                  stdout=subprocess.PIPE, timeout=120).stdout.strip()

        with serving(self.programs, stage) as server:
            tournament = output_of(greed.port_of(server.address))
            for number in range(2000):
                greed.order(stage, "ban", f"2001:db8:{number}::/48")

        def by_tool(name: str) -> Callable[[Server], int]:
            return lambda server: int(output_of(
                greed.port_of(server.http if name.startswith("WebSocket") else server.address),
                tournament, name, self.seconds))

        def by_json(message: str, reads: bool = True) -> Callable[[Server], int]:
            return lambda server: greed.json_flood(greed.port_of(server.http), message,
                                                   self.seconds, reads)

        def by_http(path: str, reads: bool = True) -> Callable[[Server], int]:
            return lambda server: greed.flood(greed.port_of(server.http), greed.get(path),
                                              self.seconds, reads)

        uses = {name: by_tool(name) for name in output_of().split()}
        in_json = greed.json_uses(tournament)
        uses |= {f"JSON,{name}": by_json(message) for name, message in in_json.items()}
        uses["JSON,followTournament,unread"] = by_json(in_json["followTournament"], False)
        uses |= {f"GET {path}": by_http(path.replace("ID", tournament)) for path in (
            "/metrics", "/static/main.js", "/api/v1/rulesets", "/api/v1/leaderboards/20x20x20",
            "/api/v1/live-games?size=100", "/api/v1/games?size=100&tournament=ID",
            "/api/v1/players/e0/games?size=100", "/api/v1/tournaments", "/api/v1/tournaments/ID")}
        uses["GET a tournament,unread"] = by_http(f"/api/v1/tournaments/{tournament}", False)
        uses["TLS"] = lambda server: greed.flood(greed.port_of(server.address),
                                                 greed.client_hello(), self.seconds)
        uses["Orders"] = lambda server: greed.orders(data, self.seconds)

        def beside(name: str) -> tuple[float, float, float]:
            shutil.rmtree(data, ignore_errors=True)
            shutil.copytree(stage, data, ignore=shutil.ignore_patterns("*.socket"))
            os.sync()
            with serving(self.programs, data, "tls://" if name == "TLS" else "",
                         *["--house"] * name.startswith("Computer")) as server:
                quiet = server.load(100, 2, "--rate", 1000)["p99_ms"]
                with server.loaded(100, 600, "--rate", 1000) as load:
                    before = kib_of(server.pid)
                    Path(f"/proc/{server.pid}/clear_refs").write_text("5")
                    done = uses[name](server)
                    if not done and not name.endswith("unread"):
                        raise SystemExit(f"{name} got nothing done, and so measures nothing")
                    peak = kib_of(server.pid, "VmHWM")
                    load.terminate()
                    return result_of(load)["p99_ms"] - quiet, (peak - before) / 1024, done

        for name in uses:
            if re.search(self.only, name):
                rise, memory, done = map(median, zip(*(beside(name) for _ in range(self.rounds))))
                show(name, f"p99 {rise:+5.1f} ms, {memory:+3.0f} MiB, {done:7,.0f} requests")

    def engine(self) -> None:
        subprocess.run([self.tools / "bench-rules"], check=True, timeout=600)

    def solver(self) -> None:
        for game in ("four", "5x5x4"):
            began = time.perf_counter()
            subprocess.run([self.programs / "inarow-bot", "solve", "--game", game], input=b"[]",
                           stdout=subprocess.DEVNULL, check=True, timeout=600)
            show(f"Solving {game} from the empty board", f"{time.perf_counter() - began:.2f} s")
        if data := os.environ.get("INAROW_TEST_DATA"):
            subprocess.run([self.tools / "bench-solver", f"{data}/connect4/Test_L2_R2"],
                           check=True, timeout=600)


def main() -> None:
    parts = ["speed", "scale", "idle", "slow", "spectators", "browsers", "history", "greedy",
             "postgres", "takeover", "handshakes", "arena", "engine", "solver", "soak"]
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("parts", nargs="*", metavar="PART",
                        help=", ".join(parts) + " [all but soak]")
    parser.add_argument("--rounds", type=int, default=3, help="for each median [3]")
    parser.add_argument("--seconds", type=int, default=4, help="of each run [4]")
    parser.add_argument("--soak", type=int, default=600, metavar="SECONDS", help="[600]")
    parser.add_argument("--only", default="", metavar="PATTERN",
                        help="of the greedy uses, or the take-overs [all]")
    parser.add_argument("--entrants", type=int, default=1000, help="of the arena [1000]")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    if min(arguments.rounds, arguments.seconds, arguments.soak) < 1:
        parser.error("rounds and seconds start at 1")
    # In the build folder, since the system's temporary one may be in memory and never sync.
    with tempfile.TemporaryDirectory(dir=arguments.build) as scratch:
        bench = Bench(arguments.build, Path(scratch), arguments.rounds, arguments.seconds,
                      arguments.soak, arguments.only, arguments.entrants)
        for part in arguments.parts or parts[:-1]:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
