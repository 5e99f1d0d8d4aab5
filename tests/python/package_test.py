"""Tests the installed Python package. tests/python/check runs it."""
import copy
import json
import os
import pickle
import random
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
RENJU_RULES = ["renju+rif", "renju+yamaguchi", "renju+soosyrv", "renju+taraguchi"]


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
        self.assertNotRegex(linked, "protobuf|sqlite|ssl|crypto|spdlog|curses|fmt|utf8proc|pugixml")


class Openings(unittest.TestCase):
    ACTS = ["h8", "h9", "i9", "swap", "g9", "count 2", "offer i7", "offer j8", "j8", "g8"]

    def after(self, count, *more):
        return inarow.Game("renju+soosyrv", [*self.ACTS[:count], *more])

    def test_a_game_tells_each_step(self):
        self.assertEqual([self.after(n).step for n in range(11)],
                         "place place place choose place count choose offer keep move move".split())
        self.assertEqual([self.after(n).square for n in range(4)], [1, 3, 5, 0])
        self.assertEqual(self.after(5).choices, [f"count {n}" for n in range(1, 9)])
        keeping = self.after(8)
        self.assertEqual((keeping.offers, keeping.offer_count), ([(8, 8), (7, 9)], 2))
        self.assertCountEqual(keeping.legal_moves(), keeping.offers)
        self.assertEqual((keeping.opening_name, keeping.opener), ("D4 Kagetsu", "O"))
        self.assertIsNone(self.after(2).opening_name)

    def test_a_refusal_gives_its_reason(self):
        for count, move, reason in [(1, (0, 0), "central 3x3"), (5, "count 9", "from 1 to 8"),
                                    (7, (8, 8), "offered already"), (7, "a1", "must be offered"),
                                    (8, (0, 0), "was not offered")]:
            self.assertRaisesRegex(inarow.IllegalMove, reason, self.after(count).play, move)

    def test_positions_differ_by_their_number_and_offers_but_not_by_the_order(self):
        games = [self.after(6), self.after(5, "count 3"), self.after(6, "swap"), self.after(7),
                 self.after(6, "offer j8"), self.after(8), self.after(6, "offer j8", "offer i7")]
        self.assertEqual((len(set(games)), len({game.key for game in games})), (6, 6))
        self.assertNotEqual(games[0], games[1])

    def test_choices_survive_a_pickle_and_a_file(self):
        games = [self.after(n) for n in range(11)]
        games.append(inarow.Game("renju+soosyrv", games[-1].moves))
        self.assertEqual((games[-1].moves, games[-1].chosen), (games[-2].moves, []))
        with tempfile.TemporaryDirectory() as folder:
            inarow.write_games(Path(folder, "games.jsonl"), games)
            records = inarow.read_games(Path(folder, "games.jsonl"))
        for game, record in zip(games, records, strict=True):
            self.assertEqual(record.game.acts, game.acts)
            self.assertEqual(pickle.loads(pickle.dumps(game)).acts, game.acts)

    def test_legal_moves_alone_or_a_level_get_through_every_rule(self):
        chance, level = random.Random(1), inarow.Opponent("max", nodes=200, seed=1)
        for name in RENJU_RULES:
            for choose in [lambda game: chance.choice(game.legal_moves()), level.choose]:
                game = inarow.Game(name)
                while len(game.moves) < 7:
                    game.play(choose(game))
                self.assertEqual(game.step, "move")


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
        for game in ["connect4", "tictactoe", "renju", "renju+soosyrv"]:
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

    def test_an_agent_that_swaps_goes_on_with_the_other_colour(self):
        env = inarow.gym.InarowEnv("renju+soosyrv", lambda game: game.legal_moves()[0], side="O")
        planes, info = env.reset(seed=1)
        self.assertEqual((planes.sum(axis=(1, 2)).tolist(), info["step"]), ([1, 2, 0, 0], "choose"))
        for choice in ["swap", "offer o1"]:
            action = 225 + env.choices.index(choice)
            self.assertEqual(info["action_mask"][action], 1)
            planes, _, _, _, info = env.step(action)
        self.assertEqual((planes.sum(axis=(1, 2)).tolist(), info["step"]),
                         ([2, 2, 1, 225], "offer"))
        self.assertEqual(info["action_mask"][[224, action]].tolist(), [0, 0])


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
calls = []
def agent(obs, config):
    assert len(calls) == obs.step // 2, "state from an earlier game"
    calls.append(obs)
    print("a stray print")
    assert (config.rows, config["columns"], config.inarow) == (6, 7, 4)
    assert obs.board.count(1) - obs["board"].count(2) == obs.mark - 1
    return [col for col in range(config.columns) if obs.board[col] == 0][-1]
inarow.serve_kaggle(agent)
""")
        first = self.grade("random", "--game", "connect4", "--clock", "1m/move",
                           "--concurrency", "1")
        self.assertNotIn("crash", [record.reason for record in first])
        self.assertEqual([record.game.moves[0] for record in first if record.a == "kaggle"],
                         [(5, 6)])

    def test_a_function_plays_an_opening_rule(self):
        (self.folder / "in/swapper.py").write_text("""import inarow
inarow.serve(lambda game: inarow.Answer((game.choices or game.legal_moves())[-1], float("inf")))
""")
        (self.folder / "in/twin.py").write_text((self.folder / "in/swapper.py").read_text())
        records = self.grade("--game", "four+swap2", "--clock", "1m/move")
        self.assertEqual([record.game.chosen for record in records], [["two", "swap"]] * 2)

    def test_a_function_plays_renjus_openings_with_or_without_knowing_them(self):
        for name, moves in [("plain", "game.legal_moves()"),
                            ("chooser", "(game.choices[::-1] or game.legal_moves()[::-1])")]:
            (self.folder / f"in/{name}.py").write_text(
                f"import inarow\ninarow.serve(lambda game: {moves}[0])\n")
        records = self.grade("--game", "renju+soosyrv", "--clock", "1m/move")
        self.assertCountEqual([(each.game.chosen[:2], len(each.game.offers)) for each in records],
                              [(["swap", "count 2"], 2), (["count 2", "offer o1"], 2)])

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
