#include "bot/play/time_budget.hpp"

#include <gtest/gtest.h>

#include "tests/support/games.hpp"

namespace inarow::bot {
namespace {

using namespace std::chrono_literals;

GameView view_with(const char* clock, Millis left) {
  GameView view;
  view.settings = {test::rules_of("20x20x5"), TimeControl::parse(clock).value()};
  view.game = Game(view.settings.rules);
  view.timing.set_a_ms(wire::write(left));
  view.timing.set_running(true);
  return view;
}

TEST(TimeBudget, WithoutAClockIsASecondUnlessToldOtherwise) {
  EXPECT_EQ(time_budget(view_with("none", 0ms), {}, {}), 1s);
  EXPECT_EQ(time_budget(view_with("none", 0ms), 5s, {}), 5s);
}

TEST(TimeBudget, LeavesAMarginOfAFixedTimeAndCountsTimeAlreadyGone) {
  EXPECT_EQ(time_budget(view_with("100ms/move", 100ms), 1h, {}), 50ms);
  EXPECT_EQ(time_budget(view_with("1s/move", 1s), {}, {}), 860ms);
  EXPECT_EQ(time_budget(view_with("1s/move", 1s), {}, Instant() + 2s), 0ms);
}

TEST(TimeBudget, IsAShareOfALongClockUnlessTheUserAllowsLess) {
  // A twenty-second of an hour, and half of the increment.
  EXPECT_EQ(time_budget(view_with("60+30", 1h), {}, {}), 163'636ms + 15s);
  EXPECT_EQ(time_budget(view_with("60+30", 1h), 2s, {}), 2s);
}

TEST(TimeBudget, AHardMoveMayTakeLongerOnlyOnAClockForTheWholeGame) {
  EXPECT_EQ(longest_time_budget(view_with("60+30", 1h), {}, {}), 3 * (163'636ms + 15s));
  EXPECT_EQ(longest_time_budget(view_with("60+30", 1h), 200s, {}), 200s);
  EXPECT_FALSE(longest_time_budget(view_with("60+30", 1h), 2s, {}));
  EXPECT_FALSE(longest_time_budget(view_with("60+30", 1s), {}, {}));
  EXPECT_FALSE(longest_time_budget(view_with("1s/move", 1s), {}, {}));
  EXPECT_FALSE(longest_time_budget(view_with("none", 0ms), {}, {}));
}

TEST(TimeBudget, EvenAHardMoveKeepsWellWithinTheLimitOnAFirstMove) {
  GameView view = view_with("60+30", 1h);
  view.timing.set_move_limit_ms(30'000);
  EXPECT_LT(time_budget(view, {}, {}), 15s);
  EXPECT_FALSE(longest_time_budget(view, {}, {}));
  view = view_with("3+0", 3min);
  view.timing.set_move_limit_ms(30'000);
  EXPECT_GT(longest_time_budget(view, {}, {}), time_budget(view, {}, {}));
  EXPECT_LT(longest_time_budget(view, {}, {}), 15s);
}

TEST(TimeBudget, TheOffersAfterTheFirstShareTheTimeOfOneMove) {
  GameView view = view_with("5+3", 5min);
  view.game = test::game_of("renju+soosyrv", "h8 h9 i9 g9 count 7");
  EXPECT_EQ(time_budget(view, 3s, {}), 3s);
  view.game = test::game_of("renju+soosyrv", "h8 h9 i9 g9 count 7 offer i7");
  EXPECT_EQ(time_budget(view, 3s, {}), 500ms);
}

TEST(TimeBudget, LastsTheLongestGameEvenWithoutAnIncrement) {
  for (const char* clock : {"0.1+0", "1+0", "0.01+1"}) {
    const TimeControl control = TimeControl::parse(clock).value();
    Millis left = control.base;
    for (int move = 0; move < Ruleset::max_cells / 2; ++move) {
      const Millis overhead = 5ms;
      left -= time_budget(view_with(clock, left), {}, {}) + overhead;
      ASSERT_GT(left, 0ms) << clock << ", move " << move;
      left += control.increment;
    }
  }
}

TEST(TimeBudget, OfAnEngineWithItsOwnMarginIsTheWholeMoveOnlyInATournament) {
  GameView view = view_with("100ms/move", 100ms);
  EXPECT_EQ(full_time_budget(view, {}, {}), 50ms);
  view.tournament = "t";
  EXPECT_EQ(full_time_budget(view, {}, Instant() + 200us), 100ms);
  EXPECT_EQ(full_time_budget(view, 30ms, {}), 30ms);
}

TEST(Patience, OutlastsTheClockButEndsBeforeTheServerVoidsTheGame) {
  EXPECT_EQ(patience_for(view_with("none", 0ms), 1s, {}), 5s);
  GameView view = view_with("5+3", 300s);
  EXPECT_GT(patience_for(view, 3s, {}), 300s);
  view.timing.set_running(false);
  view.timing.set_move_limit_ms(30'000);
  EXPECT_LT(patience_for(view, 3s, {}), 30s);
}

}  // namespace
}  // namespace inarow::bot
