#include <gmock/gmock.h>

#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

using testing::HasSubstr;

class Operator : public Rig {
 protected:
  /// The report's message, or the refusal after a `!`.
  std::string tell(const std::string& verb, const std::string& target = "",
                   const std::string& text = "") {
    const auto report = order({verb, target, text});
    return report ? report->message : "!" + report.error();
  }

  std::string try_hello(const v1::ClientMessage& request, const char* address = "192.0.2.1") {
    return outcome(connect({address}), request);
  }

  const std::string other_token = "another token, as long";
};

TEST_F(Operator, ABannedNameIsSentAwayAndKeptOutAcrossARestart) {
  const Id ann = sign_in("ann");
  EXPECT_EQ(outcome(ann, requests::invite(settings_of("four", "none", false))), "ok");
  EXPECT_EQ(tell("ban", "ANN", "spam"), "banned ann");
  EXPECT_EQ(dismissed[ann].reason, "you are banned from this server: spam");
  restart();
  EXPECT_EQ(try_hello(hello("ann")), "banned");
  EXPECT_EQ(tell("unban", "ann"), "unbanned ann");
  EXPECT_EQ(tell("unban", "ann"), "!ann is not banned");
  const v1::ServerMessage back = ask(connect(), hello("ann"));
  EXPECT_EQ(back.welcome().name(), "ann");
  EXPECT_EQ(back.welcome().invitations_size(), 0);
}

TEST_F(Operator, ABanFollowsAChangeOfName) {
  const auto rename = [this](Id id, const char* name) {
    v1::ClientMessage request;
    request.mutable_rename()->set_name(name);
    EXPECT_EQ(outcome(id, request), "ok");
  };
  rename(sign_in("troll"), "angel");
  restart();
  EXPECT_EQ(tell("ban", "troll"), "troll is now called angel: banned angel");
  EXPECT_EQ(try_hello(hello("angel")), "banned");
  EXPECT_EQ(tell("unban", "troll"), "troll is now called angel: unbanned angel");
  EXPECT_THAT(tell("delete", "troll"), HasSubstr("any more. Who had that name is now: angel"));

  const Id decoy = connect();
  ask(decoy, hello("troll", other_token));
  EXPECT_EQ(tell("mute", "troll"), "muted troll. Who had that name before is now: angel");
  tell("unmute", "troll");
  rename(decoy, "saint");
  EXPECT_EQ(tell("ban", "troll"),
            "!nobody is called troll any more. Who had that name is now: angel, saint");
}

TEST_F(Operator, ABanEndsAllThePlayersGamesEvenIfTheServerStopsMeanwhile) {
  const Settings slow = settings_of("tictactoe", "1d/move");
  const Pair played = start(slow);
  play(played, "1 2");
  std::vector<GameId> unplayed(40);
  std::ranges::generate(unplayed, [&] { return pair(played.a, played.b, slow); });
  EXPECT_EQ(tell("ban", "ann"), "banned ann; games ended: 41");
  restart();
  pass(1s);
  EXPECT_EQ(ending(played.game), "B abandoned");
  for (const GameId& game : unplayed) EXPECT_EQ(ending(game), "Void aborted");
}

TEST_F(Operator, ManyBansAreListedInParts) {
  sign_in("ann");
  tell("ban", "ann");
  for (int i = 0; i < 600; ++i) tell("ban", "2001:db8:" + std::to_string(i) + "::/48");
  const Report first = order({"bans"}).value();
  const Report second = order({"bans", first.next}).value();
  EXPECT_EQ(first.rows.size(), 500U);
  ASSERT_EQ(second.rows.size(), 101U);
  EXPECT_EQ(std::get<std::string>(second.rows.back().front()), "ann");
  EXPECT_EQ(second.next, "");
}

TEST_F(Operator, ABannedNetworkKeepsOutGuestsTooAndNobodyElse) {
  const Id inside = sign_in("ann");
  const Id outside = connect({"198.51.100.7"});
  EXPECT_EQ(tell("ban", "192.0.2.77/24"), "banned 192.0.2.0/24; connections closed: 1");
  EXPECT_EQ(tell("ban", "2001:db8::5"), "banned 2001:db8::5; connections closed: 0");
  EXPECT_EQ(tell("ban", "::1"), "banned ::1; connections closed: 0");
  EXPECT_EQ(dismissed[inside].code, v1::ERROR_CODE_BANNED);
  EXPECT_FALSE(dismissed.contains(outside));
  restart();
  EXPECT_EQ(try_hello(hello("")), "banned");
  EXPECT_EQ(try_hello(hello("bo"), "2001:db8::/64"), "banned");
  EXPECT_EQ(try_hello(hello("bo"), "2001:db8:0:1::/64"), "ok");
  EXPECT_EQ(order({"bans"})->rows.size(), 3U);
  EXPECT_THAT(tell("unban", "192.0.2.1"), HasSubstr("is not banned"));
  EXPECT_EQ(tell("unban", "192.0.2.0/24"), "unbanned 192.0.2.0/24");
  restart();
  EXPECT_EQ(try_hello(hello("ann")), "ok");
}

TEST_F(Operator, AKickedPlayerMayComeBackToTheirGame) {
  const Pair game = start();
  EXPECT_EQ(tell("kick", "ann"), "kicked ann");
  EXPECT_EQ(dismissed[game.a].code, v1::ERROR_CODE_KICKED);
  EXPECT_EQ(tell("kick", "ann"), "!ann is not connected");
  EXPECT_EQ(last_game(sign_in("ann")).id(), game.game);
}

TEST_F(Operator, AMutedPlayerPlaysOnButCannotChat) {
  const Pair game = start();
  EXPECT_EQ(tell("mute", "ann"), "muted ann");
  restart();
  const Id ann = sign_in("ann");
  EXPECT_EQ(outcome(ann, requests::say(game.game, "hi")), "muted");
  EXPECT_EQ(try_move(ann, game.game, {0, 0}), "ok");
  EXPECT_EQ(tell("unmute", "ann"), "unmuted ann");
  EXPECT_EQ(outcome(ann, requests::say(game.game, "hi")), "ok");
}

TEST_F(Operator, ARenamedPlayerKeepsTheirScoreAndTheirClientStillSignsIn) {
  play(start(), "1 4 2 5 3");
  EXPECT_EQ(tell("rename", "ann", "BO"), "!the name BO is taken");
  EXPECT_THAT(tell("rename", "ann", "a b"), testing::StartsWith("!"));
  EXPECT_EQ(tell("rename", "ann", "anna"), "renamed ann to anna");
  restart();
  EXPECT_EQ(ask(connect(), hello("ann", other_token)).welcome().name(), "ann")
      << "the name is free";
  const Id anna = connect();
  EXPECT_EQ(ask(anna, hello("ann")).welcome().name(), "anna");
  const auto leader = ask(anna, requests::leaderboard({})).leaderboard().entries(0);
  EXPECT_EQ(leader.player().name(), "anna");
  EXPECT_EQ(leader.wins(), 1U);
}

TEST_F(Operator, ADeletedPlayerLeavesOnlyNamelessGames) {
  const Pair first = start();
  play(first, "1 4 2 5 3");
  const GameId second = pair(first.a, first.b);
  EXPECT_EQ(tell("delete", "ann"), "deleted ann, whose games are now those of deleted-1");
  EXPECT_EQ(ending(second), "Void aborted");
  restart();
  const Id bo = sign_in("bo");
  EXPECT_EQ(look(first.game).a().player().name(), "deleted-1");
  EXPECT_EQ(ask(bo, requests::leaderboard({})).leaderboard().entries_size(), 1);
  EXPECT_EQ(order({"players"})->rows.size(), 1U);
  EXPECT_EQ(try_hello(hello("deleted-1")), "wrong_token");
  EXPECT_EQ(ask(sign_in("ann"), requests::history("ann")).game_list().games_size(), 0);
}

TEST_F(Operator, AResetOrChangedTokenIsTheOnlyOneThatWorks) {
  const Id ann = sign_in("ann");
  EXPECT_EQ(tell("reset-token", "ann", other_token), "reset the token of ann");
  EXPECT_TRUE(dismissed.contains(ann));
  EXPECT_EQ(try_hello(hello("ann")), "wrong_token");

  const Id again = connect();
  EXPECT_EQ(outcome(again, hello("ann", other_token)), "ok");
  v1::ClientMessage change;
  change.mutable_change_token()->set_token("short");
  EXPECT_EQ(outcome(again, change), "bad_request");
  change.mutable_change_token()->set_token("a third token, long too");
  EXPECT_EQ(outcome(again, change), "ok");
  restart();
  EXPECT_EQ(try_hello(hello("ann", other_token)), "wrong_token");
  EXPECT_EQ(try_hello(hello("ann", "a third token, long too")), "ok");
}

TEST_F(Operator, DrainingStartsNothingAndEndsWithTheLastGame) {
  const Pair game = start();
  EXPECT_THAT(tell("drain"), HasSubstr("games in play: 1"));
  EXPECT_EQ(outcome(sign_in("cy"), requests::seek(settings_of())), "draining");
  EXPECT_FALSE(core().drained());
  play(game, "1 4 2 5 3");
  EXPECT_TRUE(core().drained());
  EXPECT_EQ(outcome(game.a, requests::offer(game.game, v1::OFFER_KIND_REMATCH)), "ok");
  EXPECT_EQ(outcome(game.b, requests::offer(game.game, v1::OFFER_KIND_REMATCH)), "draining");
}

TEST_F(Operator, LongListsComeWholeInParts) {
  options.limits.new_names.count = 2000;
  for (int i = 0; i < 501; ++i) {
    pair(sign_in("a" + std::to_string(i)), sign_in("b" + std::to_string(i)));
  }
  for (const auto& [verb, count] : {std::pair("players", 1002U), std::pair("games", 501U)}) {
    std::set<Report::Value> seen;
    OrderWords next{verb};
    do {
      const Report part = order(next).value();
      for (const auto& row : part.rows) EXPECT_TRUE(seen.insert(row.front()).second);
      next.target = part.next;
    } while (!next.target.empty());
    EXPECT_EQ(seen.size(), count);
  }
}

TEST_F(Operator, OrdersAboutNobodyAreRefused) {
  EXPECT_EQ(tell("mute", "ghost"), "!nobody is called ghost");
  EXPECT_EQ(tell("mute", "192.0.2.1"), "!mute takes a name, not an address");
  EXPECT_THAT(tell("ban", "192.0.2.999"), HasSubstr("is not a network"));
  EXPECT_EQ(tell("abort", "none"), "!no game in play or unfinished tournament has the id 'none'");
  EXPECT_EQ(tell("announce", "", " \x1b "), "!there is nothing to announce");
}

TEST_F(Operator, ClosedRegistrationAdmitsOnlyKnownAndAddedNames) {
  sign_in("ann");
  options.registration.closed = true;
  restart();
  EXPECT_EQ(try_hello(hello("bo")), "registration_closed");
  EXPECT_EQ(try_hello(hello("ann")) + try_hello(hello("")), "okok");
  EXPECT_EQ(tell("add", "bo", other_token), "added bo");
  EXPECT_EQ(tell("add", "bo", other_token), "!the name bo is taken");
  EXPECT_EQ(try_hello(hello("bo", other_token)), "ok");
}

TEST_F(Operator, ARegistrationKeyIsNeededOnceAndCannotBeGuessedAt) {
  options.registration.key = "class 9b";
  options.limits.new_names.count = 3;
  const auto with_key = [](const char* name, const char* key) {
    v1::ClientMessage request = hello(name);
    request.mutable_hello()->set_registration_key(key);
    return request;
  };
  EXPECT_EQ(try_hello(hello("ann")), "wrong_key");
  EXPECT_EQ(try_hello(with_key("ann", "class 9b")), "ok");
  EXPECT_EQ(try_hello(hello("ann")), "ok");
  EXPECT_EQ(try_hello(with_key("bo", "9a")) + try_hello(with_key("bo", "9c")),
            "wrong_keywrong_key");
  EXPECT_EQ(try_hello(with_key("bo", "class 9b")), "too_many_names");
}

TEST_F(Operator, APlayerWhoHasLeftIsListedWithTheirLastAddress) {
  disconnect(sign_in("ann"));
  EXPECT_EQ(std::get<std::string>(order({"players"})->rows.at(0).at(3)), "192.0.2.1");
}

}  // namespace
}  // namespace inarow::server
