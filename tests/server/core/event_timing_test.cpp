#include "tests/server/core/club_rig.hpp"

namespace inarow::server {
namespace {

class EventTiming : public ClubRig {};

TEST_F(EventTiming, CorrectionsAfterTheEndTakeEachOtherIntoAccount) {
  begin(plan(v1::FORMAT_ROUND_ROBIN), {"ann", "bo"});
  const GameId game = loses("bo");
  ASSERT_EQ(report().summary().state(), v1::TOURNAMENT_STATE_FINISHED);
  // The archive is read for both of them before the first is stored.
  const auto correct_at_once = [&](v1::Result first, v1::Result second) {
    holds_queries = true;
    for (const v1::Result result : {first, second}) {
      v1::ClientMessage request;
      request.mutable_arbitrate()->set_tournament_id(made.id());
      v1::Ruling& ruling = *request.mutable_arbitrate()->mutable_ruling();
      ruling.set_kind(v1::Ruling::KIND_RESULT);
      ruling.set_game_id(game);
      ruling.set_result(result);
      send(as("host"), request);
    }
    release_queries();
  };
  correct_at_once(v1::RESULT_DRAW, v1::RESULT_DRAW);
  EXPECT_EQ(report().rulings_size(), 1);
  correct_at_once(v1::RESULT_VOID, v1::RESULT_DRAW);
  EXPECT_EQ(standings(), "1 ann 0.5, 1 bo 0.5");
  EXPECT_EQ(report().rulings_size(), 3);
}

TEST_F(EventTiming, WhoeverIsLeftOverInAnArenaIsPairedNextTime) {
  v1::TournamentSettings settings = plan(v1::FORMAT_ARENA);
  settings.set_duration_ms(300'000);
  begin(settings, {"ann", "bo", "cy", "di", "ed"});
  ASSERT_EQ(board_of("ed"), "");
  loses("bo");
  loses("di");
  // The two leaders are back in time for the same pairing.
  attend("ann");
  attend("cy");
  pass(500ms);
  EXPECT_NE(board_of("ed"), "");
}

TEST_F(EventTiming, WhoeverIsRestedForNotMovingIsNotPairedByAnEarlierAccept) {
  v1::TournamentSettings settings = plan(v1::FORMAT_ARENA, "5s/move");
  settings.set_duration_ms(300'000);
  begin(settings, {"ann", "bo"});
  const std::string sleeper = game_of("ann").a().player().name();
  ask(as(sleeper), requests::accept_code(made.code()));
  pass(6s);
  pass(1s);
  EXPECT_EQ(entry(sleeper).attendance(), v1::ATTENDANCE_RESTING);
  EXPECT_EQ(board_of(sleeper), "");
}

}  // namespace
}  // namespace inarow::server
