#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

class SlowGames : public Rig {
 protected:
  Id sign_in_today(const std::string& name) {
    v1::ClientMessage request = hello(name);
    *request.mutable_hello()->mutable_abilities() = Abilities::all().write();
    const Id id = connect();
    EXPECT_EQ(outcome(id, request), "ok");
    return id;
  }

  Pair begin() { return start(settings_of("tictactoe", "1d/move")); }
  Millis left_to_a(const GameId& game) { return Millis{look(game).timing().a_ms()}; }
};

TEST_F(SlowGames, OnlyTheClockDecides) {
  const Pair game = begin();
  pass(23h);
  play(game, "b2 a1");
  disconnect(game.a);
  disconnect(game.b);
  pass(24h - 1s);
  EXPECT_EQ(ending(game.game), "in play");
  EXPECT_FALSE(look(game.game).timing().has_a_grace_ms());
  pass(2s);
  EXPECT_EQ(ending(game.game), "B timeout");
}

TEST_F(SlowGames, AFirstMoveThatNeverComesVoidsTheGame) {
  const Pair game = begin();
  EXPECT_TRUE(look(game.game).timing().running());
  pass(24h + 1s);
  EXPECT_EQ(ending(game.game), "Void aborted");
}

TEST_F(SlowGames, RestartsGiveBackOnlyMinutes) {
  const Pair game = begin();
  play(game, "b2 a1");
  for (int hour = 1; hour <= 20; ++hour) {
    pass(1h + 2min);
    restart();
  }
  // Each run loses its last two minutes, and the turn is given the grace once.
  EXPECT_EQ(left_to_a(game.game), 4h + 10s);
  pass(4h + 11s);
  EXPECT_EQ(ending(game.game), "B timeout");
}

TEST_F(SlowGames, AMoveAfterARestartTookTheWholeTurn) {
  const Pair game = begin();
  pass(10h);
  restart();
  EXPECT_EQ(try_move(sign_in("ann"), game.game, {1, 1}), "ok");
  EXPECT_EQ(Millis{look(game.game).moves(0).time_ms()}, 10h - 10s);
  restart();
  EXPECT_EQ(Millis{look(game.game).timing().b_ms()}, 24h);
}

TEST_F(SlowGames, AnOfferWaitsForTheOpponentAndChatDoesNot) {
  const Pair game = begin();
  disconnect(game.b);
  EXPECT_EQ(outcome(game.a, requests::say(game.game, "hello")), "opponent_gone");
  EXPECT_EQ(outcome(game.a, requests::offer(game.game, v1::OFFER_KIND_DRAW)), "ok");
  play(game, "b2");
  disconnect(game.a);
  pass(20h);
  const Id bo = sign_in("bo");
  EXPECT_EQ(outcome(bo, requests::answer(game.game, last_game(bo).offer(), true)), "ok");
  EXPECT_EQ(ending(game.game), "Draw agreement");
}

TEST_F(SlowGames, OneThatEndsLeavesAPlayerAtTheTableOfAQuickGame) {
  const Pair slow = begin();
  const Id cy = sign_in("cy");
  const GameId quick = pair(slow.a, cy);
  EXPECT_EQ(outcome(cy, requests::resign(quick)), "ok");
  EXPECT_EQ(outcome(slow.b, requests::resign(slow.game)), "ok");
  EXPECT_EQ(outcome(cy, requests::offer(quick, v1::OFFER_KIND_REMATCH)), "ok");
}

TEST_F(SlowGames, ARematchWaitsForDaysAndThroughARestart) {
  const Pair game = begin();
  disconnect(game.b);
  ASSERT_EQ(outcome(game.a, requests::resign(game.game)), "ok");
  ASSERT_EQ(outcome(game.a, requests::offer(game.game, v1::OFFER_KIND_REMATCH)), "ok");
  disconnect(game.a);
  pass(47h);
  restart();
  const Id bo = sign_in("bo");
  EXPECT_EQ(outcome(bo, requests::answer(game.game, last_offer(bo), true)), "ok");
  EXPECT_EQ(last_game(bo).your_side(), v1::SIDE_A);
  EXPECT_TRUE(last_game(bo).settings().rated());
}

TEST_F(SlowGames, AChallengeWaitsForAMovesTimeAndThroughARestart) {
  disconnect(sign_in_today("bo"));
  Id ann = sign_in_today("ann");
  for (const char* const game : {"tictactoe", "connect4"})
    ASSERT_EQ(outcome(ann, requests::seek(settings_of(game, "3d/move"), "bo")), "ok");
  ASSERT_EQ(outcome(ann, requests::seek(settings_of("four", "5+3"), "bo")), "ok");
  disconnect(ann);
  pass(71h);
  restart();
  const Id bo = sign_in_today("bo");
  const v1::Listing challenge = last(bo, v1::ServerMessage::kChallenged).challenged();
  EXPECT_EQ(outcome(bo, requests::accept_listing(challenge.listing_id())), "ok");
  ann = connect();
  v1::ClientMessage greeting = hello("ann");
  *greeting.mutable_hello()->mutable_abilities() = Abilities::all().write();
  const v1::Welcome welcome = ask(ann, greeting).welcome();
  EXPECT_EQ(welcome.live_game_ids_size(), 1);
  ASSERT_EQ(welcome.challenges_size(), 1);
  pass(1h + 1s);
  EXPECT_EQ(last(ann, v1::ServerMessage::kSeekClosed).seek_closed().seek_id(),
            welcome.challenges(0).seek_id());
  restart();
  EXPECT_EQ(ask(sign_in_today("bo"), requests::list_seeks()).seek_list().seeks_size(), 0);
}

TEST_F(SlowGames, AServerHoldsOnlySoMany) {
  options.limits.slow_games = 1;
  restart();
  const Pair game = begin();
  const Id cy = sign_in("cy");
  const Settings slow = settings_of("tictactoe", "1d/move");
  EXPECT_EQ(outcome(cy, requests::seek(slow)), "server_full");
  EXPECT_EQ(outcome(cy, requests::seek(settings_of("tictactoe", "5+3"))), "ok");
  EXPECT_EQ(outcome(game.a, requests::resign(game.game)), "ok");
  EXPECT_EQ(outcome(cy, requests::seek(slow)), "ok");
}

TEST_F(SlowGames, TheyDoNotHoldUpADrain) {
  begin();
  ASSERT_TRUE(order({"drain"}));
  EXPECT_TRUE(core().drained());
}

TEST_F(SlowGames, MoreThanADayIsKeptFromClientsThatWouldRefuseIt) {
  const Settings fortnight = settings_of("tictactoe", "14d/move");
  EXPECT_FALSE(TimeControl::parse("15d/move"));
  const Id old = sign_in("cy");
  EXPECT_EQ(outcome(old, requests::seek(fortnight)), "bad_clock");
  const Id ann = sign_in_today("ann");
  EXPECT_EQ(outcome(ann, requests::seek(fortnight)), "ok");
  EXPECT_EQ(ask(old, requests::list_seeks()).seek_list().seeks_size(), 0);
  const Id bo = sign_in_today("bo");
  EXPECT_EQ(outcome(bo, requests::seek(fortnight)), "ok");
  const GameId game = last_game(bo).id();
  EXPECT_EQ(ask(old, requests::list_live_games()).live_game_list().games_size(), 0);
  EXPECT_EQ(outcome(old, requests::watch(game)), "newer_client_needed");
  EXPECT_EQ(outcome(ann, requests::move(game, Revision{0}, Cell{1, 1})), "ok");
  EXPECT_EQ(outcome(bo, requests::resign(game)), "ok");
  EXPECT_EQ(ask(old, requests::export_games()).game_list().games_size(), 0);
  EXPECT_EQ(ask(ann, requests::export_games()).game_list().games_size(), 1);
}

}  // namespace
}  // namespace inarow::server
