"""Kaggle's conventions for a ConnectX agent, on the `json` protocol.

`inarow` has a copy of this file, and runs it for a submission, so it needs only Python's library.
"""
import importlib.util
import inspect
import json
import operator
import os
import re
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any, NoReturn, SupportsIndex, TextIO

Agent = Callable[..., Any]


class Struct(dict[str, Any]):
    """An agent reads a field either as an item or as an attribute."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    __setattr__ = dict.__setitem__


def move_of(agent: Agent, turn: dict[str, Any]) -> list[int]:
    if not turn["gravity"]:
        raise ValueError("a ConnectX agent needs a game with gravity, such as --game connect4")
    seconds = turn["time_ms"] / 1000
    observation = Struct(board=[".XO".index(mark) for row in turn["board"] for mark in row],
                         mark=".XO".index(turn["you"]), step=len(turn["moves"]),
                         remainingOverageTime=turn.get("clock_ms", 60_000) / 1000)
    configuration = Struct(rows=turn["height"], columns=turn["width"], inarow=turn["k"],
                           episodeSteps=1000, actTimeout=seconds, timeout=seconds,
                           agentTimeout=60, runTimeout=1200)
    takes_one = len(inspect.signature(agent).parameters) == 1
    name = getattr(agent, "__name__", "the agent")
    try:
        column = agent(observation) if takes_one else agent(observation, configuration)
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise
        sys.exit(f"{error}. The agent is the last function in the file, and that is {name}")
    if not isinstance(column, SupportsIndex):
        sys.exit(f"{name} returned {column!r:.60}, and not the number of a column")
    column = operator.index(column)
    # The referee says what is wrong with a column that is full, or off the board.
    return next((cell for cell in turn["legal"] if cell[1] == column), [0, column])


class Episode:
    """One game, played by a copy of this process, so that nothing is left of it afterwards."""

    def __init__(self, agent: Agent) -> None:
        its_input, requests = os.pipe()
        answers, its_output = os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            os.close(requests)
            self.play(agent, its_input, its_output)
        os.close(its_input)
        os.close(its_output)
        self.requests, self.answers = os.fdopen(requests, "w"), os.fdopen(answers)

    @staticmethod
    def play(agent: Agent, requests: int, answers: int) -> NoReturn:
        try:
            # Unlike Python's own generator, NumPy's would repeat itself in every copy.
            if "numpy.random" in sys.modules:
                sys.modules["numpy.random"].seed()
            for line in os.fdopen(requests):
                os.write(answers, f"{move_of(agent, json.loads(line))}\n".encode())
        except SystemExit as end:
            print(end.code, file=sys.stderr, flush=True)
            os._exit(1)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)

    def ask(self, line: str) -> str:
        print(line.strip(), file=self.requests, flush=True)
        return self.answers.readline() or sys.exit(os.waitstatus_to_exitcode(self.end()))

    def end(self) -> int:
        self.requests.close()
        self.answers.close()
        return os.waitpid(self.pid, 0)[1]


def take_output() -> TextIO:
    """Keeps standard output for the protocol. What an agent prints goes to standard error."""
    output = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return output


def serve_agent(agent: Agent, output: TextIO) -> None:
    episode, game = None, None
    moves: list[list[int]] = []
    print("ready", file=output, flush=True)
    for line in sys.stdin:
        turn = json.loads(line)
        if episode is None or turn.get("game_id") != game or turn["moves"][:len(moves)] != moves:
            if episode is not None:
                episode.end()
            episode = Episode(agent)
        game, moves = turn.get("game_id"), turn["moves"]
        print(episode.ask(line), end="", file=output, flush=True)


class Absent(types.ModuleType):
    """Notebooks import Kaggle's package for their trials. That works, until something is called."""

    def __getattr__(self, name: str) -> Callable[..., NoReturn]:
        if name.startswith("__"):
            raise AttributeError(name)

        def refuse(*_: object, **__: object) -> NoReturn:
            raise ImportError(f"{name}() needs kaggle_environments, which is not installed here")
        return refuse


def serve_file(path: str) -> None:
    """The agent is the last function that the file defines, or else the last thing to call."""
    output = take_output()
    if importlib.util.find_spec("kaggle_environments") is None:
        for part in ("", ".utils", ".envs", ".envs.connectx", ".envs.connectx.connectx"):
            sys.modules["kaggle_environments" + part] = Absent(part)
    module = sys.modules["__submission__"] = types.ModuleType("__submission__")
    module.__file__ = os.path.abspath(path)
    with open(path, "rb") as file:
        source = file.read()
    try:
        exec(compile(source, path, "exec"), vars(module))
    except Exception:
        if not re.search(rb"(?m)get_ipython|^[%!]|\b(make|evaluate)\(", source):
            raise
        traceback.print_exc()
        sys.exit("Hand in only the agent, without a notebook's commands and its trial games.")
    found = [each for each in vars(module).values() if callable(each)]
    made = [each for each in found if not isinstance(each, type) and
            not (isinstance(each, types.FunctionType) and each.__module__ != module.__name__)]
    serve_agent((made or found)[-1], output)


if __name__ == "__main__":
    serve_file(sys.argv.pop())
