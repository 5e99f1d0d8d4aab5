#include "tests/server/core/club_rig.hpp"
#include "tests/support/account_requests.hpp"

namespace inarow::server {
namespace {

class Departures : public ClubRig {
 protected:
  void erase(const std::string& name) {
    ASSERT_TRUE(order({"delete", name}));
    people.erase(name);
  }

  /// A round robin that ann wins, ahead of bo and cy. Returns the plan of its final.
  v1::TournamentSettings qualify() {
    begin(plan(v1::FORMAT_ROUND_ROBIN), {"ann", "bo", "cy"});
    for (int game = 0; game < 3; ++game) {
      loses(board_of("cy").empty() ? "bo" : "cy");
      pass(8s);
    }
    v1::TournamentSettings final = plan(v1::FORMAT_KNOCKOUT);
    final.set_seeded_by(made.id());
    final.set_top(2);
    return final;
  }
};

TEST_F(Departures, WhoeverIsDeletedOrWillBeBannedAtTheStartLeavesTheList) {
  v1::TournamentSettings settings = plan(v1::FORMAT_SWISS);
  settings.set_start_unix_ms(unix_ms() + Millis{48h}.count());
  create(settings);
  for (const char* name : {"ann", "bo", "cy", "di", "ed"}) attend(name);
  erase("ann");
  ASSERT_TRUE(order({"ban", "bo"}));
  ASSERT_TRUE(order({"ban", "cy", "", "1h"}));
  ASSERT_TRUE(order({"ban", "di", "", "3d"}));
  EXPECT_EQ(standings(), "1 cy 0, 1 ed 0");
  pass(47h);
  crash();
  as("cy");
  as("ed");
  pass(1h);
  EXPECT_EQ(board_of("ed"), "cy-ed");
}

TEST_F(Departures, ADeletedPlayerKnocksNobodyOut) {
  begin(plan(v1::FORMAT_KNOCKOUT), {"ann", "bo"});
  erase("ann");
  EXPECT_EQ(report().summary().state(), v1::TOURNAMENT_STATE_FINISHED);
  EXPECT_EQ(standings(), "1 bo 0, 2 deleted-1 0");
}

TEST_F(Departures, ShortGamesElsewhereDoNotPutOffAForfeit) {
  create(plan(v1::FORMAT_SWISS));
  attend("ann");
  attend("bo", v1::ATTENDANCE_RESTING);
  ask(as("host"), requests::start_tournament(made.id()));
  for (int game = 0; game < 20; ++game) {
    pass(7s);
    const GameId id = pair(as("bo"), as("friend"), settings_of("tictactoe", "none", false));
    ASSERT_EQ(outcome(as("bo"), requests::resign(id)), "ok");
  }
  EXPECT_EQ(standings(), "1 ann 1, 2 bo 0");
}

TEST_F(Departures, ADeletedPlayersPlaceInAFinalGoesToTheNextBest) {
  const v1::TournamentSettings final = qualify();
  erase("ann");
  ASSERT_EQ(create(final).reason(), "");
  attend("bo");
  attend("cy");
  EXPECT_EQ(board_of("bo"), "bo-cy");
}

TEST_F(Departures, WhoeverHasBlockedTheOrganiserIsNotInvitedButMayEnter) {
  const v1::TournamentSettings final = qualify();
  ASSERT_EQ(outcome(as("ann"), test::block("host")), "ok");
  create(final);
  ASSERT_EQ(report().invited_size(), 1);
  EXPECT_EQ(report().invited(0), "bo");
  made.clear_code();
  EXPECT_EQ(attend("ann"), "ok");
}

TEST_F(Departures, InvitationsDoNotUseUpTheEventsThatOneMayEnter) {
  options.limits.tournaments = 1;
  crash();
  create(plan(v1::FORMAT_ROUND_ROBIN));
  attend("ann");
  attend("bo");
  as("helper");
  ASSERT_EQ(rule(v1::Ruling::KIND_APPOINT, "helper"), "ok");
  ask(as("host"), requests::start_tournament(made.id()));
  loses("bo");
  v1::TournamentSettings final = plan(v1::FORMAT_KNOCKOUT);
  final.set_seeded_by(made.id());
  final.set_top(2);
  for (const char* by : {"host", "helper"}) ASSERT_EQ(create(final, by).reason(), "");
  create(plan(v1::FORMAT_SWISS), "another");
  EXPECT_EQ(attend("ann"), "ok");
}

}  // namespace
}  // namespace inarow::server
