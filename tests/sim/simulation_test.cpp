#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

#include "tests/support/games.hpp"

namespace inarow::sim {
namespace {

std::optional<std::string> first_violation(PlantedBug bug, int servers = 1) {
  Coverage coverage;
  for (int seed = 1; seed <= 2000; ++seed) {
    if (is_for_a_club(seed) != (bug == PlantedBug::forget_to_double_a_streak)) continue;
    if (auto broken = simulate(seed, coverage, bug, servers)) return broken;
  }
  return std::nullopt;
}

TEST(Simulation, NoPromiseIsBrokenInHundredsOfTroubledRuns) {
  Coverage coverage;
  for (int seed = 1; seed <= 300; ++seed) {
    if (is_for_a_club(seed)) continue;
    const auto broken = simulate(seed, coverage);
    ASSERT_FALSE(broken) << *broken << "\nTo replay it: build/tools/simulate --seed " << seed;
  }
  for (const char* what : {"crashes before a commit",
                           "crashes between commit and send",
                           "clean stops",
                           "cut links",
                           "stalled links",
                           "pauses for the backlog",
                           "reconnections",
                           "takeovers",
                           "takebacks told",
                           "choices told",
                           "games with colours exchanged",
                           "games from given moves",
                           "restarts inside an opening",
                           "renewed seeks whose game was already over",
                           "games ended by line",
                           "games ended by full",
                           "games ended by resign",
                           "games ended by agreement",
                           "games ended by timeout",
                           "games ended by abandoned",
                           "games ended by aborted",
                           "tournament games played",
                           "tournament games watched",
                           "returns between games",
                           "later games of a series",
                           "new terms accepted",
                           "orders carried out",
                           "blocks",
                           "reports",
                           "sign-ins by password",
                           "sign-ins by link",
                           "devices signed out",
                           "refunds",
                           "clients sent away",
                           "waits for a turn"}) {
    EXPECT_GT(coverage[what], 0) << what;
  }
}

TEST(Simulation, AClubsStandingsAreAlwaysTheSumOfItsGamesAndRulings) {
  Coverage coverage;
  for (int seed = 1; seed <= 400; ++seed) {
    if (!is_for_a_club(seed)) continue;
    const auto broken = simulate(seed, coverage);
    ASSERT_FALSE(broken) << *broken << "\nTo replay it: build/tools/simulate --seed " << seed;
  }
  for (int format = 1; format <= v1::Format_MAX; ++format)
    EXPECT_GT(coverage["events of " + v1::Format_Name(format)], 0) << format;
  for (int kind = 1; kind <= v1::Ruling::Kind_MAX; ++kind)
    EXPECT_GT(coverage["rulings of " + v1::Ruling::Kind_Name(kind)], 0) << kind;
  for (const char* what :
       {"events with a start time", "events with breaks", "events of a season",
        "events seeded by another", "events with a latecomer", "events with a withdrawal",
        "events corrected afterwards", "rulings by another arbiter",
        "refused with ERROR_CODE_NOT_ORGANISER", "crashes before a commit"}) {
    EXPECT_GT(coverage[what], 0) << what;
  }
}

TEST(Simulation, CatchesAWrongSumInTheStandings) {
  EXPECT_EQ(first_violation(PlantedBug::forget_to_double_a_streak),
            "the standings are the sum of the games and rulings");
}

TEST(Simulation, RenjusOpeningsOutliveACrashAtEveryStep) {
  Coverage coverage;
  for (int seed = 1; seed <= 2000; ++seed) {
    if (!is_for_renju_openings(seed)) continue;
    const auto broken = simulate(seed, coverage);
    ASSERT_FALSE(broken) << *broken << "\nTo replay it: build/tools/simulate --seed " << seed;
  }
  for (const auto& [rules, acts] : {
           std::pair{"renju+rif", "h8 h9 i9 swap g9 offer i7 offer j8 j8"},
           {"renju+yamaguchi", "h8 h9 i9 count 1 swap g9 offer i7 i7"},
           {"renju+soosyrv", "h8 h9 i9 swap g9 count 1 swap offer i7 i7"},
           {"renju+taraguchi", "h8 swap h9 swap i9 swap g9 swap j8 swap"},
           {"renju+taraguchi",
            "h8 h9 i9 g9 offer a1 offer a2 offer a3 offer a4 offer a5 offer a6 offer a7 offer a8 "
            "offer a9 offer a10 a1"},
       }) {
    for (Game game = test::game_of(rules, acts); game.acts() > 0;) {
      game.undo_act();
      EXPECT_GT(coverage[restarts_at(game)], 0) << restarts_at(game);
    }
  }
}

TEST(Simulation, TwoServersOnOneDatabaseBreakNoPromise) {
  Coverage coverage;
  for (int seed = 1; seed <= 150; ++seed) {
    const auto broken = simulate(seed, coverage, PlantedBug::none, 2);
    ASSERT_FALSE(broken) << *broken << "\nTo replay it: build/tools/simulate --standby --seed "
                         << seed;
  }
  for (const char* what :
       {"leases handed over", "leases that ran out", "servers that stepped down",
        "times with two servers up", "commits of an earlier epoch", "commits that were lost",
        "commits whose answer was lost", "clean stops", "games ended by line",
        "games ended by timeout", "tournament games played"}) {
    EXPECT_GT(coverage[what], 0) << what;
  }
}

TEST(Simulation, CatchesACommitThatSkipsTheCheckOfItsEpoch) {
  EXPECT_TRUE(first_violation(PlantedBug::skip_the_check_of_the_epoch, 2));
}

TEST(Simulation, CatchesACommitInDoubtThatIsRepeated) {
  EXPECT_TRUE(first_violation(PlantedBug::repeat_a_commit_in_doubt, 2));
}

TEST(Simulation, SlowGamesAndSeriesLastThroughWeeksOfCrashes) {
  Coverage coverage;
  for (int seed = 1; seed <= 15; ++seed) {
    const auto broken = simulate_weeks(seed, coverage);
    ASSERT_FALSE(broken) << *broken << "\nTo replay it: build/tools/simulate --weeks --seed "
                         << seed;
  }
  for (const char* what :
       {"restarts with games in play", "returns between games", "later games of a slow series",
        "games of over a week", "slow games ended by line", "slow games ended by timeout",
        "slow games ended by aborted", "slow events"}) {
    EXPECT_GT(coverage[what], 0) << what;
  }
}

TEST(Simulation, CatchesARestartThatGivesASlowTurnBack) {
  Coverage coverage;
  std::optional<std::string> broken;
  for (int seed = 1; seed <= 50 && !broken; ++seed)
    broken = simulate_weeks(seed, coverage, PlantedBug::forget_the_time_served);
  EXPECT_EQ(broken, "a slow turn runs out, however often the server restarts");
}

TEST(Simulation, ASeedReplaysExactly) {
  Coverage first;
  Coverage second;
  simulate(7, first);
  simulate(7, second);
  EXPECT_FALSE(first.empty());
  EXPECT_EQ(first, second);
}

TEST(Simulation, CatchesSendingBeforeTheCommit) {
  EXPECT_TRUE(first_violation(PlantedBug::send_before_commit).value_or("").ends_with("is on disk"));
}

TEST(Simulation, CatchesARenewedSeekStartingASecondGame) {
  EXPECT_EQ(first_violation(PlantedBug::forget_finished_seeks), "a seek starts one game");
}

TEST(Simulation, CatchesATakebackThatKeepsItsIncrement) {
  EXPECT_EQ(first_violation(PlantedBug::keep_the_increment_of_a_takeback),
            "a takeback returns the increment");
}

TEST(Simulation, CatchesScoresStoredApartFromTheirGame) {
  EXPECT_EQ(first_violation(PlantedBug::store_scores_apart),
            "each game is scored and rated exactly once, in the commit that ends it");
}

}  // namespace
}  // namespace inarow::sim
