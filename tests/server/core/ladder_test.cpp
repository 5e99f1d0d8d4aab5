#include <gmock/gmock.h>

#include "tests/server/rig.hpp"
#include "tests/support/ladder_league.hpp"

namespace inarow::server {
namespace {

class Ladders : public Rig {
 protected:
  static v1::TournamentSettings ladder_plan() {
    v1::TournamentSettings plan;
    plan.set_format(v1::FORMAT_LADDER);
    *plan.mutable_game() = wire::write(settings_of("tictactoe", "none", false));
    for (const Cell cell : {Cell{0, 0}, Cell{1, 1}})
      *plan.add_openings()->add_moves() = wire::write(cell);
    v1::Anchor& anchor = *plan.add_anchors();
    anchor.set_name("Ref");
    anchor.set_rating(1200);
    return plan;
  }

  void open_ladder() {
    made =
        ask(sign_in("teacher"), requests::create_tournament(1, ladder_plan())).tournament_created();
  }

  std::string get_ready(const std::string& name, const std::string& version = "",
                        bool unable = false) {
    if (!seats.contains(name)) seats[name] = sign_in(name);
    v1::ClientMessage accept = requests::accept_code(made.code());
    accept.mutable_accept()->set_version(version);
    accept.mutable_accept()->set_unable(unable);
    return outcome(seats[name], accept);
  }

  /// Returns that game as it started.
  v1::Game lose(const std::string& name) {
    const v1::Game game = last_game(seats.at(name));
    EXPECT_EQ(outcome(seats.at(name), requests::resign(game.id())), "ok");
    return game;
  }

  void crash() {
    restart();
    for (auto& [name, id] : seats) id = sign_in(name);
  }

  v1::Tournament ladder_report() {
    return ask(sign_in("reader"), requests::get_tournament(made.id())).tournament();
  }

  v1::Tournament::Standing line_of(const std::string& name) {
    const v1::Tournament report = ladder_report();
    return *std::ranges::find(report.standings(), name,
                              [](const auto& each) { return each.player().name(); });
  }

  v1::TournamentSummary made;
  std::map<std::string, Id> seats;
};

TEST_F(Ladders, RunsAtOnceAndOwesTheOtherSideOfAnOpeningEvenAfterACrash) {
  open_ladder();
  EXPECT_EQ(made.state(), v1::TOURNAMENT_STATE_RUNNING);
  crash();
  std::vector<v1::Game> games;
  for (int game = 0; game < 4; ++game) {
    for (const char* name : {"ann", "ref"}) EXPECT_EQ(get_ready(name), "ok");
    if (game == 2) crash();
    games.push_back(lose("ref"));
    if (game == 0) crash();
  }
  for (int game = 0; game < 4; ++game) {
    EXPECT_EQ(games[game].tournament().number(), static_cast<unsigned>(game));
    EXPECT_EQ(games[game].moves(0).cell().row(), game / 2);
    EXPECT_EQ(games[game].a().player().name(), games[game ^ 1].b().player().name());
  }
  EXPECT_EQ(ladder_report().summary().games_finished(), 4U);
  EXPECT_EQ(line_of("ann").tally().wins(), 4U);
  EXPECT_GT(line_of("ann").version().rating(), 1400);
  EXPECT_TRUE(line_of("ref").anchor());
  EXPECT_DOUBLE_EQ(line_of("ref").version().rating(), 1200);
}

TEST_F(Ladders, ANewVersionStartsAfreshAndAGameInPlayStaysWithTheOld) {
  open_ladder();
  get_ready("ann", "unplayed");
  disconnect(seats.extract("ann").mapped());
  get_ready("ann", "one");
  get_ready("ref", "one");
  get_ready("ann", "two");
  crash();
  lose("ann");
  get_ready("ann", "two");
  get_ready("ref", "two");
  lose("ref");

  const auto ann = line_of("ann");
  ASSERT_EQ(ann.earlier_size(), 1);
  EXPECT_EQ(ann.earlier(0).name(), "one");
  EXPECT_LT(ann.earlier(0).rating(), 1200);
  EXPECT_EQ(ann.version().name(), "two");
  EXPECT_GT(ann.version().rating(), 1200);
  EXPECT_EQ(ann.tally().losses(), 0U);
  EXPECT_EQ(line_of("ref").version().games(), 2U);
  EXPECT_EQ(get_ready("ann", std::string(41, 'v')), "bad_request");
}

TEST_F(Ladders, VersionsAreNumberedAndDatedAndEachGameNamesItsOwn) {
  open_ladder();
  std::vector<GameId> games;
  std::vector<std::int64_t> dates;
  for (const char* version : {"one", "two"}) {
    pass(1h);
    dates.push_back(unix_ms());
    for (const char* name : {"ref", "ann"}) get_ready(name, version);
    games.push_back(lose("ann").id());
  }
  const auto version_of = [](const v1::Game& game, const std::string& name) {
    return (game.a().player().name() == name ? game.a() : game.b()).version();
  };
  for (const bool from_the_store : {false, true}) {
    if (from_the_store) crash();
    EXPECT_EQ(version_of(look(games[0]), "ann"), 1U);
    EXPECT_EQ(version_of(look(games[1]), "ann"), 2U);
    EXPECT_EQ(version_of(look(games[1]), "ref"), 1U) << "an anchor has one version";
    const auto ann = line_of("ann");
    EXPECT_EQ(ann.earlier(0).number(), 1U);
    EXPECT_EQ(ann.earlier(0).since_unix_ms(), dates[0]);
    EXPECT_EQ(ann.version().number(), 2U);
    EXPECT_EQ(ann.version().since_unix_ms(), dates[1]);
  }
}

TEST_F(Ladders, AGameInPlayHasTheRatingsOfTheStandings) {
  open_ladder();
  const auto seat_of = [](const auto& game, const std::string& name) {
    return game.a().player().name() == name ? game.a().player() : game.b().player();
  };
  for (const char* name : {"ann", "ref"}) get_ready(name);
  EXPECT_FALSE(seat_of(lose("ref"), "ann").has_rating());
  for (const char* name : {"ann", "ref"}) get_ready(name);
  const v1::Game started = last_game(seats["ann"]);
  const double rating = line_of("ann").version().rating();
  EXPECT_NEAR(seat_of(started, "ann").rating(), rating, 1);
  crash();
  EXPECT_NEAR(seat_of(look(started.id()), "ann").rating(), rating, 1);
  const auto listed = ask(seats["ann"], requests::list_live_games()).live_game_list().games(0);
  const v1::Player ref = listed.a().name() == "ref" ? listed.a() : listed.b();
  EXPECT_NEAR(ref.rating(), 1200, 1e-6);
  EXPECT_FALSE(ref.provisional());
}

TEST_F(Ladders, AnUploadThatCannotStartIsListedNotPairedAndCostsNoRating) {
  open_ladder();
  get_ready("ref");
  EXPECT_EQ(get_ready("ann", "typo", true), "ok");
  pass(3s);
  EXPECT_EQ(last_game(seats["ref"]).id(), "");
  EXPECT_TRUE(line_of("ann").version().unable());
  get_ready("ann", "good");
  lose("ref");
  const auto good = line_of("ann").version();
  EXPECT_EQ(good.number(), 1U);
  EXPECT_FALSE(good.unable());

  pass(1h);
  const std::int64_t uploaded = unix_ms();
  for (int repeat = 0; repeat < 2; ++repeat) {
    EXPECT_EQ(get_ready("ann", "broken", true), "ok");
    pass(1s);
    crash();
  }
  const auto broken = line_of("ann");
  EXPECT_TRUE(broken.version().unable());
  EXPECT_EQ(broken.version().name(), "broken");
  EXPECT_EQ(broken.version().number(), 2U);
  EXPECT_EQ(broken.version().since_unix_ms(), uploaded);
  EXPECT_EQ(broken.tally().wins(), 0U);
  EXPECT_EQ(broken.earlier(0).SerializeAsString(), good.SerializeAsString());

  get_ready("ann", "good");
  crash();
  EXPECT_EQ(line_of("ann").version().SerializeAsString(), good.SerializeAsString());
}

TEST_F(Ladders, NothingElseTakesAnUploadThatCannotStart) {
  v1::TournamentSettings plan = ladder_plan();
  plan.set_format(v1::FORMAT_ROUND_ROBIN);
  plan.set_games(2);
  plan.clear_anchors();
  const Id teacher = sign_in("teacher");
  made = ask(teacher, requests::create_tournament(1, plan)).tournament_created();
  EXPECT_EQ(get_ready("ann", "", true), "bad_request");
  EXPECT_EQ(get_ready("ann"), "ok");
  ask(teacher, requests::invite(settings_of("tictactoe", "none", false)));
  made.set_code(last(teacher, v1::ServerMessage::kSeekOpened).seek_opened().code());
  EXPECT_EQ(get_ready("bo", "", true), "bad_request");
  EXPECT_EQ(get_ready("bo"), "ok");
}

TEST_F(Ladders, GamesOutsideItChangeNoRating) {
  open_ladder();
  for (const char* name : {"ann", "ref"}) get_ready(name);
  lose("ann");
  const double before = line_of("ann").version().rating();
  const Id dummy = sign_in("dummy");
  const GameId game = pair(seats["ann"], dummy);
  play({seats["ann"], dummy, game}, "1 4 2 5 3");
  EXPECT_EQ(line_of("ann").version().rating(), before);
}

TEST_F(Ladders, NobodyWaitsLongForOneWhoHasLeftAndALateEntrantPlays) {
  open_ladder();
  for (const char* name : {"ann", "bo", "cy"}) get_ready(name);
  const v1::Game first = lose("ann");
  disconnect(seats.extract("bo").mapped());
  get_ready("ann");
  EXPECT_EQ(last_game(seats["cy"]).id(), "");
  pass(2s);
  EXPECT_EQ(last_game(seats["cy"]).id(), last_game(seats["ann"]).id());

  EXPECT_EQ(outcome(sign_in("teacher"), requests::remove_entrant(made.id(), "cy")), "ok");
  EXPECT_EQ(get_ready("cy"), "entry_closed");
  for (const char* name : {"ann", "bo"}) get_ready(name);
  pass(2s);
  EXPECT_EQ(last_game(seats["bo"]).tournament().number(), first.tournament().number() + 1);
  EXPECT_EQ(outcome(sign_in("teacher"), requests::stop_tournament(made.id())), "ok");
  crash();
  EXPECT_EQ(ladder_report().summary().state(), v1::TOURNAMENT_STATE_STOPPED);
  EXPECT_TRUE(ladder_report().standings(2).removed());
}

TEST_F(Ladders, OneThatNobodyEntersIsCalledOffAndOneWithAnEntrantIsNot) {
  for (const bool entered : {false, true}) {
    open_ladder();
    if (entered) get_ready("ann");
    pass(options.limits.invitation_time);
    EXPECT_EQ(ladder_report().summary().state(),
              entered ? v1::TOURNAMENT_STATE_RUNNING : v1::TOURNAMENT_STATE_STOPPED);
  }
}

TEST_F(Ladders, ARemovalFreesAPlaceUpToALimitAndADeletedPlayersVersionHasNoName) {
  options.limits.entrants = 2;
  open_ladder();
  const auto remove = [this](const char* name) {
    EXPECT_EQ(outcome(sign_in("teacher"), requests::remove_entrant(made.id(), name)), "ok");
  };
  for (const char* name : {"ann", "bo"}) get_ready(name, "rude");
  EXPECT_EQ(get_ready("cy"), "entry_closed");
  for (const char* name : {"ann", "bo"}) remove(name);
  for (const char* name : {"cy", "di"}) EXPECT_EQ(get_ready(name), "ok");
  remove("cy");
  EXPECT_EQ(get_ready("eve"), "entry_closed");

  ASSERT_TRUE(order({"delete", "ann"}));
  const v1::Tournament report = ladder_report();
  EXPECT_EQ(std::ranges::count(report.standings(), "rude",
                               [](const auto& line) { return line.version().name(); }),
            1);
}

TEST_F(Ladders, SettingsThatMakeNoSenseAreRefused) {
  const std::vector<std::function<void(v1::TournamentSettings&)>> mistakes{
      [](auto& plan) { plan.set_games(4); },
      [](auto& plan) { plan.set_size(8); },
      [](auto& plan) { plan.set_format(v1::FORMAT_SWISS); },
      [](auto& plan) { plan.mutable_anchors(0)->set_rating(std::nan("")); },
      [](auto& plan) { plan.add_anchors()->set_name("REF"); },
      [](auto& plan) { plan.add_anchors()->set_name("no name"); }};
  const Id teacher = sign_in("teacher");
  for (const auto& make_mistake : mistakes) {
    v1::TournamentSettings plan = ladder_plan();
    make_mistake(plan);
    EXPECT_EQ(outcome(teacher, requests::create_tournament(1, plan)), "bad_request");
  }
}

TEST_F(Ladders, FiftyOfKnownStrengthAreInOrderAfterAHundredGamesEach) {
  test::LadderLeague league(folder / "league.db", 50, 1);
  league.play(50 * 100 / 2);
  const test::LadderLeague::Verdict verdict = league.verdict();
  EXPECT_GE(verdict.rank_correlation, 0.95);
  EXPECT_GE(verdict.within_error, 0.8);
  EXPECT_GE(verdict.fewest_opponents, 15);
  // Two drawn at random are 340 apart on average.
  EXPECT_LT(verdict.mean_gap, 280);
}

TEST_F(Ladders, AmongSixAllMeetButThoseAThousandEloApart) {
  test::LadderLeague league(folder / "league.db", 6, 2);
  league.play(200);
  EXPECT_GE(league.verdict().fewest_opponents, 4);
}

TEST_F(Ladders, ANameThatNobodyHasCanBeBannedAndIsFreeAgainAfterwards) {
  ASSERT_TRUE(order({"ban", "Rude", "not here"}));
  restart();
  EXPECT_EQ(outcome(connect(), hello("rude")), "banned");
  EXPECT_EQ(order({"bans"})->rows.size(), 1U);
  EXPECT_EQ(order({"players"})->rows.size(), 0U);
  EXPECT_TRUE(Archive(database.source())
                  .ask(requests::find_players("ru"))
                  .value()
                  .player_list()
                  .players()
                  .empty());
  ASSERT_TRUE(order({"unban", "rude"}));
  EXPECT_EQ(outcome(connect(), hello("rude")), "ok");
}

}  // namespace
}  // namespace inarow::server
