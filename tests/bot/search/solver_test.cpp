#include "bot/search/solver/solver.hpp"

#include <gtest/gtest.h>

#include "tests/bot/search/minimax.hpp"
#include "tests/bot/search/pons_sets.hpp"

namespace inarow::search {
namespace {

using test::game_of;

Solution solve(const Game& game, const Limits& limits = {}, Goal goal = Goal::plies) {
  Budget budget(limits);
  return Solver().solve(game, budget, goal);
}

void expect_minimax(Solver& solver, const Game& game) {
  SCOPED_TRACE(game.rules().name() + " after " + std::to_string(game.plies()));
  test::Minimax minimax;
  Budget budget({});
  const auto [proof, best] = solver.solve(game, budget);
  ASSERT_TRUE(proof.exact());
  ASSERT_EQ(proof.lower(), minimax.score(game));
  ASSERT_EQ(best.has_value(), !game.over());
  if (best) {
    EXPECT_EQ(minimax.score_of(game, *best), proof.lower());
  }
  for (const MoveProof& move : solver.solve_moves(game, budget)) {
    EXPECT_TRUE(move.proof.exact());
    EXPECT_EQ(move.proof.lower(), minimax.score_of(game, move.cell));
  }
}

TEST(Solver, AgreesWithMinimaxOnRandomSmallRulesets) {
  std::mt19937_64 random(1);
  Solver solver;
  for (int i = 0; i < 300; ++i) {
    const Ruleset rules = test::random_rules(random, 5);
    expect_minimax(solver, test::late_position(random, rules, rules.gravity() ? 12 : 8));
  }
}

TEST(Solver, AgreesWithMinimaxOnConnectFourOfEverySmallSize) {
  std::mt19937_64 random(2);
  Solver solver;
  for (int width = 3; width <= 9; ++width) {
    for (int height = width == 3 ? 4 : 3; height <= 8; ++height) {
      const Ruleset rules = Ruleset::make(width, height, 4, {Rule::gravity}).value();
      for (int i = 0; i < 4; ++i) expect_minimax(solver, test::late_position(random, rules, 12));
    }
  }
}

TEST(Solver, ProvesTheKnownValuesOfEmptyBoards) {
  const std::vector<std::tuple<std::string, Value, int>> boards{
      {"3x3x3", Value::draw, 9},          {"4x4x4", Value::draw, 16},
      {"4x3x3", Value::win, 7},           {"4x4x3", Value::win, 5},
      {"6x5x4", Value::win, 11},          {"6x6x4", Value::win, 11},
      {"7x7x4", Value::win, 11},          {"5x5x4", Value::draw, 25},
      {"4x4x4+gravity", Value::draw, 16}, {"5x4x4+gravity", Value::draw, 20},
      {"6x4x4+gravity", Value::loss, 24}, {"4x5x4+gravity", Value::draw, 20},
      {"5x5x4+gravity", Value::draw, 25}, {"6x5x4+gravity", Value::draw, 30},
      {"4x6x4+gravity", Value::draw, 24}, {"5x6x4+gravity", Value::draw, 30},
      {"6x6x4+gravity", Value::loss, 36}, {"6x6x5", Value::draw, 36},
  };
  for (const auto& [rules, value, plies] : boards) {
    const Proof proof = solve(game_of(rules, "")).proof;
    EXPECT_EQ(proof.value(), value) << rules;
    EXPECT_EQ(proof.plies(), plies) << rules;
  }
}

TEST(Solver, FindsAQuickWinOnTheLargestBoard) {
  const Solution solution = solve(game_of("20x20x5", "j10 a1 k10 a20 l10 t1"));
  EXPECT_EQ(solution.proof.value(), Value::win);
  EXPECT_EQ(solution.proof.plies(), 3);
}

TEST(Solver, AFinishedGameIsALossOrDrawInNoPlies) {
  const Solution lost = solve(game_of("tictactoe", "1 4 2 5 3"));
  EXPECT_EQ(lost.proof.value(), Value::loss);
  EXPECT_EQ(lost.proof.plies(), 0);
  EXPECT_FALSE(lost.best);
  const Solution drawn = solve(game_of("tictactoe", "1 5 7 4 6 8 2 3 9"));
  EXPECT_EQ(drawn.proof.value(), Value::draw);
  EXPECT_EQ(drawn.proof.plies(), 0);
}

TEST(Solver, SaysUnknownWhenItRunsOutOrIsCancelled) {
  const std::atomic<bool> cancelled = true;
  for (const Limits& limits :
       {Limits{.nodes = 5000}, Limits{.time = Millis{0}}, Limits{.cancelled = &cancelled}}) {
    for (const char* rules : {"connect4", "gomoku"}) {
      const Proof proof = solve(game_of(rules, ""), limits).proof;
      EXPECT_EQ(proof.value(), Value::unknown);
      EXPECT_FALSE(proof.plies());
    }
  }
}

TEST(Solver, AnUnfinishedProofStillHoldsTheTrueScore) {
  const Game game = game_of("6x4x4+gravity", "");
  Solver solver;
  for (Proof proof(game); !proof.exact();) {
    Budget budget({.nodes = 3000});
    proof = solver.solve(game, budget).proof;
    // The second player wins with the last disc.
    ASSERT_LE(proof.lower(), -1);
    ASSERT_GE(proof.upper(), -1);
  }
}

TEST(Solver, ValuesEachMove) {
  // After a corner and the edge beside it, only 4, 5 and 7 win.
  Budget budget({});
  std::vector<Cell> winning;
  for (const auto& [cell, proof] :
       Solver().solve_moves(game_of("tictactoe", "1 2"), budget, Goal::value)) {
    EXPECT_NE(proof.value(), Value::unknown);
    if (proof.value() == Value::win) winning.push_back(cell);
  }
  EXPECT_EQ(winning, (std::vector<Cell>{{1, 0}, {1, 1}, {2, 0}}));
}

TEST(Solver, AMovesPliesCountTheMoveItself) {
  Budget budget({});
  const auto moves = Solver().solve_moves(game_of("tictactoe", "1 4 2 5"), budget);
  EXPECT_EQ(moves.front().proof.value(), Value::win);
  EXPECT_EQ(moves.front().proof.plies(), 1);
  EXPECT_EQ(moves.back().proof.value(), Value::loss);
  EXPECT_EQ(moves.back().proof.plies(), 2);
}

TEST(Solver, ScoresPonsPositions) {
  if (!test::public_data("connect4")) GTEST_SKIP() << test::no_public_data;
  // A table this small overflows, which must cost only time.
  Solver solver({.memory_bytes = 1U << 20U});
  for (const auto& [set, count] : {std::pair{"Test_L3_R1", 1000},
                                   {"Test_L2_R1", 1000},
                                   {"Test_L1_R1", 300},
                                   {"Test_L2_R2", 200},
                                   {"Test_L1_R2", 10}}) {
    for (const auto& [columns, score] :
         test::read_pons_set(*test::public_data("connect4") / set, count)) {
      const Game game = test::connect4_after(columns);
      Budget budget({});
      ASSERT_EQ(test::pons_score(game, solver.solve(game, budget).proof), score) << columns;
    }
  }
}

}  // namespace
}  // namespace inarow::search
