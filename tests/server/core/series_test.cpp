#include <fmt/format.h>

#include "tests/server/rig.hpp"
#include "tests/support/account_requests.hpp"

namespace inarow::server {
namespace {

class Friends : public Rig {
 protected:
  /// ann invites, and opens the first game.
  void meet(int best_of, const char* clock = "none", const char* game = "tictactoe") {
    Settings settings = settings_of(game, clock, false);
    settings.best_of = best_of;
    ASSERT_EQ(outcome(ann, requests::invite(settings)), "ok");
    code = last(ann, v1::ServerMessage::kSeekOpened).seek_opened().code();
    ASSERT_EQ(outcome(bo, requests::accept_code(code)), "ok");
  }

  v1::Game latest(Id player) {
    return ask(player, requests::look_up(code)).invitation().last_game();
  }
  void lose(Id player) { ASSERT_EQ(outcome(player, requests::resign(latest(player).id())), "ok"); }
  std::string offer_next(Id player) {
    return outcome(player, requests::offer(latest(player).id(), v1::OFFER_KIND_REMATCH));
  }

  void next_game() {
    EXPECT_EQ(offer_next(ann), "ok");
    EXPECT_EQ(offer_next(bo), "ok");
  }

  /// Before the latest game, X first.
  std::string score(Id player) {
    const v1::Game game = latest(player);
    return fmt::format("{} {}, {} {}", game.a().player().name(), game.series().a_wins(),
                       game.b().player().name(), game.series().b_wins());
  }

  /// As a browser does, whose connection goes when the phone is locked.
  Id open_page(const std::string& name) {
    v1::ClientMessage request = hello(name);
    request.mutable_hello()->set_shared(true);
    const Id id = connect();
    EXPECT_EQ(outcome(id, request), "ok");
    return id;
  }
  void use_phones() {
    disconnect(std::exchange(ann, open_page("ann")));
    disconnect(std::exchange(bo, open_page("bo")));
  }

  std::string offer_terms(Id player, const Settings& terms) {
    v1::ClientMessage request = requests::offer(latest(player).id(), v1::OFFER_KIND_REMATCH);
    *request.mutable_make_offer()->mutable_new_terms() = wire::write(terms);
    return outcome(player, request);
  }
  std::string answer(Id player, bool accept, bool knows_terms = true) {
    v1::ClientMessage request = requests::answer(latest(player).id(), last_offer(player), accept);
    request.mutable_answer_offer()->set_knows_terms(knows_terms);
    return outcome(player, request);
  }

  Id ann = sign_in("ann");
  Id bo = sign_in("bo");
  std::string code;
};

TEST_F(Friends, LookingAtAnEarlierGameLeavesTheOfferAtTheLatestOpen) {
  meet(0);
  const GameId earlier = latest(ann).id();
  lose(ann);
  meet(0);
  lose(ann);
  ASSERT_EQ(offer_next(bo), "ok");
  ask(ann, requests::watch(earlier));
  EXPECT_EQ(outcome(ann, requests::answer(latest(ann).id(), last_offer(ann), true)), "ok");
}

TEST_F(Friends, TheScoreFollowsThePlayersThroughRematchesAndARestart) {
  meet(0);
  lose(bo);
  next_game();
  EXPECT_EQ(score(ann), "bo 0, ann 1");
  lose(bo);
  next_game();
  restart();
  EXPECT_EQ(score(sign_in("ann")), "ann 2, bo 0");
  EXPECT_EQ(score(sign_in("bo")), "ann 2, bo 0");
}

TEST_F(Friends, TheScoreChangesColoursWithThem) {
  const auto today = [this](const std::string& name) {
    v1::ClientMessage request = hello(name);
    *request.mutable_hello()->mutable_abilities() = Abilities::all().write();
    const Id id = connect();
    EXPECT_EQ(outcome(id, request), "ok");
    return id;
  };
  ann = today("ann");
  bo = today("bo");
  meet(0, "none", "tictactoe+pie");
  lose(bo);
  next_game();
  EXPECT_EQ(outcome(bo, requests::move(latest(bo).id(), Revision{0}, Cell{1, 1})), "ok");
  EXPECT_EQ(outcome(ann, requests::move(latest(bo).id(), Revision{1}, ChoiceKind::swap)), "ok");
  EXPECT_EQ(score(bo), "ann 1, bo 0");
  lose(bo);
  next_game();
  EXPECT_EQ(score(bo), "ann 2, bo 0");
}

TEST_F(Friends, ABestOfThreeEndsAtTwoWinsAndARematchStartsAnother) {
  meet(3);
  lose(bo);
  next_game();
  lose(bo);
  next_game();
  EXPECT_EQ(score(ann), "ann 0, bo 0");
  EXPECT_EQ(latest(ann).settings().best_of(), 3U);
}

TEST_F(Friends, TheInvitationBringsEitherBackBetweenGames) {
  meet(3);
  lose(ann);
  disconnect(bo);
  EXPECT_EQ(offer_next(ann), "ok");
  pass(5h);
  bo = sign_in("bo");
  const v1::Game table = ask(bo, requests::watch(latest(bo).id())).game();
  EXPECT_EQ(outcome(bo, requests::answer(table.id(), table.offer(), true)), "ok");
  EXPECT_EQ(score(ann), "bo 1, ann 0");

  lose(bo);
  restart();
  ann = sign_in("ann");
  bo = sign_in("bo");
  next_game();
  EXPECT_EQ(score(bo), "ann 1, bo 1");
}

TEST_F(Friends, ARematchWaitsForALockedPhoneAndThroughARestart) {
  use_phones();
  meet(0, "5+3");
  lose(ann);
  disconnect(bo);
  ASSERT_EQ(offer_next(ann), "ok");
  disconnect(ann);
  pass(3h);
  restart();
  ann = open_page("ann");
  bo = open_page("bo");
  EXPECT_EQ(last(bo, v1::ServerMessage::kOffered).offered().game_id(), latest(bo).id());
  EXPECT_EQ(answer(bo, true), "ok");
  EXPECT_EQ(score(ann), "bo 1, ann 0");
  restart();
  EXPECT_EQ(last_offer(open_page("bo")).id(), 0U);
}

TEST_F(Friends, OneWhoHasQuitTheTerminalHasLeft) {
  meet(0);
  lose(ann);
  disconnect(bo);
  EXPECT_EQ(offer_next(ann), "opponent_gone");
  bo = sign_in("bo");
  EXPECT_EQ(offer_next(ann), "ok");
}

TEST_F(Friends, AnOfferEndsWhenItIsWithdrawnOrItsMakerPlaysSomebodyElse) {
  meet(0);
  lose(ann);
  ASSERT_EQ(offer_next(ann), "ok");
  EXPECT_EQ(answer(ann, true), "no_such_offer");
  EXPECT_EQ(answer(ann, false), "ok");
  EXPECT_EQ(answer(bo, true), "no_such_offer");

  ASSERT_EQ(offer_next(ann), "ok");
  pair(bo, sign_in("cy"));
  EXPECT_TRUE(latest(bo).has_offer());
  pair(ann, sign_in("di"));
  EXPECT_FALSE(latest(bo).has_offer());
}

TEST_F(Friends, ABlockOrABanEndsAnOffer) {
  use_phones();
  meet(0);
  lose(ann);
  ASSERT_EQ(offer_next(ann), "ok");
  ASSERT_EQ(outcome(bo, test::block("ann")), "ok");
  EXPECT_FALSE(latest(bo).has_offer());
  ASSERT_EQ(outcome(bo, test::block("ann", true)), "ok");
  ASSERT_EQ(offer_next(ann), "ok");
  ASSERT_TRUE(order({"ban", "ann"}));
  EXPECT_FALSE(latest(bo).has_offer());
  EXPECT_EQ(offer_next(bo), "opponent_gone");
}

TEST_F(Friends, ABanOfItsAddressEndsAnOffer) {
  meet(3);
  lose(ann);
  v1::ClientMessage greeting = hello("ann");
  greeting.mutable_hello()->set_shared(true);
  ann = connect({"198.51.100.7"});
  ASSERT_EQ(outcome(ann, greeting), "ok");
  ASSERT_EQ(offer_next(ann), "ok");
  restart();
  bo = sign_in("bo");
  ASSERT_TRUE(order({"ban", "203.0.113.0/24"}));
  EXPECT_TRUE(latest(bo).has_offer());
  ASSERT_TRUE(order({"ban", "198.51.100.0/24"}));
  EXPECT_FALSE(latest(bo).has_offer());
}

TEST_F(Friends, AStrangerWhoComesBackToMakeAnOfferCannotLeaveItBehind) {
  const GameId game = pair(ann, bo);
  ASSERT_EQ(outcome(ann, requests::resign(game)), "ok");
  disconnect(ann);
  ann = sign_in("ann");
  ASSERT_EQ(outcome(ann, requests::offer(game, v1::OFFER_KIND_REMATCH)), "ok");
  ASSERT_TRUE(order({"delete", "ann"}));
  EXPECT_EQ(outcome(bo, requests::answer(game, last_offer(bo), true)), "no_such_offer");
}

TEST_F(Friends, AskingAgainAfterARefusalCountsAsChatAndWithdrawingNeverDoes) {
  meet(0);
  lose(ann);
  for (int offers = 0; offers < options.limits.chat.count; ++offers) {
    ASSERT_EQ(offer_next(ann), "ok");
    ASSERT_EQ(answer(bo, false), "ok");
  }
  ASSERT_EQ(offer_next(ann), "ok");
  EXPECT_EQ(answer(ann, false), "ok");
  EXPECT_EQ(offer_next(ann), "too_much_chat");
}

TEST_F(Friends, NewTermsCannotSlipAnotherGraceIn) {
  meet(0);
  lose(ann);
  Settings terms = settings_of("tictactoe", "none", false);
  terms.grace = 100ms;
  ASSERT_EQ(offer_terms(ann, terms), "ok");
  ASSERT_EQ(answer(bo, true, false), "ok");
  EXPECT_EQ(wire::read(latest(bo).settings())->grace, options.limits.grace);
}

TEST_F(Friends, TheyChangeTheGameAndTheClockAndKeepTheScore) {
  meet(0);
  lose(ann);
  const Settings terms = settings_of("connect4", "3+2", false);
  EXPECT_EQ(offer_terms(ann, settings_of("connect4", "3+2", true)), "not_allowed");
  EXPECT_EQ(offer_terms(ann, settings_of("renju", "3+2", false)), "newer_client_needed");
  ASSERT_EQ(offer_terms(ann, terms), "ok");
  EXPECT_EQ(answer(bo, true, false), "newer_client_needed");
  ASSERT_EQ(offer_next(bo), "ok");
  EXPECT_TRUE(latest(bo).has_ending()) << "a plain rematch is a counter-offer";
  ASSERT_EQ(offer_terms(ann, terms), "ok");
  restart();
  bo = sign_in("bo");
  EXPECT_EQ(answer(bo, true), "ok");
  EXPECT_EQ(wire::read(latest(bo).settings())->describe(), "connect4, 3+2, casual");
  EXPECT_EQ(score(bo), "bo 1, ann 0");
}

TEST_F(Friends, StrangersCannotChangeTheTerms) {
  const GameId game = pair(ann, bo);
  ASSERT_EQ(outcome(ann, requests::resign(game)), "ok");
  v1::ClientMessage request = requests::offer(game, v1::OFFER_KIND_REMATCH);
  *request.mutable_make_offer()->mutable_new_terms() =
      wire::write(settings_of("four", "none", false));
  EXPECT_EQ(outcome(ann, request), "not_allowed");
}

TEST_F(Friends, CallingAGameOffDoesNotWinTheFirstMove) {
  meet(0);
  lose(bo);
  next_game();
  ASSERT_EQ(outcome(ann, requests::abort(latest(ann).id())), "ok");
  next_game();
  EXPECT_EQ(score(ann), "bo 0, ann 1");
}

TEST_F(Friends, NorDoesItAmongStrangers) {
  ASSERT_EQ(outcome(bo, requests::abort(pair(ann, bo))), "ok");
  ASSERT_EQ(outcome(bo, requests::abort(pair(ann, bo))), "ok");
  EXPECT_EQ(last_game(ann).your_side(), v1::SIDE_A);
  ASSERT_EQ(outcome(bo, requests::abort(pair(ann, bo))), "ok");
  restart();
  ann = sign_in("ann");
  pair(ann, sign_in("bo"));
  EXPECT_EQ(last_game(ann).your_side(), v1::SIDE_A);
}

TEST_F(Friends, ChatIsSaidOnceAndWaitsForOneWhoIsAway) {
  use_phones();
  meet(0);
  const GameId game = latest(ann).id();
  disconnect(bo);
  v1::ClientMessage say = requests::say(game, "are you there?");
  say.mutable_say()->set_id(7);
  EXPECT_EQ(outcome(ann, say), "ok");
  EXPECT_EQ(outcome(ann, say), "ok");
  EXPECT_TRUE(last(ann, v1::ServerMessage::kSaid).said().unheard());
  const v1::Game found = last_game(open_page("bo"));
  ASSERT_EQ(found.chat_size(), 1);
  EXPECT_EQ(found.chat(0).id(), 7U);
  EXPECT_EQ(found.chat(0).by(), v1::SIDE_A);
  EXPECT_EQ(found.chat(0).text(), "are you there?");
  EXPECT_EQ(look(game).chat_size(), 0) << "a spectator sees none";
}

TEST_F(Friends, TheCodeShowsOthersNothingAndLastsADay) {
  meet(3);
  lose(ann);
  EXPECT_EQ(look(latest(ann).id()).series().code(), "");
  EXPECT_EQ(ask(sign_in("cy"), requests::look_up(code)).invitation().fate(),
            v1::Invitation::FATE_USED);
  EXPECT_EQ(outcome(bo, requests::accept_code(code)), "no_such_invitation");
  pass(23h);
  restart();
  ann = sign_in("ann");
  EXPECT_TRUE(latest(ann).has_ending());
  pass(1h + 1s);
  EXPECT_EQ(ask(ann, requests::look_up(code)).invitation().fate(), v1::Invitation::FATE_USED);
}

TEST_F(Friends, OnlyTheLatestFewSeriesAreKept) {
  std::vector<std::string> codes;
  for (int i = 0; i <= options.limits.invitations; ++i) {
    meet(0);
    lose(ann);
    codes.push_back(code);
  }
  EXPECT_FALSE(ask(ann, requests::look_up(codes[0])).invitation().has_last_game());
  EXPECT_TRUE(ask(ann, requests::look_up(codes[1])).invitation().has_last_game());
}

TEST_F(Friends, ASlowSeriesGoesOnByItselfUntilItIsDecided) {
  meet(3, "1d/move");
  disconnect(ann);
  lose(bo);
  EXPECT_EQ(score(bo), "bo 0, ann 1");
  EXPECT_FALSE(latest(bo).has_ending());
  lose(bo);
  EXPECT_TRUE(latest(bo).has_ending());
}

TEST_F(Friends, TheyAreNotHurriedToTheirFirstMove) {
  meet(0, "5+3");
  pass(10min);
  EXPECT_EQ(ending(latest(ann).id()), "in play");
  EXPECT_EQ(Millis{latest(ann).timing().a_ms()}, 5min);
}

TEST_F(Friends, OnlyAnInvitationIsABestOfAndOfAtMost99) {
  Settings settings = settings_of("tictactoe", "none", false);
  settings.best_of = 3;
  EXPECT_EQ(outcome(ann, requests::seek(settings)), "not_allowed");
  settings.best_of = 100;
  EXPECT_EQ(outcome(ann, requests::invite(settings)), "bad_request");
}

}  // namespace
}  // namespace inarow::server
