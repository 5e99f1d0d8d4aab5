#include "tests/server/core/club_rig.hpp"

namespace inarow::server {
namespace {

using v1::Ruling;

class Arbiter : public ClubRig {
 protected:
  void begin_swiss() {
    v1::TournamentSettings settings = plan(v1::FORMAT_SWISS);
    settings.set_break_ms(60'000);
    begin(settings, {"ann", "bo", "cy", "di"});
  }
};

TEST_F(Arbiter, OnlyTheOrganiserAndThoseTheyNameMayRule) {
  begin_swiss();
  EXPECT_EQ(rule(Ruling::KIND_PAUSE, "", {}, "ann"), "ERROR_CODE_NOT_ORGANISER");
  EXPECT_EQ(rule(Ruling::KIND_APPOINT, "ann"), "ok");
  crash();
  EXPECT_EQ(rule(Ruling::KIND_PAUSE, "", {}, "ann"), "ok");
  EXPECT_EQ(rule(Ruling::KIND_PAUSE, "", {}, "ann"), "ok");
  EXPECT_EQ(rule(Ruling::KIND_APPOINT, "bo", {}, "ann"), "ERROR_CODE_NOT_ORGANISER");
  EXPECT_EQ(rule(Ruling::KIND_DISMISS, "ann"), "ok");
  EXPECT_EQ(rule(Ruling::KIND_RESUME, "", {}, "ann"), "ERROR_CODE_NOT_ORGANISER");
  ASSERT_EQ(report().rulings_size(), 3);
  EXPECT_EQ(report().rulings(1).by(), "ann");
}

TEST_F(Arbiter, NothingStartsAndNobodyForfeitsDuringAPause) {
  begin_swiss();
  rule(Ruling::KIND_PAUSE);
  loses("bo");
  loses("di");
  pass(1h);
  crash();
  EXPECT_TRUE(entry("ann").summary().paused());
  EXPECT_EQ(report().summary().round(), 1U);
  rule(Ruling::KIND_RESUME);
  EXPECT_EQ(rule(Ruling::KIND_BREAK, "", [](Ruling& each) { each.set_break_ms(10'000); }), "ok");
  as("cy");
  pass(10s);
  EXPECT_EQ(board_of("ann"), "ann-cy");
}

TEST_F(Arbiter, ACorrectionChangesTheStandingsAndNeitherRecordNorRating) {
  begin_swiss();
  const GameId game = loses("bo");
  const std::string record = look(game).ending().SerializeAsString();
  const auto ratings = [&] {
    return ask(as("reader"), requests::leaderboard({})).leaderboard().SerializeAsString();
  };
  const std::string before = ratings();
  EXPECT_EQ(correct(game_of("cy").id(), v1::RESULT_B), "CAUSE_NOT_OVER");
  EXPECT_EQ(correct("nonsense", v1::RESULT_B), "ERROR_CODE_NO_SUCH_GAME");
  EXPECT_EQ(correct(game, v1::RESULT_B), "ok");
  EXPECT_EQ(standings(), "1 bo 1, 2 ann 0, 2 cy 0, 2 di 0");
  EXPECT_EQ(look(game).ending().SerializeAsString(), record);
  EXPECT_EQ(ratings(), before);
  loses("di");
  pass(1min);
  EXPECT_EQ(board_of("bo"), "bo-cy");
}

TEST_F(Arbiter, AResultCanBeCorrectedLongAfterTheEnd) {
  begin(plan(v1::FORMAT_ROUND_ROBIN), {"ann", "bo"});
  const GameId game = loses("bo");
  pass(48h);
  crash();
  EXPECT_EQ(correct(game, v1::RESULT_DRAW, "ann"), "ERROR_CODE_NOT_ORGANISER");
  EXPECT_EQ(rule(Ruling::KIND_REPLAY, game), "CAUSE_TOURNAMENT_OVER");
  EXPECT_EQ(correct(game, v1::RESULT_DRAW), "ok");
  EXPECT_EQ(standings(), "1 ann 0.5, 1 bo 0.5");
  EXPECT_EQ(correct(game, v1::RESULT_A), "ok");
  EXPECT_EQ(standings(), "1 ann 1, 2 bo 0");
}

TEST_F(Arbiter, AReplayTakesItsGamesPlaceBeforeTheNextRound) {
  begin_swiss();
  const GameId game = loses("bo");
  loses("di");
  EXPECT_EQ(rule(Ruling::KIND_REPLAY, game), "ok");
  EXPECT_EQ(rule(Ruling::KIND_REPLAY, game), "ok");
  EXPECT_EQ(correct(game, v1::RESULT_A), "CAUSE_NOT_OVER");
  EXPECT_EQ(standings(), "1 cy 1, 2 ann 0, 2 bo 0, 2 di 0");
  EXPECT_EQ(planned(), "5 5");
  EXPECT_EQ(entry("ann").summary().games_planned(), 5U);
  pass(8s);
  crash();
  EXPECT_EQ(board_of("ann"), "ann-bo");
  loses("ann");
  EXPECT_EQ(standings(), "1 bo 1, 1 cy 1, 3 ann 0, 3 di 0");
  EXPECT_EQ(report().summary().next_round_unix_ms(), unix_ms() + 60'000);
}

TEST_F(Arbiter, ALatecomerAsksIsAdmittedAndGetsHalfAPointForTheRoundMissed) {
  begin_swiss();
  EXPECT_EQ(attend("ed"), "ok");
  EXPECT_EQ(entry("ed").attendance(), v1::ATTENDANCE_ASKING);
  EXPECT_EQ(report().asking(0), "ed");
  EXPECT_EQ(rule(Ruling::KIND_ADMIT, "ed"), "ok");
  EXPECT_EQ(entry("ed").attendance(), v1::ATTENDANCE_PRESENT);
  const auto in_round_1 = [](Ruling& each) { each.set_round(1); };
  EXPECT_EQ(rule(Ruling::KIND_HALF_BYE, "ann", in_round_1), "CAUSE_NO_BYE");
  EXPECT_EQ(rule(Ruling::KIND_HALF_BYE, "ed", in_round_1), "ok");
  EXPECT_EQ(rule(Ruling::KIND_HALF_BYE, "di"), "ok");
  loses("bo");
  loses("di");
  EXPECT_EQ(standings(), "1 ann 1, 1 cy 1, 3 ed 0.5, 4 bo 0, 4 di 0");
  pass(1min);
  EXPECT_EQ(entry("di").phase(), v1::Entry::PHASE_HALF_BYE);
  EXPECT_EQ(board_of("ed"), "bo-ed");
  EXPECT_EQ(report().summary().settings().rounds(), 2U) << "as for the four who started";
}

TEST_F(Arbiter, NotEveryoneCanSitARoundOut) {
  begin_swiss();
  for (const char* name : {"ann", "bo", "cy"}) EXPECT_EQ(rule(Ruling::KIND_HALF_BYE, name), "ok");
  EXPECT_EQ(rule(Ruling::KIND_HALF_BYE, "di"), "CAUSE_NO_BYE");
}

TEST_F(Arbiter, AdmittingSomebodyEntersNobodyWhoHasNotAsked) {
  begin_swiss();
  as("ed");
  EXPECT_EQ(rule(Ruling::KIND_ADMIT, "ed"), "ok");
  EXPECT_EQ(report().standings_size(), 4);
  EXPECT_EQ(outcome(as("ed"), requests::accept_code(made.code())), "ok");
  EXPECT_EQ(report().standings_size(), 5);
}

TEST_F(Arbiter, ARemovedEntrantComesLastAndHasNoRank) {
  begin_swiss();
  loses("bo");
  EXPECT_EQ(rule(Ruling::KIND_REMOVE, "ann"), "ok");
  EXPECT_EQ(standings(), "1 bo 0, 1 cy 0, 1 di 0, - ann 1");
  EXPECT_EQ(entry("ann").phase(), v1::Entry::PHASE_REMOVED);
  EXPECT_EQ(attend("ann"), "entry_closed");
}

}  // namespace
}  // namespace inarow::server
