"""Times random games of Connect Four from Python. It needs the inarow package."""
import random
import time
from statistics import median

import inarow


def moves_a_second(games: int) -> float:
    moves, began = 0, time.perf_counter()
    for _ in range(games):
        game = inarow.Game("connect4")
        while game.verdict == "Pending":
            game.play(random.choice(game.legal_moves()))
            moves += 1
    return moves / (time.perf_counter() - began)


if __name__ == "__main__":
    random.seed(1)
    print(f"{median(moves_a_second(20_000) for _ in range(5)):,.0f} moves a second")
