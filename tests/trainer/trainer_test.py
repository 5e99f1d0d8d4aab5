"""Tests the Gomoku network's trainer against the engine. tests/trainer/check runs it."""

import contextlib
import gzip
import io
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import torch

import examples
import learning
import teacher
import train
from student import Student

WEIGHTS = Path("bot/search/gomoku/network/gomoku.weights")
CPU = torch.device("cpu")
GAMES = ["gomoku", "renju", "caro", "20x20x5", "8x8x4"]


def tune(*arguments, given=b""):
    return subprocess.run([os.environ["TUNE_GOMOKU"], *arguments], input=given, check=True,
                          capture_output=True).stdout


def one_turn_each(game):
    """The game cut off at some of its turns, with no search but the last, and so no hindsight."""
    rules, *numbers = game.split()
    turns = [numbers[i:i + 3] for i in range(0, len(numbers), 3)]
    for last in range(4, min(len(turns), 40), 3):
        yield " ".join([rules, *(f"{turn[0]} -1 0" for turn in turns[:last]), *turns[last]]) + "\n"


class TrainerTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(contextlib.redirect_stdout(io.StringIO()))
        self.enterContext(mock.patch.object(Student, "batch_size", 16))
        self.enterContext(mock.patch.object(teacher.Teacher, "batch_size", 16))
        self.enterContext(mock.patch.object(teacher, "BLOCKS", 2))
        torch.manual_seed(1)
        random.seed(1)

    def examples_of(self, games, *options):
        path = self.folder / "examples"
        path.write_bytes(tune("examples", *options, given=games))
        return examples.load([path], CPU)

    def played(self, *options):
        return self.examples_of(tune("play", "--games", "2", "--nodes", "300"), *options)

    def test_the_student_gives_the_engines_scores_and_moves(self):
        student = Student()
        student.load(WEIGHTS)
        for rules in GAMES:
            # With no nodes, a search reports the network's score and its likeliest move.
            games = tune("play", "--game", rules, "--games", "8", "--nodes", "0").decode()
            lines = [line for game in games.splitlines() for line in one_turn_each(game)]
            positions, found = train.as_searched(self.examples_of("".join(lines).encode()))
            with self.subTest(rules), torch.no_grad():
                guess = student(positions)
                self.assertGreater(len(found.score), 10)
                self.assertLess((guess.log_odds.sigmoid() - found.score).abs().max(), 0.02)
                policy = learning.log_policy(positions, guess.appeals)
                shortfalls = policy.max(1).values - (policy * found.moves).sum(1)
                # The engine adds up to 0.08 at random, and under Renju it leaves out fouls.
                self.assertLess(shortfalls.quantile(0.9), 0.15)

    def test_weights_are_written_as_they_were_read_and_a_short_file_is_refused(self):
        student, copy = Student(), self.folder / "copy"
        student.load(WEIGHTS)
        student.save(copy)
        self.assertEqual(copy.read_bytes(), WEIGHTS.read_bytes())
        copy.write_bytes(WEIGHTS.read_bytes()[:-2])
        with self.assertRaisesRegex(ValueError, "cut short"):
            student.load(copy)

    def test_a_file_that_is_not_whole_examples_is_refused(self):
        path = self.folder / "examples"
        for contents, cause in (b"", "is empty"), (b"gomoku 112 -1 0\n", "not a whole file"):
            path.write_bytes(contents)
            with self.assertRaisesRegex(ValueError, cause):
                examples.load([path], CPU)

    def test_no_games_and_compressed_games_are_refused(self):
        for given, cause in (b"", b"no games"), (gzip.compress(b"gomoku 112 -1 0\n"), b"zcat"):
            with self.assertRaises(subprocess.CalledProcessError) as caught:
                tune("examples", given=given)
            self.assertIn(cause, caught.exception.stderr)

    def test_a_missing_folder_for_the_weights_is_refused_before_training(self):
        words = ["train.py", "student", str(self.folder / "no/weights"), "examples", "--minutes=9"]
        errors = self.enterContext(contextlib.redirect_stderr(io.StringIO()))
        with mock.patch("sys.argv", words), self.assertRaises(SystemExit):
            train.main()
        self.assertIn("there is no folder", errors.getvalue())

    def test_a_batch_in_slices_has_the_gradient_of_the_whole(self):
        data = self.played()
        data = data[examples.answers(data).moves.sum(1) == 1][:16]

        def gradient(size):
            torch.manual_seed(2)
            student, found = Student(), []
            student.load(WEIGHTS)
            layers = student.output, student.taste
            with (mock.patch.object(learning, "slice_size", lambda data: size),
                  mock.patch.object(student, "zero_grad",
                                    lambda: found.extend(layer.weight.grad for layer in layers))):
                learning.train(student, lambda rows: train.as_searched(data[rows]),
                               torch.arange(16), iter([0]))
            return torch.cat([each.flatten() for each in found])

        torch.testing.assert_close(gradient(5), gradient(16), rtol=0.01, atol=1e-5)

    def test_a_turned_position_is_the_same_to_the_student(self):
        """The student cannot tell directions apart, unless a shape is filed under the wrong one."""
        student = Student()
        student.load(WEIGHTS)
        batch = train.as_searched(self.played()[:16])
        with torch.no_grad():
            expected = learning.losses(student, *batch)
            for _ in range(12):
                turned = learning.losses(student, *teacher.turned(*batch))
                torch.testing.assert_close(turned, expected, rtol=0.01, atol=1e-4)

    def test_both_networks_learn_from_random_weights(self):
        data = self.played()[-16:]
        for network in Student(), teacher.Teacher():
            before = learning.losses(network, *train.as_searched(data))
            learning.train(network, lambda rows: train.as_searched(data[rows]), torch.arange(16),
                           iter(20 * [0.5]))
            after = learning.losses(network, *train.as_searched(data))
            self.assertLess(after[0], 0.75 * before[0])
            self.assertLess(after[1], 0.75 * before[1])

    def test_the_student_learns_unplayed_positions_from_a_stored_teacher(self):
        data = self.played("--branches", "1")
        unplayed = data[examples.scores(data) < 0][:16]
        self.assertEqual(len(unplayed), 16)
        teachers, students = self.folder / "teacher.pt", self.folder / "student"
        torch.save(teacher.Teacher().state_dict(), teachers)
        students.write_bytes(WEIGHTS.read_bytes())
        taught = teacher.answers(train.load_teacher(teachers, CPU), unplayed)

        def policy_loss():
            student = Student()
            student.load(students)
            return learning.losses(student, examples.positions(unplayed), taught)[1]

        before = policy_loss()
        with mock.patch.object(learning, "schedule", lambda seconds: iter(10 * [0.5])):
            train.train_student(unplayed, students, 1, teachers)
        self.assertLess(policy_loss(), 0.5 * before)


if __name__ == "__main__":
    unittest.main()
