"""Tests inarow-cluster with a real scheduler and workers on loopback."""
import collections
import json
import math
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from distributed import Client

from tunable_bot import BEST

os.environ["PATH"] = os.pathsep.join([str(Path(os.environ["INAROW"]).parent), os.environ["PATH"]])
BOT = f"json:{sys.executable} -S tunable_bot.py"
# It waits while there is a gate for the row of the game's second stone, and says so with a file.
GATED_BOT = """
import json, os, sys, time
print("ready", flush=True)
for line in sys.stdin:
    request = json.loads(line)
    gate = f"{sys.argv[1]}-{request['height'] - request['moves'][1][0]}"
    while os.path.exists(gate):
        open(f"{gate}-{os.getpid()}", "w").close()
        time.sleep(0.01)
    print(request["legal"][0], flush=True)
"""


class Cluster(unittest.TestCase):
    @classmethod
    def start(cls, *words, **more):
        process = subprocess.Popen([sys.executable, "-m", *map(str, words)],
                                   start_new_session=True, **more)
        cls.addClassCleanup(cls.kill, process)
        return process

    @staticmethod
    def kill(process):
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()

    @classmethod
    def start_dask(cls, kind, *words, **more):
        return cls.start(f"distributed.cli.dask_{kind}", "--scheduler-file", cls.address,
                         "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address",
                         "127.0.0.1:0", *words, cwd=cls.top, stderr=subprocess.DEVNULL, **more)

    @classmethod
    def start_worker(cls, name, **more):
        return cls.start_dask("worker", "--name", name, "--nthreads", 1, "--no-nanny",
                              "--local-directory", cls.top, **more)

    @classmethod
    def setUpClass(cls):
        cls.top = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.top)
        cls.address = cls.top / "scheduler.json"
        cls.start_dask("scheduler", "--port", 0)
        cls.start_worker("steady")
        cls.wait_until(cls.address.exists)

    def setUp(self):
        self.here = Path(tempfile.mkdtemp(dir=self.top))
        shutil.copy(Path(__file__).with_name("tunable_bot.py"), self.here)

    @staticmethod
    def wait_until(holds):
        deadline = time.monotonic() + 120
        while not holds():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def coordinate(self, *arguments):
        return self.start("inarow.cluster", self.address, *arguments, "--clock", "1m/move", "--out",
                          "out", cwd=self.here, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True)

    def finish(self, *arguments, status=0):
        process = self.coordinate(*arguments)
        output, errors = process.communicate(timeout=240)
        self.assertEqual(process.returncode, status, errors)
        return output, errors

    def text_of(self, name):
        return (self.here / name).read_text() if (self.here / name).exists() else ""

    def games_in(self, folder):
        games = map(json.loads, self.text_of(folder + "/games.jsonl").splitlines())
        return collections.Counter(repr([game["a"], game["moves"]]) for game in games)

    def test_each_game_counts_once_after_a_worker_and_the_coordinator_are_killed(self):
        (self.here / "book").write_text("".join(
            f"a1 {column}{row}\n" for row in (1, 2, 3) for column in "abcdefg"[row:]))
        (self.here / "gated.py").write_text(GATED_BOT)
        event = ["match", f"json:{sys.executable} -S gated.py {self.here}/gate", "easy", "--game",
                 "four", "--games", "30", "--seed", "5", "--openings", "book"]
        gates = [self.here / "gate-2", self.here / "gate-3"]
        for gate in gates:
            gate.touch()
        doomed = self.start_worker("doomed")
        coordinator = self.coordinate(*event)
        self.wait_until(lambda: len(list(self.here.glob("gate-2-*"))) == 2)
        self.kill(doomed)
        with Client(scheduler_file=str(self.address)) as client:
            self.wait_until(lambda: len(client.nthreads()) == 1)
        gates[0].unlink()
        self.wait_until(lambda: self.games_in("out").total() == 22)
        self.kill(coordinator)
        gates[1].unlink()
        errors = self.finish(*event)[1]

        subprocess.run(["inarow", *event, "--clock", "1m/move", "--out", "whole"], check=True,
                       cwd=self.here, capture_output=True)
        self.assertEqual(self.games_in("out").total(), 30)
        self.assertEqual(self.games_in("out"), self.games_in("whole"))
        self.assertEqual(self.text_of("out/summary.json"), self.text_of("whole/summary.json"))
        rows = [line.split() for line in errors.splitlines() if line.endswith("%")]
        self.assertEqual(sum(int(row[2]) for row in rows), 30)

    def test_a_test_of_a_program_that_is_sent_ends_with_its_verdict(self):
        self.finish("match", f"mine={BOT}", "classic", "--sprt", "0,150", "--games", "400",
                    "--require", "h1", status=3)
        summary = json.loads(self.text_of("out/summary.json"))
        self.assertEqual(summary["sprt"]["verdict"], "H0")
        self.assertLess(summary["games"], 100)

    def test_a_part_that_fails_names_its_worker_and_the_cause(self):
        (self.here / "main.py").write_text("import runpy\n"
                                           "runpy.run_path('tunable_bot.py', None, '__main__')\n")
        event = ["match", f"json:{sys.executable} main.py", "random", "--games", "2"]
        self.assertRegex(self.finish(*event, status=1)[1], r"(?s)on .* steady: .*tunable_bot.py")
        self.finish(*event, "--send", "tunable_bot.py")

    def test_a_worker_without_inarow_is_named_and_left_out(self):
        bare = self.start_worker("bare", env={**os.environ, "PATH": str(self.here)})
        with Client(scheduler_file=str(self.address)) as client:
            client.wait_for_workers(2)
            errors = self.finish("match", "easy", "random", "--games", "12")[1]
            self.kill(bare)
            self.wait_until(lambda: len(client.nthreads()) == 1)
        self.assertRegex(errors, "on .* bare: .*inarow")
        self.assertEqual(self.games_in("out").total(), 12)

    def test_tuning_finds_the_best_values(self):
        parameters = [f"--param={name}=0.5,0,1" for name in BEST]
        done = subprocess.run(["inarow", "tune", BOT, *parameters, "--games", "3000", "--json",
                               "--clock", "1m/move", "--seed", "1", "--out", "out"], cwd=self.here,
                              check=True, capture_output=True, text=True)
        tuned = json.loads(done.stdout.splitlines()[-1])
        self.assertEqual(tuned["event"], "tuned")
        self.assertLess(math.dist(tuned["options"].values(), BEST.values()), 0.2)

    def test_a_tuning_run_is_shared_out(self):
        output = self.finish("tune", BOT, "--param", "a=0.6,0,1", "--games", "40", "--json")[0]
        self.assertEqual(list(json.loads(output.splitlines()[-1])["options"]), ["a"])
        self.assertEqual(self.games_in("out").total(), 40)


if __name__ == "__main__":
    unittest.main()
