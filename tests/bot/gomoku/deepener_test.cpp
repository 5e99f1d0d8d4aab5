#include "bot/search/gomoku/deepener.hpp"

#include <gtest/gtest.h>

#include <memory>

#include "tests/support/games.hpp"

namespace inarow::search::gomoku {
namespace {

constexpr Spot a1 = 14 * 15;
constexpr Spot g8 = 7 * 15 + 6;
constexpr Spot k8 = 7 * 15 + 10;
constexpr Appeal hopeless = -4000;

/// O chooses between two moves, against an open three from h8 to j8.
std::vector<RootMove> searched(Spot likely, Spot unlikely, const SearchSettings& settings = {}) {
  const Game game = test::game_of("gomoku", "h8 h7 i8 i9 j8");
  TranspositionTable table;
  const auto deepener = std::make_unique<Deepener>(game.rules(), settings, table);
  deepener->position().follow(game);
  Meter meter({.depth = 4});
  RootState root;
  root.moves = {{.spot = likely}, {.spot = unlikely, .appeal = hopeless}};
  return deepener->deepen(root, meter, 1).moves;
}

TEST(GomokuDeepener, AnUnlikelyMoveIsNotSearchedUnlessTheSettingsAreRigorous) {
  EXPECT_EQ(searched(g8, k8).back().nodes, 0U);
  for (const RootMove& move : searched(g8, k8, {.rigorous = true})) EXPECT_GT(move.nodes, 0U);
}

TEST(GomokuDeepener, AnUnlikelyMoveIsChosenWhenTheLikelyOneLoses) {
  const std::vector<RootMove> moves = searched(a1, k8);
  EXPECT_EQ(moves.front().spot, k8);
  EXPECT_TRUE(moves.back().loses);
}

TEST(GomokuSelectivity, OnlyACloseCallIsSearchedPastTheHorizonAndNotFar) {
  const SearchSettings settings;
  constexpr Score doubt = 60;
  EXPECT_FALSE(is_leaf(settings, doubt, 500, 1));
  EXPECT_TRUE(is_leaf(settings, doubt, doubt, 0));
  EXPECT_TRUE(is_leaf(settings, doubt, -doubt, 0));
  EXPECT_FALSE(is_leaf(settings, doubt, -10, -one_ply));
  EXPECT_TRUE(is_leaf(settings, doubt, -10, -2 * one_ply));
}

}  // namespace
}  // namespace inarow::search::gomoku
