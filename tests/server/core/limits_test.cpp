#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

using Limit = Rig;

TEST_F(Limit, TheDefaultsAdmitAClassOfAHundredBehindOneAddress) {
  for (int i = 0; i < 100; ++i) {
    pair(sign_in("pupil" + std::to_string(i)), sign_in("bot" + std::to_string(i)));
  }
  EXPECT_EQ(ask(sign_in(""), requests::list_live_games({"", 500})).live_game_list().games_size(),
            100);
}

TEST_F(Limit, NewNamesAreCountedByAddress) {
  options.limits.new_names = {2, 1h};
  options.limits.names = 5;
  sign_in("a");
  sign_in("b");
  EXPECT_EQ(outcome(connect(), hello("c")), "too_many_names");
  sign_in("a");
  EXPECT_EQ(outcome(connect({"192.0.2.2"}), hello("d")), "ok");
  EXPECT_EQ(outcome(connect({"192.0.2.1", true}), hello("e")), "ok");
  pass(30min);
  sign_in("c");
  EXPECT_EQ(outcome(connect({"192.0.2.3"}), hello("f")), "server_full");
}

TEST_F(Limit, APlayerHoldsOnlySoManyOfEachThing) {
  Limits& limits = options.limits;
  limits.seeks = limits.invitations = limits.watches = 1;
  limits.games = 4;
  const Pair game = start();
  const GameId second = pair(game.a, game.b);
  const Id guest = sign_in("");
  EXPECT_EQ(outcome(guest, requests::watch(game.game)), "ok");
  EXPECT_EQ(outcome(guest, requests::watch(second)), "too_many_watches");
  ask(guest, requests::unwatch(game.game));
  EXPECT_EQ(outcome(guest, requests::watch(second)), "ok");

  const Settings casual = settings_of("four", "none", false);
  EXPECT_EQ(outcome(game.a, requests::seek(casual)), "ok");
  EXPECT_EQ(outcome(game.a, requests::seek(casual)), "too_many_seeks");
  EXPECT_EQ(outcome(game.a, requests::invite(casual)), "ok");
  EXPECT_EQ(outcome(game.a, requests::invite(casual)), "too_many_invitations");
  ask(game.b, requests::seek(casual));
  EXPECT_EQ(outcome(game.a, requests::seek(casual)), "too_many_games");
}

TEST_F(Limit, TheRequestRateSparesMovesInTurnAndASeekAfterAGame) {
  options.limits.requests = {2, 1h};
  const Pair game = start();
  const auto refusal = ask(game.a, requests::list_players()).error();
  EXPECT_EQ(refusal.code(), v1::ERROR_CODE_RATE_LIMITED);
  EXPECT_EQ(Millis{refusal.retry_after_ms()}, 30min);
  play(game, "1 4 2 5 3");
  for (int round = 0; round < 10; ++round) {
    const GameId id = pair(game.a, game.b);
    play(round % 2 == 0 ? Pair{game.b, game.a, id} : Pair{game.a, game.b, id}, "1 4 2 5 3");
  }
  EXPECT_EQ(outcome(connect(), hello("ann")), "rate_limited") << "reconnecting refills nothing";
  pass(30min);
  EXPECT_EQ(outcome(game.a, requests::list_players()), "ok");
}

TEST_F(Limit, AnOpponentCannotRunAPlayerIntoTheLimits) {
  options.limits.requests = {2, 1h};
  const Id bot = sign_in("bot");
  const Id pest = connect({"192.0.2.9", true});
  ask(pest, hello("pest"));
  for (int round = 0; round < 20; ++round) {
    const GameId game = pair(bot, pest, settings_of("four", "none", false));
    ask(pest, requests::offer(game, v1::OFFER_KIND_DRAW));
    ask(pest, requests::resign(game));
    // Both are refused, having been overtaken, but neither is the bot's fault.
    EXPECT_TRUE(core().handle(bot, requests::answer(game, last_offer(bot), false), {}));
    EXPECT_TRUE(core().handle(bot, requests::move(game, Revision{}, Cell{0, 0}), {}));
  }
  EXPECT_FALSE(core().handle(bot, requests::move(last_game(bot).id(), Revision{}, Cell{0, 0}), {}));
}

TEST_F(Limit, OffersToAStrangerCountAsChat) {
  options.limits.chat = {1, 1h};
  const Pair game = start();
  const auto draw = requests::offer(game.game, v1::OFFER_KIND_DRAW);
  ask(game.a, draw);
  ask(game.b, requests::answer(game.game, last_offer(game.b), false));
  EXPECT_EQ(outcome(game.a, draw), "too_much_chat");
}

TEST_F(Limit, ChatIsBoundedInLengthAndRate) {
  const Pair game = start();
  EXPECT_EQ(outcome(game.a, requests::say(game.game, std::string(301, 'x'))), "bad_request");
  EXPECT_EQ(outcome(game.a, requests::say(game.game, "\a\n")), "bad_request");
  for (int i = 0; i < 10; ++i) EXPECT_EQ(outcome(game.a, requests::say(game.game, "hi")), "ok");
  EXPECT_EQ(outcome(game.a, requests::say(game.game, "hi")), "too_much_chat");
  EXPECT_EQ(outcome(game.b, requests::say(game.game, "hi")), "ok");
}

TEST_F(Limit, GuessingCodesLocksOutTheGuesserAlone) {
  const Id ann = sign_in("ann");
  ask(ann, requests::invite(settings_of("four", "none", false)));
  const std::string code = last(ann, v1::ServerMessage::kSeekOpened).seek_opened().code();
  const Id eve = sign_in("eve");
  for (int i = 0; i < 10; ++i) {
    EXPECT_EQ(outcome(eve, requests::accept_code("guess")), "no_such_invitation");
  }
  EXPECT_EQ(outcome(eve, requests::accept_code(code)), "too_many_wrong_codes");
  EXPECT_EQ(outcome(sign_in("bo"), requests::accept_code(code)), "ok");
}

}  // namespace
}  // namespace inarow::server
