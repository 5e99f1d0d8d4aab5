#include "bot/coach/puzzles.hpp"

#include <gmock/gmock.h>

#include "bot/coach/attempt.hpp"
#include "bot/search/board/tactics.hpp"
#include "tests/bot/search/minimax.hpp"
#include "tests/support/games.hpp"

namespace inarow {
namespace {

using search::Budget;
using test::game_of;
using testing::HasSubstr;

class ShippedPuzzles : public testing::TestWithParam<std::string_view> {};

TEST_P(ShippedPuzzles, AreEachProvedAndRiseInLength) {
  const std::vector<Puzzle> puzzles = puzzles_for(test::rules_of(GetParam()));
  EXPECT_GE(puzzles.size(), 15U);
  EXPECT_TRUE(std::ranges::is_sorted(puzzles, {}, &Puzzle::moves));
  for (const Puzzle& puzzle : puzzles) {
    SCOPED_TRACE(puzzle_line(puzzle));
    search::Solver solver;
    Budget budget({.nodes = 1'000'000});
    const search::Proof proof = solver.solve(puzzle.game, budget).proof;
    ASSERT_EQ(proof.value(), Value::win);
    EXPECT_EQ(proof.plies(), 2 * puzzle.moves - 1);
    EXPECT_EQ(solver.reaches(puzzle.game, puzzle.solution, proof.lower(), budget), true);
    EXPECT_EQ(std::ssize(puzzle.line), proof.plies());
    EXPECT_TRUE(ends_in_a_win(puzzle.game, puzzle.line));
  }
}

TEST_P(ShippedPuzzles, TheHardestIsWonInTimeAgainstTheCoachsDefence) {
  const Puzzle puzzle = puzzles_for(test::rules_of(GetParam())).back();
  Game game = puzzle.game;
  Analyst analyst;
  for (int move = 0; move < puzzle.moves && !game.over(); ++move) {
    Budget budget({.nodes = 1'000'000});
    const Cell cell = search::Solver().solve(game, budget).best.value();
    const Attempt attempt = judge_attempt(analyst, game, cell, Aim::win, budget);
    ASSERT_TRUE(attempt.right) << attempt.text;
    game.play(cell).value();
    EXPECT_EQ(attempt.solved, game.over());
    if (attempt.reply) game.play(*attempt.reply).value();
  }
  EXPECT_EQ(game.ending().value().result, win_for(puzzle.game.to_move()));
}

INSTANTIATE_TEST_SUITE_P(Presets, ShippedPuzzles, testing::ValuesIn(Ruleset::preset_names));

TEST(Puzzle, TakesEveryWinningMoveAndNoOther) {
  test::Minimax minimax;
  Analyst analyst;
  for (const Puzzle& puzzle : puzzles_for({})) {
    for (const Cell cell : puzzle.game.legal_moves()) {
      Budget budget({});
      EXPECT_EQ(judge_attempt(analyst, puzzle.game, cell, Aim::win, budget).right,
                minimax.score_of(puzzle.game, cell) > 0);
    }
  }
}

TEST(Attempt, AMistakeIsShownItsPunishmentUntilItIsMended) {
  Analyst analyst;
  Budget budget({});
  const Game game = game_of("tictactoe", "5");
  const Attempt slip = judge_attempt(analyst, game, {0, 1}, Aim::mend, budget);
  EXPECT_FALSE(slip.right);
  EXPECT_THAT(slip.text, HasSubstr("Not b3: it loses. X wins by"));
  EXPECT_EQ(slip.punishment.size(), 5U);
  EXPECT_TRUE(judge_attempt(analyst, game, {0, 0}, Aim::mend, budget).solved);
}

TEST(MissedWins, AreOnlyThoseThatThePlayerLetGo) {
  Analyst analyst;
  Budget budget({});
  // X could have finished the top row at move 5, and O then finishes the middle one.
  const PastGame past{game_of("tictactoe", "1 4 2 5 9 6")};
  const std::vector<Puzzle> missed = missed_wins(analyst, past, Side::a, budget);
  ASSERT_EQ(missed.size(), 1U);
  EXPECT_EQ(puzzle_line(missed[0]), "tictactoe 1 c3 a3 a2 b3 b2");
  EXPECT_THAT(missed_wins(analyst, past, Side::b, budget), testing::IsEmpty());
  EXPECT_THAT(missed_wins(analyst, {.game = past.game, .set_plies = 5}, Side::a, budget),
              testing::IsEmpty());
}

}  // namespace
}  // namespace inarow
