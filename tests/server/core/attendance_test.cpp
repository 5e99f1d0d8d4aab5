#include <set>

#include "tests/server/core/club_rig.hpp"

namespace inarow::server {
namespace {

class Attendance : public ClubRig {};

TEST_F(Attendance, NextMonthsSwissStartsByItselfThroughARestart) {
  v1::TournamentSettings settings = plan(v1::FORMAT_SWISS);
  settings.set_start_unix_ms(unix_ms() + Millis{30 * 24h}.count());
  settings.set_description("Bring tea.\nAnd cake.");
  ASSERT_EQ(create(settings).reason(), "");
  for (const char* name : {"ann", "bo", "cy"}) EXPECT_EQ(attend(name), "ok");
  EXPECT_EQ(attend("bo", v1::ATTENDANCE_WITHDRAWN), "ok");
  EXPECT_EQ(entry("bo").attendance(), v1::ATTENDANCE_WITHDRAWN);
  pass(20 * 24h);
  crash();
  EXPECT_EQ(entry("ann").summary().id(), made.id());
  EXPECT_FALSE(entry("bo").has_summary());
  as("cy");
  pass(10 * 24h - 1ms);
  EXPECT_EQ(report().summary().state(), v1::TOURNAMENT_STATE_OPEN);
  EXPECT_EQ(report().summary().settings().description(), "Bring tea.\nAnd cake.");
  pass(1ms);
  EXPECT_EQ(board_of("ann"), "ann-cy");
}

TEST_F(Attendance, AStartInThePastOrBeyondAYearIsRefused) {
  v1::TournamentSettings settings = plan(v1::FORMAT_SWISS);
  for (const Millis ahead : {-1ms, Millis{367 * 24h}}) {
    settings.set_start_unix_ms(unix_ms() + ahead.count());
    EXPECT_EQ(create(settings).cause(), v1::CAUSE_START_TIME);
  }
}

TEST_F(Attendance, AScheduledEventWithoutTwoEntrantsIsCancelledADayAfterItsStart) {
  v1::TournamentSettings settings = plan(v1::FORMAT_SWISS);
  settings.set_start_unix_ms(unix_ms() + Millis{72h}.count());
  create(settings);
  attend("ann");
  pass(95h);
  EXPECT_EQ(entry("ann").summary().state(), v1::TOURNAMENT_STATE_OPEN);
  pass(1h);
  EXPECT_EQ(entry("ann").summary().state(), v1::TOURNAMENT_STATE_STOPPED);
}

TEST_F(Attendance, ItTakesTheCodeUnlessTheEventIsListed) {
  create(plan(v1::FORMAT_SWISS));
  made.set_code("wrong");
  EXPECT_EQ(attend("ann"), "no_such_invitation");
  v1::TournamentSettings listed = plan(v1::FORMAT_SWISS);
  listed.set_listed(true);
  create(listed);
  made.clear_code();
  EXPECT_EQ(attend("ann"), "ok");
  EXPECT_EQ(attend("ann"), "ok");
  EXPECT_EQ(standings(), "1 ann 0");
}

TEST_F(Attendance, AReloadBetweenGamesLeavesAPersonReady) {
  v1::TournamentSettings settings = plan(v1::FORMAT_ROUND_ROBIN);
  settings.set_games(2);
  begin(settings, {"ann", "bo"});
  loses("ann");
  EXPECT_EQ(entry("ann").ready_unix_ms(), unix_ms() + 8000);
  pass(3s);
  leave("ann");
  EXPECT_EQ(entry("ann").phase(), v1::Entry::PHASE_AWAITED);
  pass(4999ms);
  EXPECT_EQ(board_of("bo"), "");
  pass(1ms);
  EXPECT_EQ(board_of("ann"), "bo-ann");
}

TEST_F(Attendance, WhoeverRestsIsShownTheDeadlineAndForfeitsAtIt) {
  create(plan(v1::FORMAT_MATCH));
  attend("ann", v1::ATTENDANCE_RESTING);
  attend("bo");
  EXPECT_EQ(entry("ann").phase(), v1::Entry::PHASE_AWAITED);
  EXPECT_EQ(entry("ann").forfeit_unix_ms(), unix_ms() + 120'000);
  EXPECT_EQ(entry("bo").forfeit_unix_ms(), unix_ms() + 120'000);
  pass(2min);
  EXPECT_EQ(standings(), "1 bo 1, 2 ann 0");
  EXPECT_EQ(entry("ann").summary().state(), v1::TOURNAMENT_STATE_FINISHED);
}

TEST_F(Attendance, ACommandThatOnlySignsInSeatsNobody) {
  create(plan(v1::FORMAT_MATCH));
  attend("ann");
  leave("ann");
  attend("bo");
  v1::ClientMessage errand = hello("ann");
  errand.mutable_hello()->set_attended(false);
  ASSERT_EQ(outcome(connect(), errand), "ok");
  EXPECT_EQ(board_of("bo"), "");
  EXPECT_EQ(board_of("ann"), "ann-bo");
}

TEST_F(Attendance, APersonInAnotherGameIsSeatedAfterIt) {
  create(plan(v1::FORMAT_MATCH));
  attend("ann");
  const GameId other = pair(as("ann"), as("cy"));
  attend("bo");
  EXPECT_EQ(board_of("bo"), "");
  outcome(as("cy"), requests::resign(other));
  pass(8s);
  EXPECT_EQ(board_of("bo"), "ann-bo");
}

TEST_F(Attendance, WhoeverMissedARoundGetsNoByeInTheNext) {
  v1::TournamentSettings settings = plan(v1::FORMAT_SWISS);
  settings.set_rounds(3);
  begin(settings, {"ann", "bo", "cy", "di", "ed"});
  EXPECT_EQ(entry("ed").phase(), v1::Entry::PHASE_BYE);
  loses("bo");
  loses("di");
  ASSERT_EQ(entry("di").phase(), v1::Entry::PHASE_BYE);
  leave("bo");
  pass(8s);
  loses("ann");
  pass(2min);
  ASSERT_EQ(report().summary().round(), 3U);
  const v1::Tournament tournament = report();
  for (const auto& line : tournament.standings()) {
    EXPECT_TRUE(line.player().name() != "bo" || line.byes() == 0);
  }
}

TEST_F(Attendance, OneWhoWithdrawsIsPairedNoMoreUntilTheyComeBack) {
  v1::TournamentSettings settings = plan(v1::FORMAT_SWISS);
  settings.set_rounds(3);
  begin(settings, {"ann", "bo", "cy", "di"});
  loses("bo");
  attend("bo", v1::ATTENDANCE_WITHDRAWN);
  loses("di");
  pass(8s);
  EXPECT_EQ(board_of("bo"), "");
  EXPECT_EQ(entry("di").phase(), v1::Entry::PHASE_BYE);
  attend("bo");
  loses("cy");
  pass(8s);
  EXPECT_NE(board_of("bo"), "");
  EXPECT_EQ(game_of("bo").tournament().round(), 3U);
}

TEST_F(Attendance, SlowGamesStartWhileTheirPlayersAreAway) {
  create(plan(v1::FORMAT_ROUND_ROBIN, "1d/move"));
  for (const char* name : {"ann", "bo", "cy"}) {
    attend(name);
    leave(name);
  }
  outcome(as("host"), requests::start_tournament(made.id()));
  pass(20h);
  crash();
  EXPECT_EQ(ask(connect(), hello("ann")).welcome().live_game_ids_size(), 2);
  EXPECT_EQ(report().summary().games_finished(), 0U);
}

TEST_F(Attendance, ARoundRobinWithABreakIsPlayedInRounds) {
  v1::TournamentSettings settings = plan(v1::FORMAT_ROUND_ROBIN);
  settings.set_break_ms(60'000);
  const Names names{"ann", "bo", "cy", "di", "ed"};
  begin(settings, names);
  std::set<std::set<std::string>> met;
  std::map<std::string, int> firsts;
  for (unsigned round = 1; round <= 5; ++round) {
    EXPECT_EQ(report().summary().round(), round);
    for (const char* name : names) {
      if (board_of(name).empty()) continue;
      const v1::Game game = game_of(name);
      met.insert({game.a().player().name(), game.b().player().name()});
      ++firsts[game.a().player().name()];
      loses(name);
    }
    EXPECT_EQ(report().summary().next_round_unix_ms(), round < 5 ? unix_ms() + 60'000 : 0);
    crash();
    for (const char* name : names) as(name);
    pass(1min);
  }
  EXPECT_EQ(met.size(), 10U);
  for (const char* name : names) EXPECT_EQ(firsts[name], 2);
  EXPECT_EQ(report().standings(0).points(), report().standings(0).tally().wins())
      << "no bye scores";
}

}  // namespace
}  // namespace inarow::server
