#include "tests/web/site.hpp"

namespace inarow::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAreArray;

TEST_F(Site, HealthAndMetricsAreWhatTheServerSays) {
  EXPECT_EQ(get("/healthz").status, 200);
  draining = true;
  const HttpReply health = get("/healthz");
  EXPECT_EQ(health.status, 503);
  EXPECT_EQ(health.body, "draining\n");
  const HttpReply metrics = get("/metrics");
  EXPECT_EQ(metrics.body, "inarow_moves_total 7\n");
  EXPECT_THAT(metrics.head, HasSubstr("Content-Type: text/plain; version=0.0.4"));
}

TEST_F(Site, APortInUseIsRefusedInOneLine) {
  EXPECT_THAT([&] { server::WebServer({web->address()}, backend()); },
              testing::ThrowsMessage<std::runtime_error>(
                  testing::Eq("cannot serve HTTP on " + web->address().server() +
                              ": address already in use. Choose another address with --http")));
}

TEST_F(Site, EveryLinkGetsThePageUnderAStrictPolicy) {
  for (const char* link :
       {"/", "/games", "/games/k3x9?move=2", "/live-games", "/players/ann",
        "/leaderboards/9x9x4+exact", "/tournaments/t1", "/join/code/", "/learn"}) {
    const HttpReply page = get(link);
    EXPECT_THAT(page.body, HasSubstr("<script type=\"module\" src=\"static/main.js?v=")) << link;
    EXPECT_THAT(page.head, HasSubstr("Content-Security-Policy: default-src 'none'; script-src"));
  }
  EXPECT_THAT(get("/static/main.js").head, HasSubstr("Content-Type: text/javascript"));
  for (const char* link : {"/gamesx", "/games/a/b", "/static/", "/static/../inarow.db", "/healthzz",
                           "/static/tsconfig.json"}) {
    EXPECT_EQ(get(link).status, 404) << link;
  }
}

TEST_F(Site, ThePageFindsItsFilesFromAnyDepthAndTheyAreSmallAndKept) {
  EXPECT_THAT(get("/").body, HasSubstr("<base href=\"./\">"));
  EXPECT_THAT(get("/games/k3x9").body, HasSubstr("<base href=\"./../\">"));
  EXPECT_THAT(get("/games/k3x9/").body, HasSubstr("<base href=\"./../../\">"));

  const std::string index = get("/").body;
  const std::string version = index.substr(index.find("?v="), 15);
  std::size_t bytes = index.size();
  for (const std::string name : {"main.js", "main.css", "icon.svg", "ru.json"}) {
    std::string request = "GET /static/" + name;
    request.append(version).append(" HTTP/1.1\r\nAccept-Encoding: br, gzip\r\n\r\n");
    const HttpReply file = send_to(web->address(), request);
    EXPECT_THAT(file.head, AllOf(HasSubstr("Content-Encoding: gzip"), HasSubstr("immutable")));
    bytes += file.body.size();
  }
  EXPECT_LT(bytes, 150'000U);
  EXPECT_THAT(get("/static/main.js?v=older").head, Not(HasSubstr("immutable")));
  for (const std::string part : {"/static/more.js", "/static/more.ru.json"}) {
    EXPECT_THAT(get(part + version).head, HasSubstr("immutable"));
    EXPECT_EQ(get(part + "?v=older").status, 404);
  }
}

TEST_F(Site, PlayersAreFoundByTheStartOfTheirNames) {
  for (const char* name : {"Ann", "anneke", "a_b", "Ärger", "bo"})
    ask(name, requests::list_seeks());
  const auto found = [this](const std::string& start) {
    std::vector<std::string> names;
    const Json answer = api("/players?q=" + start);
    for (const Json& player : answer.at("players")) names.push_back(player.at("name"));
    return names;
  };
  EXPECT_THAT(found("AN"), ElementsAre("Ann", "anneke"));
  EXPECT_THAT(found("a_"), ElementsAre("a_b"));
  EXPECT_THAT(found("%C3%A4"), ElementsAre("Ärger"));
  EXPECT_EQ(api("/players?q=%25", 400).at("code"), "bad_name");
}

TEST_F(Site, AGameKeepsItsRouteFromItsStartToItsEnd) {
  const std::string route = "/games/" + begin("connect4");
  play("1");
  EXPECT_EQ(api(route).at("clocks").at("running"), false);
  play("2 1");
  const Json live = api(route);
  EXPECT_EQ(live.at("ruleset"), R"({"name":"connect4","width":7,"height":6,"k":4,"gravity":true,
      "exact":false,"renju":false,"caro":false,"pie":false,"swap2":false,
      "rif":false,"yamaguchi":false,"soosyrv":false,"taraguchi":false,
      "description":"7x6, 4 in a row, discs drop"})"_json);
  EXPECT_EQ(live.at("a").at("name"), seated.a);
  EXPECT_EQ(live.at("moves").dump(), "[[5,0],[5,1],[4,0]]");
  EXPECT_EQ(live.at("clock"), "5+0");
  EXPECT_EQ(live.at("clocks").at("running"), true);
  EXPECT_EQ(live.at("clocks").at("a_ms"), 300000 - live.at("times_ms").at(2).get<int>());
  EXPECT_EQ(live.at("clocks").at("b_ms"), 300000);
  EXPECT_TRUE(live.at("ending").is_null());
  EXPECT_EQ(get("/api/v1" + route + "/record").status, 404);

  play("2 1 2 1");
  EXPECT_EQ(api(route + "/record"), objects_of(run({"inarow", "export", address})).at(0));
  const Json ending = api(route).at("ending");
  EXPECT_EQ(ending.at("result"), "A");
  EXPECT_EQ(ending.at("reason"), "line");
  EXPECT_FALSE(ending.contains("cause"));
  EXPECT_THAT(ending.at("line").get<std::vector<Json>>(),
              UnorderedElementsAreArray("[[2,0],[3,0],[4,0],[5,0]]"_json.get<std::vector<Json>>()));
  EXPECT_NEAR(ending.at("ratings_after").at("a").get<double>(), 1662.31, 0.01);
  EXPECT_THAT(all_of("/live-games", "games", "/id"), IsEmpty());

  const Json leader = api("/leaderboards/7x6x4+gravity").at("entries").at(0);
  EXPECT_EQ(leader.at("wins"), 1);
  EXPECT_EQ(leader.at("player").at("rating"), ending.at("ratings_after").at("a"));
  EXPECT_THAT(all_of("/leaderboards/connect4", "entries", "/player/name", 1),
              ElementsAre(seated.a, seated.b));
}

TEST_F(Site, AnEndingHasItsCauseIfThereIsOne) {
  const std::string id = begin("tictactoe");
  ask(seated.a, requests::abort(id));
  EXPECT_EQ(api("/games/" + id).at("ending").at("cause"), "called_off");
}

TEST_F(Site, AGameSaysWhoActsInItsOpeningAndWhichCellsAreForbidden) {
  const std::string pie = "/games/" + begin("tictactoe+pie");
  play("b2");
  EXPECT_EQ(api(pie).at("turn"), "b");
  EXPECT_EQ(api(pie).at("opening").at("choices"), R"(["swap"])"_json);
  ask(seated.b, requests::move(api(pie).at("id"), Revision{1}, ChoiceKind::swap));
  const Json swapped = api(pie);
  EXPECT_EQ(swapped.at("a").at("name"), seated.b);
  EXPECT_EQ(swapped.at("opening").at("opener"), "b");
  EXPECT_EQ(swapped.at("turn"), "b");

  const std::string renju = "/games/" + begin("renju");
  play("f8 a1 g8 a3 h7 a5 h6 a7");
  EXPECT_EQ(api(renju).at("forbidden"), R"({"8":[[7,7]]})"_json);
}

TEST_F(Site, ListsPageThroughEveryPublicGameAndNoOther) {
  std::vector<GameId> finished;
  std::vector<GameId> live;
  for (int round = 0; round < 3; ++round) {
    finished.insert(finished.begin(), finish_a_game());
    finish_a_game(true);
    ask("ann", requests::abort(begin("four")));
    live.push_back(begin("gomoku"));
  }
  const GameId hidden = begin("gomoku", true);
  EXPECT_EQ(all_of("/games", "games", "/id"), finished);
  EXPECT_EQ(all_of("/players/ANN/games", "games", "/id"), finished);
  EXPECT_THAT(all_of("/live-games", "games", "/id"), UnorderedElementsAreArray(live));

  const Json by_id = api("/games/" + hidden);
  EXPECT_EQ(by_id.at("private"), true);
  EXPECT_THAT(by_id.dump(), Not(HasSubstr(code)));
  EXPECT_THAT(by_id.dump(), Not(HasSubstr("seek")));
}

TEST_F(Site, TheRulesetsPlayedAreListedWithThePresetsFirst) {
  for (const char* rules : {"5x5x4", "gomoku", "4x4x3", "tictactoe", "9x9x5"}) {
    const GameId id = begin(rules);
    play("a1 b1");
    ask("ann", requests::resign(id));
  }
  begin("four");
  EXPECT_THAT(all_of("/rulesets", "rulesets", "/name"),
              ElementsAre("tictactoe", "gomoku", "4x4x3", "5x5x4", "9x9x5"));
}

TEST_F(Site, ATournamentIsShownWithItsOwnGamesAndWithoutItsCode) {
  finish_a_game();
  begin("four");
  const v1::TournamentSummary created = hold_a_tournament("Spring cup");
  const Json report = api("/tournaments/" + created.id());
  EXPECT_EQ(report.at("title"), "Spring cup");
  EXPECT_EQ(report.at("format"), "round-robin");
  EXPECT_EQ(report.at("state"), "finished");
  EXPECT_EQ(report.at("standings").at(1).at("points"), 1.0);
  EXPECT_EQ(report.at("pairings").at(0).at("draws"), 2);
  EXPECT_THAT(all_of("/tournaments", "tournaments", "/id"), ElementsAre(created.id()));
  EXPECT_THAT(report.dump() + api("/tournaments").dump() + api("/games").dump(),
              Not(HasSubstr(created.code())));

  const Json games = api("/games?tournament=" + created.id()).at("games");
  ASSERT_EQ(games.size(), 2U);
  EXPECT_EQ(games.at(1).at("tournament"), created.id());
  EXPECT_EQ(api("/live-games?tournament=" + created.id()).at("games"), Json::array());
  EXPECT_EQ(api("/tournaments/nothing", 404).at("code"), "no_such_tournament");
}

TEST_F(Site, ASeasonAndItsEventsAreDownloadedWithTheirNamesAsText) {
  v1::TournamentSettings plan;
  plan.set_format(v1::FORMAT_SWISS);
  plan.set_title("=Cup");
  plan.set_season("\"Été\" 26/27");
  plan.set_start_unix_ms(unix_ms_now() + 86'400'000);
  *plan.mutable_game() = wire::write(Settings{});
  const std::string id = ask("ann", requests::create_tournament(1, plan)).tournament_created().id();
  const std::string season = "/seasons/%22%C3%89t%C3%A9%22%2026%2F27";
  EXPECT_EQ(api(season).at("events").at(0).at("start_unix_ms"), plan.start_unix_ms());
  EXPECT_EQ(api("/tournaments/" + id).at("season"), plan.season());
  const HttpReply table = get("/api/v1" + season + ".csv");
  EXPECT_THAT(
      table.head,
      AllOf(HasSubstr("Content-Type: text/csv"),
            HasSubstr("attachment; filename=\"---t----26-27.csv\"; filename*=UTF-8''%22%C3%89t")));
  EXPECT_THAT(table.body, HasSubstr("events,\"'=Cup\"\r\n"));
  for (const std::string& route : {season, "/tournaments/" + id}) {
    const HttpReply dates = get("/api/v1" + route + ".ics");
    EXPECT_THAT(dates.head, HasSubstr("Content-Type: text/calendar"));
    EXPECT_THAT(dates.body, HasSubstr("\r\nUID:" + id + "@inarow\r\n"));
  }
  EXPECT_EQ(api("/seasons/nothing.ics", 404).at("code"), "no_such_season");

  const std::string played = hold_a_tournament("Drawn").id();
  EXPECT_EQ(api("/tournaments/" + played).at("standings").at(1).at("rank"), 1);
  EXPECT_THAT(get("/api/v1/tournaments/" + played + ".csv").body,
              HasSubstr("\r\n1,\"dee\",1,0,2,0,0,1,\r\n"));
}

TEST_F(Site, ARefusalHasAStatusAndACode) {
  EXPECT_EQ(api("/games/nothing", 404).at("code"), "no_such_game");
  EXPECT_EQ(api("/games/%FF%00", 404).at("code"), "no_such_game");
  EXPECT_EQ(api("/players/nobody/games", 404).at("code"), "no_such_player");
  EXPECT_EQ(api("/players/games", 404).at("code"), "unknown_request");
  EXPECT_EQ(api("/leaderboards/chess", 400).at("code"), "bad_ruleset");
  for (const char* query : {"size=0", "size=101", "size=many", "cursor=%FF"}) {
    EXPECT_EQ(api(std::string("/games?") + query, 400).at("code"), "bad_request");
  }
}

TEST_F(Site, AClassThatFollowsAGameIsAnsweredAndSoIsTheHealthCheck) {
  const std::string request = request_for("/api/v1/games/" + begin("gomoku"));
  std::deque<RawSocket> pupils;
  for (int pupil = 0; pupil < 100; ++pupil) pupils.emplace_back(web->address().server());
  EXPECT_EQ(get("/healthz").status, 200);
  for (const RawSocket& pupil : pupils) pupil.send(request);
  EXPECT_EQ(get("/healthz").status, 200);
  for (const RawSocket& pupil : pupils) EXPECT_EQ(reply_on(pupil).status, 200);
}

}  // namespace
}  // namespace inarow::test
