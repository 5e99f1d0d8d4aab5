#!/usr/bin/env python3
"""Alpha-beta search, one ply deeper at a time. It needs the inarow package."""
import math
import time

import inarow


class OutOfTime(Exception):
    pass


def evaluate(game: inarow.Game) -> float:
    """For the side to move, within 1 of 0. This one only likes the centre: improve on it."""
    centre = ((game.height - 1) / 2, (game.width - 1) / 2)
    latest_first = enumerate(reversed(game.moves))
    return math.tanh(sum((-1) ** n * math.dist(cell, centre) for n, cell in latest_first) / 20)


def search(game: inarow.Game, depth: int, alpha: float, beta: float, deadline: float) -> float:
    if game.over:
        return 0 if game.verdict == "Draw" else -1 - depth  # The sooner, the worse.
    if time.monotonic() > deadline:
        raise OutOfTime
    if depth == 0:
        return evaluate(game)
    for move in game.legal_moves():
        game.play(move)
        alpha = max(alpha, -search(game, depth - 1, -beta, -alpha, deadline))
        game.undo()
        if alpha >= beta:
            break
    return alpha


def choose(game: inarow.Game, seconds: float) -> inarow.Answer:
    deadline = time.monotonic() + min(seconds / 2, 1)
    answer = inarow.Answer(game.legal_moves()[0])
    try:
        for depth in range(game.width * game.height - len(game.moves)):
            best = (-math.inf, answer.move)
            for move in game.legal_moves():
                game.play(move)
                score = -search(game, depth, -math.inf, -best[0], deadline)
                game.undo()
                if score > best[0]:
                    best = (score, move)
            answer = inarow.Answer(best[1], score=best[0], comment=f"depth {depth + 1}")
    except OutOfTime:
        pass
    return answer


if __name__ == "__main__":
    inarow.serve(choose)
