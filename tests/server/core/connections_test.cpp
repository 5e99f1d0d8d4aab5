#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

class Tabs : public Rig {
 protected:
  Id open_tab(const std::string& name) {
    const Id id = connect();
    v1::ClientMessage request = hello(name);
    request.mutable_hello()->set_shared(true);
    EXPECT_EQ(outcome(id, request), "ok");
    return id;
  }

  std::string rename(Id id, const std::string& name) {
    v1::ClientMessage request;
    request.mutable_rename()->set_name(name);
    return outcome(id, request);
  }
};

TEST_F(Tabs, AllHearOfAGameAndAnyMayMove) {
  const Pair game = start();
  const Id tab = open_tab("ann");
  EXPECT_EQ(last_game(tab).id(), game.game);
  EXPECT_EQ(try_move(tab, game.game, {0, 0}), "ok");
  EXPECT_EQ(try_move(game.b, game.game, {1, 1}), "ok");
  EXPECT_EQ(try_move(game.a, game.game, {2, 2}), "ok");
  for (const Id id : {game.a, tab}) {
    EXPECT_EQ(std::ranges::count_if(inbox[id], &v1::ServerMessage::has_moved), 3);
  }
  EXPECT_TRUE(dismissed.empty());
}

TEST_F(Tabs, APlayerIsAwayOnlyWhenTheLastHasGone) {
  const Pair game = start();
  const Id tab = open_tab("ann");
  disconnect(game.a);
  EXPECT_FALSE(look(game.game).timing().has_a_grace_ms());
  disconnect(tab);
  EXPECT_TRUE(look(game.game).timing().has_a_grace_ms());
}

TEST_F(Tabs, ATabThatIsReloadedCanStillHaveItsRematch) {
  const Id tab = open_tab("ann");
  const Id bo = sign_in("bo");
  const GameId game = pair(tab, bo);
  ask(bo, requests::resign(game));
  disconnect(tab);
  EXPECT_EQ(outcome(bo, requests::offer(game, v1::OFFER_KIND_REMATCH)), "ok");
  const Id again = open_tab("ann");
  EXPECT_EQ(outcome(again, requests::answer(game, last_offer(again), true)), "ok");
}

TEST_F(Tabs, ATerminalReplacesOnlyATerminalAndANinthTabTheFirst) {
  const Id first_tab = open_tab("ann");
  const Id terminal = sign_in("ann");
  sign_in("ann");
  for (int tab = 2; tab <= 8; ++tab) open_tab("ann");
  EXPECT_EQ(dismissed.size(), 1U);
  EXPECT_EQ(dismissed[terminal].code, v1::ERROR_CODE_REPLACED);
  open_tab("ann");
  EXPECT_EQ(dismissed[first_tab].code, v1::ERROR_CODE_REPLACED);
}

TEST_F(Tabs, ASeekEndsWithItsOwnConnectionUnlessAnotherHasTakenItUp) {
  const std::array tabs{open_tab("ann"), open_tab("ann"), open_tab("ann")};
  const Id guest = sign_in("");
  const auto seeks = [&] { return ask(guest, requests::list_seeks()).seek_list().seeks_size(); };
  v1::ClientMessage seek = requests::seek(settings_of());
  seek.mutable_seek()->set_seek_id(7);
  ask(tabs[0], seek);
  disconnect(open_tab("ann"));
  ask(tabs[1], seek);
  disconnect(tabs[0]);
  EXPECT_EQ(seeks(), 1);
  disconnect(tabs[1]);
  EXPECT_EQ(seeks(), 0);
}

TEST_F(Tabs, TwoTabsThatAreReadyGetOneGameOfATournament) {
  v1::TournamentSettings plan;
  plan.set_format(v1::FORMAT_MATCH);
  plan.set_size(2);
  *plan.mutable_game() = wire::write(settings_of());
  const Id bo = sign_in("bo");
  const std::string code =
      ask(bo, requests::create_tournament(1, plan)).tournament_created().code();
  for (const Id id : {open_tab("ann"), open_tab("ann"), bo, bo})
    ask(id, requests::accept_code(code));
  pass(1s);
  EXPECT_EQ(ask(bo, requests::list_live_games()).live_game_list().games_size(), 1);
}

TEST_F(Tabs, ARenamedPlayerKeepsTheGameAndSignsInByEitherName) {
  const Pair game = start();
  const Id tab = open_tab("ann");
  EXPECT_EQ(rename(tab, "BO"), "name_taken");
  EXPECT_EQ(rename(tab, "a b"), "bad_name");
  EXPECT_EQ(rename(tab, "Zoe"), "ok");
  EXPECT_EQ(dismissed[game.a].code, v1::ERROR_CODE_TIMED_OUT);
  EXPECT_EQ(look(game.game).a().player().name(), "Zoe");
  EXPECT_EQ(ask(tab, requests::list_players()).player_list().players(1).player().name(), "Zoe");
  restart();
  for (const char* name : {"ann", "zoe"})
    EXPECT_EQ(ask(connect(), hello(name)).welcome().name(), "Zoe");
}

TEST_F(Tabs, RenamingIsBoundedAndNoWayOutOfTheOperatorsRules) {
  const Id ann = sign_in("ann");
  for (int number = 0; number < 20; ++number) {
    EXPECT_EQ(rename(ann, "ann" + std::to_string(number)), "ok");
  }
  EXPECT_EQ(rename(ann, "another"), "not_allowed");
  sign_in("bo");
  options.registration.closed = true;
  restart();
  EXPECT_EQ(rename(sign_in("bo"), "another"), "not_allowed");
}

TEST_F(Tabs, ANewTokenOrABanClosesThemAll) {
  const Id thief = open_tab("ann");
  v1::ClientMessage change;
  change.mutable_change_token()->set_token("a new and secret token");
  EXPECT_EQ(outcome(sign_in("ann"), change), "ok");
  EXPECT_TRUE(dismissed.contains(thief));
  const std::array tabs{open_tab("bo"), open_tab("bo")};
  ASSERT_TRUE(order({"ban", "bo"}));
  for (const Id tab : tabs) EXPECT_EQ(dismissed[tab].code, v1::ERROR_CODE_BANNED);
}

}  // namespace
}  // namespace inarow::server
