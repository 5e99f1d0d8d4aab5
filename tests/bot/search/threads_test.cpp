#include <gtest/gtest.h>

#include <future>

#include "bot/search/gomoku/player.hpp"
#include "bot/search/solver/solver.hpp"
#include "tests/support/games.hpp"

namespace inarow::search {
namespace {

TEST(SolverThreads, ProveTheSameValues) {
  Solver solver({.threads = 3});
  Budget budget({});
  const Proof dropped = solver.solve(test::game_of("6x4x4+gravity", ""), budget).proof;
  EXPECT_EQ(dropped.value(), Value::loss);
  EXPECT_EQ(dropped.plies(), 24);
  const Proof placed = solver.solve(test::game_of("four", ""), budget).proof;
  EXPECT_EQ(placed.value(), Value::win);
  EXPECT_EQ(placed.plies(), 11);
}

TEST(EngineThreads, ProveTheSameWinAndPlayAGameOut) {
  const Game won = test::game_of("gomoku", "f8 a1 g8 o1 h9 a15 h10 o15");
  const auto proof =
      gomoku::Assessor(won.rules(), 1U << 20U, 3).assess(won, {.nodes = 50'000}).proof;
  ASSERT_TRUE(proof);
  EXPECT_TRUE(proof->wins);
  EXPECT_EQ(proof->plies, 5);

  // A small table, so that the threads often write the same entry.
  const auto player = make_player({.memory_bytes = 4096, .threads = 3});
  Game game = test::game_of("renju", "");
  while (!game.over() && game.plies() < 30)
    ASSERT_TRUE(game.play(player->choose(game, {.nodes = 3000})));
}

TEST(SolverThreads, AllStopWhenAnotherThreadCancels) {
  std::atomic<bool> cancelled = false;
  std::atomic<bool> under_way = false;
  Budget budget({.cancelled = &cancelled});
  const auto on_progress = [&](const Proof&) {
    if (budget.spent() < 50'000) return;
    under_way = true;
    under_way.notify_one();
  };
  const auto canceller = std::async(std::launch::async, [&] {
    under_way.wait(false);
    cancelled = true;
  });
  Solver solver({.threads = 2, .on_progress = on_progress});
  EXPECT_EQ(solver.solve(test::game_of("8x7x4+gravity", ""), budget).proof.value(), Value::unknown);
  canceller.wait();
}

}  // namespace
}  // namespace inarow::search
