#include "bot/search/gomoku/pace.hpp"

#include <gtest/gtest.h>

#include "bot/search/gomoku/engine.hpp"
#include "tests/support/games.hpp"

namespace inarow::search::gomoku {
namespace {

/// After five searches that agree, and one that finds this.
int share_after(Spot best, Score score, int effort) {
  Pace pace;
  for (int plies = 0; plies < 5; ++plies) pace.note(7, 20, effort);
  pace.note(best, score, effort);
  return pace.share();
}

TEST(GomokuPace, APlainChoiceSavesTime) { EXPECT_LE(share_after(7, 20, 95), 50); }

TEST(GomokuPace, CloseRivalsAChangeOfMindAndAFallingScoreEachEarnMore) {
  const int plain = share_after(7, 20, 70);
  EXPECT_GT(share_after(7, 20, 30), plain);
  EXPECT_GT(share_after(8, 20, 70), plain);
  EXPECT_GT(share_after(7, -30, 70), plain);
  EXPECT_GT(share_after(8, loss_in(9), 30), 200);
}

TEST(GomokuPace, OnlyAClockForTheWholeGameStopsASearchBetweenPlies) {
  constexpr Millis hour = std::chrono::hours{1};
  EXPECT_FALSE(Meter({.time = hour}).has_taken(0));
  EXPECT_TRUE(Meter({.time = hour, .longest_time = 2 * hour}).has_taken(0));
  EXPECT_FALSE(Meter({.time = hour, .longest_time = 2 * hour}).has_taken(50));
}

TEST(GomokuPace, ASearchThatIsPastItsUsualTimeFinishesItsPlyAndNoMore) {
  const Game game = test::game_of("gomoku", "h8 h9 j10 i9");
  const auto nodes_under = [&](const Limits& limits) {
    Engine engine(game.rules(), {}, std::size_t{1} << 20U);
    Meter meter(limits);
    std::mt19937_64 random(1);
    engine.think(game, meter, random);
    return meter.nodes();
  };
  const std::uint64_t nodes =
      nodes_under({.time = Millis{0}, .longest_time = std::chrono::hours{1}});
  EXPECT_GT(nodes, nodes_under({.time = Millis{0}}));
  EXPECT_LT(nodes, nodes_under({.depth = 3}));
}

}  // namespace
}  // namespace inarow::search::gomoku
