"""Turns a function into a program that `inarow match` and `inarow-bot play` can run."""
import inspect
import json
import operator
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

from ._core import Game, read_request
from ._kaggle import serve_agent, take_output


@dataclass(frozen=True)
class Answer:
    """A move, with a score or a comment for the match's record."""

    move: Sequence[int] | str
    score: float | None = None
    comment: str | None = None


_Reply = Sequence[int] | str | Answer


def _line_for(reply: _Reply, game: Game) -> str:
    answer = reply if isinstance(reply, Answer) else Answer(reply)
    move = answer.move
    if isinstance(move, str):
        game.play(move)
        move = game.acts[-1]
    if not isinstance(move, str):
        move = [operator.index(number) for number in move]
    # JSON has no infinity, which is what a search often returns, and no NaN.
    score = None if answer.score is None else float(answer.score)
    if score is not None:
        score = None if score != score else min(max(score, -sys.float_info.max), sys.float_info.max)
    return json.dumps({"move": move, "score": score, "comment": answer.comment})


def _with_two_arguments(function: Callable[..., Any]) -> Callable[[Any, Any], Any]:
    """The second is given only to a function that needs it."""
    signature = inspect.signature(function)
    try:
        signature.bind(None)
    except TypeError:
        return function
    return lambda first, _: function(first)


def serve(choose: Callable[[Game], _Reply] | Callable[[Game, float], _Reply]) -> None:
    """Plays by the `json` protocol on standard input and output, until the input ends.

    `choose` gets a game of its own, and the seconds that it has if it needs a second argument.
    What it prints goes to standard error.
    """
    call = _with_two_arguments(choose)
    print("ready", flush=True)
    for line in sys.stdin:
        game, seconds = read_request(line)
        with redirect_stdout(sys.stderr):
            reply = call(game.copy(), seconds)
        print(_line_for(reply, game), flush=True)


def serve_kaggle(agent: Callable[..., int]) -> None:
    """As `serve`, for a ConnectX `agent(observation, configuration)`, which returns a column.

    Each game starts from the state that the program has at this call.
    """
    serve_agent(agent, take_output())
