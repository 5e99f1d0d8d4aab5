#!/usr/bin/env python3
"""Monte Carlo tree search with random playouts. It needs the inarow package."""
import math
import random
import time

import inarow


class Node:
    """A position. Its points are those of the player who moved into it."""

    def __init__(self, game: inarow.Game) -> None:
        self.untried = game.legal_moves()
        random.shuffle(self.untried)
        self.children: dict[inarow.Cell, Node] = {}
        self.visits = 0
        self.points = 0.0

    def promise(self, move: inarow.Cell) -> float:
        child = self.children[move]
        return child.points / child.visits + math.sqrt(2 * math.log(self.visits) / child.visits)


def play_out(game: inarow.Game) -> float:
    """The points of the player who has just moved."""
    win = "B" if game.to_move == "X" else "A"
    while not game.over:
        game.play(random.choice(game.legal_moves()))
    return 0.5 if game.verdict == "Draw" else float(game.verdict == win)


def visit(node: Node, game: inarow.Game) -> float:
    if node.visits == 0 or game.over:
        points = play_out(game)
    else:
        move = node.untried.pop() if node.untried else max(node.children, key=node.promise)
        game.play(move)
        if move not in node.children:
            node.children[move] = Node(game)
        points = 1 - visit(node.children[move], game)
    node.visits += 1
    node.points += points
    return points


def choose(game: inarow.Game, seconds: float) -> inarow.Answer:
    deadline = time.monotonic() + min(seconds / 2, 1)
    root = Node(game)
    while not root.children or (time.monotonic() < deadline and root.visits < 20_000):
        visit(root, game.copy())
    move, child = max(root.children.items(), key=lambda item: item[1].visits)
    return inarow.Answer(move, score=child.points / child.visits)


if __name__ == "__main__":
    inarow.serve(choose)
