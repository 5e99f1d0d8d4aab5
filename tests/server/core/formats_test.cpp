#include "server/store/tournaments.hpp"
#include "tests/server/core/club_rig.hpp"

namespace inarow::server {
namespace {

class Swisses : public ClubRig {};

TEST_F(Swisses, GamesFromBeforeRoundsWereStoredAreGivenTheirs) {
  begin(plan(v1::FORMAT_SWISS), {"ann", "bo", "cy", "di"});
  loses("bo");
  loses("di");
  pass(8s);
  loses("ann");
  const auto beside = database.connect();
  beside->execute("UPDATE games SET round = 1; UPDATE live_games SET round = 1");
  sql::Transaction migration(*beside, sql::writing);
  number_rounds(*beside);
  migration.commit();
  crash();
  EXPECT_EQ(game_of("bo").tournament().round(), 2U);
  v1::ClientMessage request = requests::export_games();
  request.mutable_export_games()->set_tournament_id(made.id());
  const v1::GameList list = ask(as("bo"), request).game_list();
  std::vector<unsigned> rounds;
  for (const v1::Game& game : list.games()) rounds.push_back(game.tournament().round());
  EXPECT_EQ(rounds, (std::vector{1U, 1U, 2U}));
}

class Knockouts : public ClubRig {};

TEST_F(Knockouts, TheBestSeedsGetTheByesAndMeetLast) {
  outcome(as("ann"), requests::resign(pair(as("ann"), as("ed"))));
  begin(plan(v1::FORMAT_KNOCKOUT), {"ann", "bo", "cy", "di", "ed"});
  EXPECT_EQ(entry("ed").phase(), v1::Entry::PHASE_BYE) << "the best rated";
  EXPECT_EQ(board_of("ann"), "di-ann");
  const GameId first = loses("di");
  EXPECT_EQ(entry("di").phase(), v1::Entry::PHASE_KNOCKED_OUT);
  EXPECT_EQ(correct(first, v1::RESULT_A), "CAUSE_OVERTAKEN");
  pass(8s);
  EXPECT_EQ(board_of("ed"), "ed-ann");
  EXPECT_EQ(board_of("bo"), "bo-cy");
  loses("ed");
  loses("bo");
  pass(8s);
  crash();
  const GameId last_game = loses("cy");
  EXPECT_EQ(standings(), "1 ann 3, 2 cy 1, 3 ed 0, 3 bo 0, 5 di 0");
  EXPECT_EQ(correct(last_game, v1::RESULT_A), "ok");
  EXPECT_EQ(report().standings(0).player().name(), "cy");
}

TEST_F(Knockouts, ATieHasItsPlayoffsAndThenTheBetterSeedGoesThrough) {
  v1::TournamentSettings settings = plan(v1::FORMAT_KNOCKOUT);
  settings.set_playoffs(1);
  begin(settings, {"ann", "bo"});
  for (const auto& [x, o] : {std::pair("ann", "bo"), {"bo", "ann"}}) {
    ASSERT_EQ(board_of(x), fmt::format("{}-{}", x, o));
    EXPECT_EQ(planned(), x == std::string("ann") ? "1 1" : "2 2");
    play({as(x), as(o), game_of(x).id()}, "5 1 9 3 2 8 4 6 7");
    crash();
    as(x);
    as(o);
  }
  EXPECT_EQ(standings(), "1 ann 1, 2 bo 1");
  ASSERT_EQ(report().pairings_size(), 1);
  EXPECT_EQ(report().pairings(0).playoffs(), 1U);
}

TEST_F(Knockouts, APlayoffHasTheNextOpening) {
  v1::TournamentSettings settings = plan(v1::FORMAT_KNOCKOUT);
  for (const int col : {1, 0}) *settings.add_openings()->add_moves() = wire::write(Cell{col, col});
  begin(settings, {"ann", "bo"});
  play({as("ann"), as("bo"), game_of("ann").id()}, "1 9 3 2 8 4 6 7");
  pass(8s);
  EXPECT_EQ(wire::read(game_of("ann").moves(0).cell()), (Cell{0, 0}));
}

TEST_F(Knockouts, TheTopOfAnEarlierEventAreInvitedAndSeededByIt) {
  begin(plan(v1::FORMAT_SWISS), {"ann", "bo", "cy", "di"});
  v1::TournamentSettings final = plan(v1::FORMAT_KNOCKOUT);
  final.set_seeded_by(made.id());
  final.set_top(2);
  EXPECT_EQ(create(final).cause(), v1::CAUSE_NOT_OVER);
  loses("ann");
  loses("cy");
  pass(8s);
  loses("bo");
  loses("cy");
  EXPECT_EQ(create(final, "ann").code(), v1::ERROR_CODE_NOT_ORGANISER);
  ASSERT_EQ(standings(), "1 di 2, 2 bo 1, 3 ann 1, 4 cy 0");
  ASSERT_EQ(create(final).reason(), "");
  EXPECT_EQ(entry("bo").attendance(), v1::ATTENDANCE_INVITED);
  EXPECT_EQ(attend("ann"), "entry_closed");
  made.clear_code();
  attend("bo");
  attend("di");
  EXPECT_EQ(board_of("bo"), "di-bo");
}

class Arenas : public ClubRig {
 protected:
  void begin_arena(Names names) {
    v1::TournamentSettings settings = plan(v1::FORMAT_ARENA);
    settings.set_duration_ms(300'000);
    begin(settings, names);
  }
};

TEST_F(Arenas, PointsDoubleAfterTwoWinsUntilAGameIsNotWon) {
  begin_arena({"ann", "bo"});
  std::vector<GameId> games;
  for (const char* loser : {"bo", "bo", "bo", "ann", "bo"}) {
    games.push_back(loses(loser));
    pass(9s);
  }
  EXPECT_EQ(standings(), "1 ann 10, 2 bo 2");
  EXPECT_EQ(correct(games[1], v1::RESULT_DRAW), "ok");
  EXPECT_EQ(standings(), "1 ann 7, 2 bo 3");
}

TEST_F(Arenas, AGameThatEndsAfterItsTimeDoesNotCount) {
  begin_arena({"ann", "bo"});
  const GameId counted = loses("bo");
  pass(5min);
  EXPECT_EQ(entry("ann").summary().state(), v1::TOURNAMENT_STATE_FINISHED);
  crash();
  as("bo");
  const GameId late = loses("ann");
  EXPECT_EQ(standings(), "1 ann 2, 2 bo 0");
  EXPECT_EQ(correct(late, v1::RESULT_DRAW), "ERROR_CODE_NO_SUCH_GAME");
  EXPECT_EQ(correct(counted, v1::RESULT_DRAW), "ok");
  EXPECT_EQ(standings(), "1 ann 1, 1 bo 1");
}

TEST_F(Arenas, AnyoneMayJoinOrRestAndWhoeverIsBackMeetsSomebodyNew) {
  begin_arena({"ann", "bo"});
  pass(1min);
  attend("cy");
  loses("bo");
  attend("bo", v1::ATTENDANCE_RESTING);
  attend("ann");
  EXPECT_EQ(board_of("ann"), "ann-cy");
  loses("cy");
  attend("ann");
  attend("cy");
  attend("bo");
  pass(1s);
  EXPECT_EQ(board_of("cy"), "cy-bo");
}

class Seasons : public ClubRig {};

TEST_F(Seasons, ItsTableAddsUpItsEventsAndOnlyItsArbitersAddToIt) {
  v1::TournamentSettings settings = plan(v1::FORMAT_ROUND_ROBIN);
  settings.set_season("Été 2027");
  begin(settings, {"ann", "bo"});
  rule(v1::Ruling::KIND_APPOINT, "bo");
  loses("bo");
  settings.set_season("éTÉ 2027");
  pass(1h);
  begin(settings, {"ann", "cy"});
  const GameId game = loses("cy");
  EXPECT_EQ(create(settings, "cy").cause(), v1::CAUSE_OTHERS_SEASON);
  correct(game, v1::RESULT_DRAW);
  EXPECT_EQ(create(settings, "bo").reason(), "");

  v1::ClientMessage request;
  request.mutable_get_season()->set_name("ÉTÉ 2027");
  const v1::Season season = ask(sign_in(""), request).season();
  EXPECT_EQ(season.name(), "Été 2027");
  EXPECT_EQ(season.events_size(), 3);
  ASSERT_EQ(season.standings_size(), 3);
  EXPECT_EQ(season.standings(0).points(), 1.5);
  EXPECT_EQ(season.standings(1).player().name(), "cy");
  EXPECT_EQ(season.standings(1).by_event().at(1), 0.5);
  request.mutable_get_season()->clear_name();
  EXPECT_EQ(outcome(sign_in(""), request), "no_such_season");
}

}  // namespace
}  // namespace inarow::server
