#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

using Clocks = Rig;
using Absence = Rig;

TEST_F(Clocks, RunFromTheThirdMoveAndGainTheIncrement) {
  const Pair game = start(settings_of("four", "1+2"));
  pass(20s);
  play(game, "a1 a2");
  pass(5s);
  play(game, "b1");
  pass(1500ms);
  const v1::Game now = look(game.game);
  EXPECT_EQ(now.timing().a_ms(), 57'000U);
  EXPECT_EQ(now.timing().b_ms(), 58'500U);
  EXPECT_EQ(now.moves(0).time_ms(), 20'000U);
  EXPECT_EQ(now.moves(2).time_ms(), 5000U);
  pass(58'499ms);
  EXPECT_EQ(ending(game.game), "in play");
  pass(1ms);
  EXPECT_EQ(ending(game.game), "A timeout");
}

TEST_F(Clocks, ATakebackReturnsTheIncrementAndNotTheTimeSpent) {
  const Pair game = start(settings_of("four", "1+20", false));
  const auto take_back = [&] {
    EXPECT_EQ(outcome(game.a, requests::offer(game.game, v1::OFFER_KIND_TAKEBACK)), "ok");
    EXPECT_EQ(outcome(game.b, requests::answer(game.game, last_offer(game.b), true)), "ok");
    const v1::Timing timing = look(game.game).timing();
    return std::pair(timing.a_ms(), timing.b_ms());
  };
  play(game, "a1 a2");
  EXPECT_EQ(take_back(), std::pair(60'000U, 60'000U)) << "first moves earn none";
  play(game, "a1 a2");
  pass(5s);
  play(game, "b1 b2");
  EXPECT_EQ(take_back(), std::pair(55'000U, 60'000U));
  play(game, "b1 b2");
  pass(70s);
  EXPECT_EQ(take_back(), std::pair(1000U, 60'000U)) << "it has been used, and a second is left";
}

TEST_F(Absence, MakesARatingProvisionalAgainAndQuickerToMove) {
  options.limits.requests = {1000, 1s};
  const Pair game = start();
  const auto gain = [&](Id winner, Id loser) {
    const GameId id = pair(game.a, game.b);
    EXPECT_EQ(outcome(loser, requests::resign(id)), "ok");
    const v1::Ending end = last(winner, v1::ServerMessage::kEnded).ended().ending();
    return std::abs(end.a_rating().after() - end.a_rating().before());
  };
  for (int round = 0; round < 30; ++round) gain(game.a, game.b), gain(game.b, game.a);
  const double usual = gain(game.a, game.b);
  const auto provisional = [&] {
    return ask(game.a, requests::leaderboard({})).leaderboard().entries(0).player().provisional();
  };
  EXPECT_FALSE(provisional());
  pass(std::chrono::days{365});
  EXPECT_TRUE(provisional());
  EXPECT_TRUE(look(pair(game.a, game.b)).a().player().provisional());
  EXPECT_GT(gain(game.b, game.a), 2 * usual);
}

TEST_F(Clocks, AFixedTimeAMoveIsNotSavedUp) {
  const Pair game = start(settings_of("four", "2s/move"));
  play(game, "a1 a2 b1");
  pass(1999ms);
  play(game, "b2");
  pass(2s);
  EXPECT_EQ(ending(game.game), "B timeout");
}

TEST_F(Clocks, CommitTimeIsChargedToNobody) {
  const Pair game = start(settings_of("four", "1+0"));
  commit_time = 90s;
  play(game, "a1 a2 b1 b2");
  EXPECT_EQ(look(game.game).timing().a_ms(), 60'000U);
  EXPECT_EQ(look(game.game).timing().b_ms(), 60'000U);
}

TEST_F(Clocks, LagIsRefundedFromAQuota) {
  // For 1+0 each move earns 150 + 4 x 60 = 390 ms, and the quota starts at three times that.
  const Pair game = start(settings_of("gomoku", "1+0"));
  play(game, "a1");
  core().set_lag(game.a, 1s);
  play(game, "a15");
  std::vector<std::uint32_t> charged;
  for (const char* moves : {"c1 c15", "e1 e15", "g1 g15"}) {
    pass(1s);
    play(game, moves);
    const v1::Game now = look(game.game);
    charged.push_back(now.moves(now.moves_size() - 2).time_ms());
  }
  // The quota is 1560, then 950, then 390.
  EXPECT_EQ(charged, (std::vector<std::uint32_t>{0, 50, 610}));
}

TEST_F(Clocks, AMoveOnItsWayIsNotLostOnTime) {
  const Pair game = start(settings_of("four", "1s/move"));
  core().set_lag(game.a, 200ms);
  play(game, "a1 a2");
  pass(1150ms);
  play(game, "b1");
  EXPECT_EQ(ending(game.game), "in play");
}

TEST_F(Clocks, AMissedFirstMoveVoidsTheGame) {
  const Pair game = start(settings_of("four", "5+3"));
  play(game, "a1");
  pass(30s);
  EXPECT_EQ(ending(game.game), "Void aborted");
  EXPECT_EQ(ask(game.a, requests::leaderboard(test::rules_of("four"))).leaderboard().entries_size(),
            0);
}

TEST_F(Clocks, AGameWithoutOneStillExpires) {
  const Pair game = start();
  play(game, "1 2 3");
  pass(1h);
  EXPECT_EQ(ending(game.game), "A abandoned");
}

TEST_F(Absence, TheOpponentSeesACountdownAndWinsWhenItEnds) {
  Settings settings = settings_of("four", "5+0");
  settings.grace = 20s;
  const Pair game = start(settings);
  play(game, "a1 a2 b1");
  const auto told = [&] {
    return last(game.a, v1::ServerMessage::kTimingChanged).timing_changed().timing();
  };
  disconnect(game.b);
  EXPECT_EQ(told().b_grace_ms(), 20'000U);
  pass(19s);
  const Id bo = sign_in("bo");
  EXPECT_FALSE(told().has_b_grace_ms());
  EXPECT_EQ(told().b_ms(), 281'000U) << "the clock runs meanwhile";
  disconnect(bo);
  pass(20s);
  EXPECT_EQ(ending(game.game), "A abandoned");
  EXPECT_EQ(ask(sign_in("bo"), requests::watch(game.game)).game().your_side(), v1::SIDE_B);
}

TEST_F(Absence, AfterARestartClocksWaitForBothPlayers) {
  const Pair game = start(settings_of("four", "0.1+0"));
  play(game, "a1 a2");
  pass(2s);
  play(game, "b1");
  pass(3s);
  restart();
  sign_in("bo");
  pass(59s);
  EXPECT_FALSE(look(game.game).timing().running());
  const v1::Timing timing = last_game(sign_in("ann")).timing();
  EXPECT_TRUE(timing.running());
  EXPECT_EQ(timing.a_ms(), 4000U);
  EXPECT_EQ(timing.b_ms(), 6000U);
  pass(6s);
  EXPECT_EQ(ending(game.game), "A timeout");
}

TEST_F(Absence, AfterARestartThePlayerWhoReturnsWins) {
  const Pair game = start();
  play(game, "1 2");
  restart();
  sign_in("bo");
  pass(60s);
  EXPECT_EQ(ending(game.game), "B abandoned");
}

TEST_F(Absence, AGameThatNobodyReturnsToIsVoidAndLeavesNothingBehind) {
  const Pair game = start();
  play(game, "1 2");
  restart();
  pass(60s);
  // Its address has the kilobyte back that the game took.
  pass(1s);
  EXPECT_EQ(core().transient_entries(), 0U);
  EXPECT_EQ(ending(game.game), "Void abandoned");
}

}  // namespace
}  // namespace inarow::server
