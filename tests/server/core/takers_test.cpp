#include <gmock/gmock.h>

#include "common/protocol/challenge_range.hpp"
#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

class Takers : public Rig {
 protected:
  static ChallengeRange range() {
    return {.games = {settings_of("connect4").rules, settings_of("renju").rules},
            .fastest = settings_of("four", "1+0").clock,
            .slowest = settings_of("four", "5+3").clock,
            .casual = false};
  }

  static v1::ClientMessage bot_hello(const std::string& name) {
    v1::ClientMessage message = hello(name);
    message.mutable_hello()->set_bot(true);
    *message.mutable_hello()->mutable_takes() = range().write();
    return message;
  }
};

TEST_F(Takers, ClocksCompareByTheTimeForFortyMovesAndNoClockIsSlowest) {
  ChallengeRange takes = range();
  const auto objection = [&](const char* game, const char* clock, bool rated = true) {
    return takes.objection_to(settings_of(game, clock, rated)).value_or("");
  };
  for (const char* clock : {"1+0", "0.5+1", "7+0", "5+3", "10s/move"})
    EXPECT_EQ(objection("renju", clock), "") << clock;
  for (const char* clock : {"1s/move", "7+0.1", "11s/move", "none"})
    EXPECT_EQ(objection("renju", clock), "this bot plays only at 1+0 to 5+3") << clock;
  EXPECT_EQ(objection("gomoku", "5+3"), "this bot plays only connect4, renju");
  EXPECT_EQ(objection("renju", "5+3", false), "this bot plays only rated games");
  EXPECT_EQ(takes.nearest_to(settings_of("four", "none", false)).describe(),
            "connect4, 5+3, rated");
  takes.slowest.reset();
  EXPECT_EQ(objection("renju", "none"), "");
  EXPECT_EQ(objection("renju", "1s/move"), "this bot plays only at 1+0 or slower");
}

TEST_F(Takers, AreListedWhileTheyAreConnectedWithTheGamesThatTheReaderKnows) {
  const Id ann = connect();
  v1::ClientMessage current = hello("ann");
  *current.mutable_hello()->mutable_abilities() = Abilities::all().write();
  ask(ann, current);
  const Id bot = connect();
  ASSERT_EQ(outcome(bot, bot_hello("deep")), "ok");
  const v1::PlayerList takers = ask(ann, requests::list_takers()).player_list();
  ASSERT_EQ(takers.players_size(), 1);
  EXPECT_EQ(ChallengeRange::read(takers.players(0).takes())->describe(),
            "connect4, renju; 1+0 to 5+3; rated");
  EXPECT_EQ(ask(ann, requests::follow_lobby()).lobby().players(1).takes().games_size(), 2);

  const Id old = sign_in("old");
  EXPECT_EQ(ask(old, requests::list_takers()).player_list().players(0).takes().games_size(), 1);

  disconnect(bot);
  sign_in("deep");
  EXPECT_EQ(ask(ann, requests::list_takers()).player_list().players_size(), 0);
}

TEST_F(Takers, ARangeThatIsTooLargeOrHoldsNothingIsRefused) {
  const auto with = [this](auto mistake) {
    v1::ClientMessage message = bot_hello("deep");
    mistake(*message.mutable_hello(), *message.mutable_hello()->mutable_takes());
    return outcome(connect(), message);
  };
  EXPECT_EQ(with([](auto& greeting, auto&) { greeting.set_bot(false); }), "bad_request");
  EXPECT_EQ(with([](auto&, auto& takes) { takes.clear_games(); }), "bad_request");
  EXPECT_EQ(with([](auto&, auto& takes) { takes.set_rated(false); }), "bad_request");
  EXPECT_EQ(with([](auto&, auto& takes) { takes.mutable_fastest()->Clear(); }), "bad_request");
  EXPECT_EQ(with([](auto&, auto& takes) { takes.mutable_games(0)->set_k(99); }), "bad_ruleset");
  EXPECT_EQ(with([](auto&, auto& takes) { takes.mutable_slowest()->set_per_move_ms(5); }),
            "bad_clock");
  const auto too_many = [](auto&, auto& takes) {
    while (takes.games_size() < 17) *takes.add_games() = wire::write(Ruleset());
  };
  EXPECT_EQ(with(too_many), "bad_request");
}

}  // namespace
}  // namespace inarow::server
