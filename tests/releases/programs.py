"""Runs the programs of two versions in one temporary folder, on loopback."""

import json
import os
import shutil
import subprocess
import tempfile
import threading
import unittest
import urllib.request
from pathlib import Path

OLD = Path(os.environ["INAROW_OLD"])
NEW = Path(os.environ["INAROW_NEW"])

# No request may leave this machine, whatever proxy the environment names.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


class Running:
    """A program whose output, with its errors, is read as it comes. It gets two minutes."""

    def __init__(self, words, environment):
        self.process = subprocess.Popen(words, env=environment, text=True, stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.lines = []
        self.watchdog = threading.Timer(120, self.process.kill)
        self.watchdog.start()

    def type(self, *lines):
        self.process.stdin.write("".join(line + "\n" for line in lines))
        self.process.stdin.flush()

    def until(self, part):
        for line in self.process.stdout:
            self.lines.append(line)
            if part in line:
                return line.strip()
        raise AssertionError(f"{self.process.args} never printed {part}:\n{''.join(self.lines)}")

    def finish(self):
        self.lines += self.process.stdout
        assert self.process.wait() == 0, "".join(self.lines)

    def kill(self):
        self.watchdog.cancel()
        with self.process:
            self.process.kill()


class Programs(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.data = self.folder / "data"
        self.address = "tls://127.0.0.1:0"

    def environment(self, user):
        return os.environ | {"INAROW_HOME": str(self.folder / user)}

    def start(self, version, command, *more, user="user"):
        program, *words = command.split()
        running = Running([version / program, *words, *map(str, more)], self.environment(user))
        self.addCleanup(running.kill)
        return running

    def output(self, version, command, *more, user="user", typed="", status=0):
        program, *words = command.split()
        done = subprocess.run([version / program, *words, *map(str, more)], input=typed, text=True,
                              env=self.environment(user), capture_output=True, timeout=120)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def serve(self, version, *options):
        """On the port that it had before, if any."""
        server = self.start(version, "inarow-server --http 127.0.0.1:0 --log-level off --listen",
                            self.address, "--data", self.data, *options)
        self.address = server.until("listening on ").removeprefix("listening on ")
        self.http = "http://" + server.until("http on ").removeprefix("http on ")
        return server

    def admin(self, version, order):
        return self.output(version, "inarow-server admin " + order, "--data", self.data)

    def get(self, path):
        with OPENER.open(self.http + path, timeout=60) as reply:
            return reply.read().decode()

    def bot(self, version, address, name, options=""):
        return self.start(version, f"inarow-bot play {address} --name {name} --level random "
                          f"--seed 1 --json {options}", user=name)

    def assert_keeps(self, new, old):
        """A later version may add fields."""
        if isinstance(old, dict):
            for key, value in old.items():
                self.assert_keeps(new[key], value)
        elif isinstance(old, list):
            self.assertEqual(len(new), len(old))
            for each, expected in zip(new, old):
                self.assert_keeps(each, expected)
        else:
            self.assertEqual(new, old)
