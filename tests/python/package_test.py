"""Tests the installed Python package. tests/python/check runs it."""
import copy
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy
from gymnasium.utils.env_checker import check_env

import inarow
import inarow.gym

TOP = Path(__file__).parents[2]


def leaves(game):
    if game.over:
        return 1
    count = 0
    for move in game.legal_moves():
        game.play(move)
        count += leaves(game)
        game.undo()
    return count


class Games(unittest.TestCase):
    def test_tictactoe_has_its_published_number_of_games(self):
        self.assertEqual(leaves(inarow.Game()), 255168)

    def test_a_move_may_be_given_in_any_usual_form(self):
        game = inarow.Game("connect4", [(5, 3), [4, 3], "4", numpy.array([5, 0])])
        game.play(game.landing(0))
        self.assertEqual(game.moves, [(5, 3), (4, 3), (3, 3), (5, 0), (4, 0)])
        self.assertEqual((game.verdict, game.to_move), ("Pending", "O"))
        self.assertEqual(numpy.array(game.board)[3:, 3].tolist(), [1, -1, 1])

    def test_bad_input_is_an_exception_and_changes_nothing(self):
        game = inarow.Game("connect4")
        for move in [(0, 0), (-1, 0), (5, 2**32), (5, 10**30), "swap", "nonsense"]:
            self.assertRaises(inarow.IllegalMove, game.play, move)
        for move in [3, None, (5.0, 3), (5, 3, 1)]:
            self.assertRaises(TypeError, game.play, move)
        self.assertRaises(IndexError, game.undo)
        self.assertRaises(inarow.IllegalMove, game.play, game.landing(99))
        self.assertRaisesRegex(ValueError, "chess", inarow.Game, "chess")
        self.assertEqual(game.moves, [])

    def test_a_position_is_a_value_whatever_led_to_it(self):
        game = inarow.Game("gomoku", ["h8", "i9", "j8"])
        same = inarow.Game("gomoku", ["j8", "i9", "h8"])
        other = inarow.Game("gomoku", ["h8", "j8", "i9"])
        self.assertEqual(len({game, same, other}), 2)
        self.assertEqual((game.key == same.key, game.key == other.key), (True, False))
        swapped = inarow.Game("gomoku+swap2", ["h8", "i9", "j8", "two", "a1", "a2", "swap"])
        for twin in [swapped.copy(), copy.deepcopy(swapped), pickle.loads(pickle.dumps(swapped))]:
            self.assertEqual((twin, twin.chosen), (swapped, ["two", "swap"]))
            twin.undo()
            self.assertNotEqual(twin, swapped)

    def test_it_links_no_library_of_the_server(self):
        linked = subprocess.check_output(["ldd", inarow._core.__file__], text=True)
        self.assertNotRegex(linked, "protobuf|sqlite|ssl|crypto|spdlog|curses|fmt|utf8proc")


class Thinking(unittest.TestCase):
    def test_the_solver_gives_the_known_values(self):
        self.assertEqual(inarow.solve(inarow.Game()).value, "draw")
        self.assertEqual(inarow.solve(inarow.Game("connect4")), inarow.Solution("win", 41, (5, 3)))
        self.assertEqual(inarow.solve(inarow.Game("gomoku"), time=0.01).value, "unknown")
        self.assertEqual(inarow.solve(inarow.Game(moves=list("14253"))).value, "loss")

    def test_analysis_puts_the_win_first(self):
        lines = inarow.analyse(inarow.Game(moves=list("1425")), lines=2)
        self.assertEqual(len(lines), 2)
        self.assertEqual(lines[0], inarow.Line((0, 2), "win", 1, None, [(0, 2)]))
        self.assertRaises(ValueError, inarow.analyse, inarow.Game(moves=list("14253")))

    def test_a_strong_level_beats_a_weak_one_and_a_seed_repeats_the_game(self):
        def play():
            game = inarow.Game("gomoku")
            players = {"X": inarow.Opponent(1, nodes=500, seed=1),
                       "O": inarow.Opponent("max", nodes=5000, seed=2)}
            while not game.over:
                game.play(players[game.actor].choose(game))
            return game
        self.assertEqual(play().verdict, "B")
        self.assertEqual(play().moves, play().moves)

    def test_a_signal_interrupts_an_endless_search(self):
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        self.assertRaises(KeyboardInterrupt, inarow.solve, inarow.Game("gomoku"), None)


class Environment(unittest.TestCase):
    def test_it_passes_the_checker_without_a_warning(self):
        for game in ["connect4", "tictactoe", "renju"]:
            with warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(gymnasium.make("Inarow-v0", game=game).unwrapped)

    def test_random_legal_actions_never_beat_perfect_play(self):
        env = gymnasium.make("Inarow-v0", game="tictactoe", opponent="max")
        env.action_space.seed(1)
        rewards = set()
        for seed in range(300):
            (_, info), over = env.reset(seed=seed), False
            while not over:
                action = env.action_space.sample(info["action_mask"])
                planes, reward, over, _, info = env.step(action)
                self.assertEqual(planes[0].flat[action], 1)
            self.assertNotIn("illegal", info)
            rewards.add(reward)
        self.assertEqual(rewards, {-1, 0})


class Programs(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "in").mkdir()

    def grade(self, *options):
        shared = ["--share", sys.prefix]
        for entry in (self.folder / "in").iterdir():
            entry.write_text(f"import sys; sys.path.append({os.environ['PYTHONPATH']!r})\n" +
                             entry.read_text())
        subprocess.run([os.environ["INAROW"], "match", "--from", "in", "--out", "out", *shared,
                        "--share", os.environ["PYTHONPATH"], "--games", "2", *options],
                       cwd=self.folder, check=True, stdout=subprocess.DEVNULL,
                       stderr=subprocess.DEVNULL, env={**os.environ, "INAROW_HOME": "home"})
        records = inarow.read_games(self.folder / "out/games.jsonl")
        self.assertLessEqual({record.reason for record in records}, {"line", "full"})
        return records

    def test_the_starters_play_in_the_sandbox_and_minimax_is_never_beaten(self):
        for name in ["minimax", "mcts"]:
            (self.folder / f"in/{name}.py").write_text(
                (TOP / f"bot/examples/{name}_bot.py").read_text())
        records = self.grade("max", "--clock", "1m/move")
        self.assertEqual([record.result for record in records], ["Draw"] * 6)
        self.assertIn('"comment":"depth ', (self.folder / "out/games.jsonl").read_text())

    def test_a_kaggle_agent_sees_the_board_as_it_would_there(self):
        (self.folder / "in/kaggle.py").write_text("""import inarow
def agent(obs, config):
    print("a stray print")
    assert (config.rows, config["columns"], config.inarow) == (6, 7, 4)
    assert obs.board.count(1) - obs["board"].count(2) == obs.mark - 1
    return [col for col in range(config.columns) if obs.board[col] == 0][-1]
inarow.serve_kaggle(agent)
""")
        first = self.grade("random", "--game", "connect4", "--clock", "1m/move")
        self.assertEqual([record.game.moves[0] for record in first if record.a == "kaggle"],
                         [(5, 6)])

    def test_a_function_plays_an_opening_rule(self):
        (self.folder / "in/swapper.py").write_text("""import inarow
inarow.serve(lambda game: inarow.Answer((game.choices or game.legal_moves())[-1], float("inf")))
""")
        (self.folder / "in/twin.py").write_text((self.folder / "in/swapper.py").read_text())
        records = self.grade("--game", "four+swap2", "--clock", "1m/move")
        self.assertEqual([record.game.chosen for record in records], [["two", "swap"]] * 2)

    def test_records_come_back_as_they_were_written_and_a_bad_one_is_placed(self):
        path = self.folder / "games.jsonl"
        game = inarow.Game("connect4+pie", ["4", "swap", "3"])
        record = inarow.Record(game, "José", "bo", "A", "resign", "g1")
        inarow.write_games(path, [record, inarow.Game()])
        self.assertEqual(inarow.read_games(path), [record, inarow.Record(inarow.Game())])
        self.assertEqual(json.loads(path.read_text().splitlines()[0])["chosen"], ["swap"])
        path.write_text("a1 b2\na1 a1\n")
        self.assertRaisesRegex(ValueError, r"games.jsonl:2: move 2", inarow.read_games, path)

    def test_the_examples_in_the_manual_run(self):
        manual = (TOP / "docs/bots/python.md").read_text()
        blocks = re.findall(r"```python\n(.*?)```", manual, re.S)
        self.assertGreater(len(blocks), 3)
        for block in blocks:
            subprocess.run([sys.executable, "-c", block], cwd=self.folder, check=True,
                           stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    unittest.main()
