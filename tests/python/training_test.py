"""Tests Batch, the environments on it and the self-play example. tests/python/check runs it."""
import copy
import importlib.util
import os
import pickle
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy as np

import inarow
import inarow.gym

TOP = Path(__file__).parents[2]
EXAMPLE = TOP / "bot/examples/self_play.py"
PRESETS = ["tictactoe", "four", "connect4", "gomoku", "gomoku-exact", "renju", "caro"]
OPENINGS = ["connect4+pie", "tictactoe+swap2", "renju+rif", "renju+soosyrv", "renju+taraguchi"]


def any_legal(masks, chance):
    return (masks * (1 + chance.random(masks.shape))).argmax(-1)


def twins_of(value):
    return [copy.deepcopy(value), pickle.loads(pickle.dumps(value))]


def first_legal(game):
    return (game.choices or game.legal_moves())[0]


class Batches(unittest.TestCase):
    def follow(self, name, size, steps):
        """Plays the same random moves in a batch and in games. Gives the rewards of those ended."""
        batch, chance = inarow.Batch(name, size), np.random.default_rng(1)
        games, results = [inarow.Game(name) for _ in range(size)], []
        choices = inarow.gym.InarowEnv(name).choices
        for _ in range(steps):
            planes, masks, players = batch.observations, batch.masks, batch.players
            actions = any_legal(masks, chance)
            rewards, done = batch.step(actions)
            for i, game in enumerate(games):
                board = np.array(game.board) * (1 if game.actor == "X" else -1)
                self.assertEqual(planes[i, :2].tobytes(), bytes([*(board == 1).ravel().tolist(),
                                                                 *(board == -1).ravel().tolist()]))
                stride = 0 if game.gravity else game.width
                moves = {row * stride + col: (row, col) for row, col in game.legal_moves()}
                moves |= {masks.shape[1] - len(choices) + choices.index(choice): choice
                          for choice in game.choices}
                self.assertEqual(np.flatnonzero(masks[i]).tolist(), sorted(moves))
                self.assertEqual(players[i], game.actor != game.opener)
                game.play(moves[actions[i]])
                has_x = (game.opener == "X") == (players[i] == 0)
                reward = {"A": 1, "B": -1}.get(game.verdict, 0) * (1 if has_x else -1)
                self.assertEqual((rewards[i], done[i]), (reward, game.over))
                if game.over:
                    results.append(reward)
                    games[i] = inarow.Game(name)
        self.assertEqual(list(batch), games)
        return results

    def test_it_agrees_with_game_on_every_preset_and_under_opening_rules(self):
        for name in PRESETS + OPENINGS + ["5x3x4+gravity"]:
            with self.subTest(name):
                results = self.follow(name, 6, 250)
                self.assertIn(1, results)
                if name in ("tictactoe", "5x3x4+gravity"):
                    self.assertIn(0, results)

    def test_a_bad_call_names_its_fault_and_changes_no_game(self):
        batch = inarow.Batch("connect4", 2)
        for _ in range(6):
            batch.step([0, 1])
        before = list(batch)
        for error, words, arguments in [
                (inarow.IllegalMove, "game 1, action 1: .*full", [[3, 1]]),
                (inarow.IllegalMove, "action 7", [[3, 7]]),
                (inarow.IllegalMove, "action -1", [[3, -1]]),
                (inarow.IllegalMove, "action 4294967299", [[3, 2**32 + 3]]),
                (ValueError, r"shape \(2,\), not \(3,\)", [[3, 3, 3]]),
                (ValueError, r"not \(2, 1\)", [[[3], [3]]]), (ValueError, r"not \(\)", [None]),
                (TypeError, "integers, not float64", [[3.0, 3.0]]),
                (TypeError, "integers, not bool", [[True, True]]),
                (TypeError, "where must be booleans", [[3, 3], [0, 1]])]:
            self.assertRaisesRegex(error, words, batch.step, *arguments)
        self.assertEqual(list(batch), before)
        self.assertRaisesRegex(ValueError, "0 or 1", batch.observe, [0, 2])
        self.assertRaisesRegex(ValueError, "one game", inarow.Batch, "connect4", 0)
        self.assertRaisesRegex(ValueError, "threads", inarow.Batch, "connect4", 1, threads=0)

    def test_actions_may_be_any_integer_array(self):
        batch = inarow.Batch("tictactoe", 2)
        batch.step(np.arange(4, dtype=np.uint8)[::-2])
        self.assertEqual([game.moves for game in batch], [[(1, 0)], [(0, 1)]])

    def test_without_restart_a_finished_game_waits_to_be_reset(self):
        batch = inarow.Batch("tictactoe", 2, restart=False)
        for action in [0, 3, 1, 4, 2]:
            rewards, done = batch.step([action, 99], where=[True, False])
        self.assertEqual((rewards.tolist(), done.tolist()), ([1, 0], [True, False]))
        self.assertEqual(batch.masks.sum(1).tolist(), [0, 9])
        self.assertRaisesRegex(inarow.IllegalMove, "over", batch.step, [8, 8])
        batch.step([0, 8], [False, True])
        batch.reset([True, False])
        self.assertEqual([game.moves for game in batch], [[], [(2, 2)]])

    def test_threads_and_copies_play_the_same_games(self):
        chance, batch = np.random.default_rng(1), inarow.Batch("connect4", 3100, threads=3)
        twins = [inarow.Batch("connect4", 3100)]
        for step in range(30):
            if step == 9:
                twins += [batch.copy(), copy.copy(batch), *twins_of(batch)]
            actions = any_legal(batch.masks, chance)
            expected = [*batch.step(actions), batch.observations, batch.masks]
            for twin in twins:
                np.testing.assert_equal([*twin.step(actions), twin.observations, twin.masks],
                                        expected)


class Opponents(unittest.TestCase):
    def test_a_copy_goes_on_as_the_original_does(self):
        def finish(opponent, game):
            while not game.over:
                game.play(opponent.choose(game))
            return game.moves
        for level in ["random", 3, "max"]:
            opponent, game = inarow.Opponent(level, nodes=300, seed=1), inarow.Game("connect4")
            game.play(opponent.choose(game))
            ends = [finish(each, game.copy())
                    for each in [copy.copy(opponent), *twins_of(opponent), opponent]]
            self.assertEqual(ends, [ends[0]] * 4)
            self.assertNotEqual(finish(opponent, game), ends[0])

    def test_a_level_acts_in_a_batch_alike_on_any_number_of_threads(self):
        found = []
        for threads in [1, 3]:
            batch = inarow.Batch("connect4", 20, threads=threads)
            found.append(inarow.Opponent("random", seed=1).actions(batch).tolist())
        self.assertEqual(found[0], found[1])
        self.assertGreater(len(set(found[0])), 3)
        for action in [5, 0, 5, 0, 5]:
            batch.step([action] * 20)
        blocks = inarow.Opponent("classic").actions(batch, np.arange(20) < 2)
        self.assertEqual(blocks.tolist(), [5, 5] + [0] * 18)


class Gymnasium(unittest.TestCase):
    def test_what_make_gives_has_action_masks(self):
        env = gymnasium.make("Inarow-v0", game="tictactoe", side="O")
        env.reset(seed=1)
        self.assertEqual(env.action_masks().sum(), 8)

    def test_an_episode_that_is_over_takes_no_step_and_a_fraction_is_no_action(self):
        env = gymnasium.make("Inarow-v0", opponent=inarow.Opponent(1))
        env.reset(seed=1)
        self.assertRaises(TypeError, env.step, 3.9)
        self.assertTrue(env.step(9)[2])
        self.assertRaises(gymnasium.error.ResetNeeded, env.step, 1)

    def test_a_reset_mask_restarts_only_the_games_that_it_marks(self):
        env = gymnasium.make_vec("Inarow-v0", 2, side="X")
        env.reset(seed=1)
        env.step([3, 3])
        planes = env.reset(options={"reset_mask": np.array([True, False])})[0]
        self.assertEqual(planes.sum(axis=(1, 2, 3)).tolist(), [0, 2])

    def test_a_copy_of_an_environment_goes_on_as_the_original_does(self):
        for env in [gymnasium.make("Inarow-v0"), gymnasium.make_vec("Inarow-v0", 3)]:
            env.reset(seed=1)
            env.step(env.action_masks().argmax(-1))
            steps = [[each.step(each.action_masks().argmax(-1)) for _ in range(2)] + [each.reset()]
                     for each in [*twins_of(env), env]]
            np.testing.assert_equal(steps[:2], [steps[2]] * 2)

    def test_the_vector_environment_agrees_with_many_single_ones(self):
        for game, side in [("tictactoe", "X"), ("connect4", "O"), ("tictactoe+swap2", "X"),
                           ("tictactoe+swap2", "O"), ("renju+soosyrv", "O")]:
            with warnings.catch_warnings():
                warnings.simplefilter("error")
                ours, theirs = (gymnasium.make_vec("Inarow-v0", 5, mode, game=game, side=side,
                                                   opponent=first_legal) for mode in [None, "sync"])
            self.assertIsInstance(ours.batch, inarow.Batch)
            self.assertEqual((ours.observation_space, ours.action_space),
                             (theirs.observation_space, theirs.action_space))
            np.testing.assert_equal(ours.reset(seed=1)[0], theirs.reset(seed=1)[0])
            chance = np.random.default_rng(1)
            for step in range(60):
                actions = any_legal(ours.action_masks(), chance)
                actions[0] = step % 7
                got, expected = ours.step(actions), theirs.step(actions)
                np.testing.assert_equal(got[:4], expected[:4])
                np.testing.assert_equal(got[4]["action_mask"], expected[4]["action_mask"])

    def test_random_actions_on_either_side_never_beat_perfect_play(self):
        env = gymnasium.make_vec("Inarow-v0", 30, game="tictactoe", opponent="max", threads=2)
        self.assertEqual(set(env.reset(seed=1)[0].sum(axis=(1, 2, 3))), {0, 1})
        chance, results = np.random.default_rng(1), set()
        for _ in range(10):
            _, rewards, ended, _, _ = env.step(any_legal(env.action_masks(), chance))
            results |= set(rewards[ended])
        self.assertEqual(results, {-1, 0})


@unittest.skipUnless(importlib.util.find_spec("pettingzoo"), "conda-forge has no PettingZoo")
class PettingZoo(unittest.TestCase):
    def setUp(self):
        self.make = importlib.import_module("inarow.pettingzoo").env

    def test_it_passes_that_librarys_tests(self):
        from pettingzoo.test import api_test, seed_test
        for game in PRESETS + OPENINGS:
            with warnings.catch_warnings():
                # It frowns on masks and empty boards in all but its own games.
                warnings.filterwarnings("ignore", "Observation (is not|space for|.* all zeros)")
                api_test(self.make(game), 200)
                seed_test(lambda: self.make(game), 50)

    def test_the_example_in_the_manual_plays_a_whole_game(self):
        manual, names = (TOP / "docs/bots/python.md").read_text(), {}
        exec(manual.split("```py\n")[1].split("```")[0], names)
        self.assertEqual((names["env"].game.over, names["env"].agents), (True, []))

    def test_a_win_and_an_illegal_action_are_rewarded_as_in_its_own_games(self):
        env = self.make("tictactoe")
        for action in [0, 3, 1, 4]:
            env.step(action)
        seen = env.observe("player_1")
        self.assertEqual(seen["observation"][:2, 0].tolist(), [[0, 1], [1, 0]])
        self.assertEqual(seen["action_mask"].sum(), 0)
        for twin, action, rewards in zip(twins_of(env), [2, 4], [[1, -1], [-1, 0]]):
            twin.step(action)
            self.assertEqual(list(twin.rewards.values()), rewards)
            self.assertEqual(list(twin.terminations.values()), [True, True])


class Example(unittest.TestCase):
    def test_a_short_training_gives_a_player_that_beats_chance_in_a_match(self):
        code = (f"import numpy, runpy; train = runpy.run_path({str(EXAMPLE)!r})['train']\n"
                "numpy.savez('weights.npz', *train(40))")
        with tempfile.TemporaryDirectory() as folder:
            for command in [[sys.executable, "-c", code],
                            [os.environ["INAROW"], "match", "--game", "connect4", "--games", "30",
                             f"learner=json:{sys.executable} {EXAMPLE} weights.npz", "random",
                             "--seed", "1", "--clock", "1m/move", "--out", "out"]]:
                subprocess.run(command, cwd=folder, check=True, capture_output=True,
                               env={**os.environ, "INAROW_HOME": "home", "OMP_NUM_THREADS": "1"})
            records = inarow.read_games(Path(folder, "out/games.jsonl"))
        winners = [{"A": record.a, "B": record.b}.get(record.result) for record in records]
        self.assertGreaterEqual(winners.count("learner"), 23)


if __name__ == "__main__":
    unittest.main()
