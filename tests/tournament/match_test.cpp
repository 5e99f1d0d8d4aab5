#include <csignal>
#include <fstream>
#include <set>

#include "tests/tournament/matches.hpp"

namespace inarow::test {
namespace {

using testing::Not;

TEST_F(Matches, EachOpeningIsPlayedFromBothSidesAndTheStandingsAreTheirSum) {
  const std::string output = run(match({"random", "random", "--game", "four", "--games", "6",
                                        "--openings", "random:3", "--concurrency", "3", "--json"}));
  const std::vector<Json> games = records();
  ASSERT_EQ(games.size(), 6U);
  std::map<std::string, std::set<std::string>> firsts_by_opening;
  std::size_t moves = 0;
  for (const Json& game : games) {
    EXPECT_EQ(game.at("opening"), 3);
    const Json& all = game.at("moves");
    firsts_by_opening[Json{all[0], all[1], all[2]}.dump()].insert(game.at("a").get<std::string>());
    moves += all.size();
  }
  EXPECT_EQ(firsts_by_opening.size(), 3U);
  for (const auto& [opening, firsts] : firsts_by_opening) {
    EXPECT_THAT(firsts, testing::ElementsAre("random", "random-2")) << opening;
  }
  EXPECT_EQ(events(output, "start").size(), 6U);
  EXPECT_EQ(events(output, "move").size(), moves);
  EXPECT_EQ(events(output, "end").size(), 6U);
  EXPECT_EQ(objects_of(output).back().at("event"), "standing");
  expect_standings_from(games, output);
}

TEST_F(Matches, TheReportOfALevelScoreIsDefinedAndWarnsOfRepeats) {
  Process& same_game_each_time = feed(match({broken("a", "none"), broken("b", "none")}), "");
  ASSERT_EQ(same_game_each_time.wait(), 0);
  const std::string report = same_game_each_time.output();
  EXPECT_THAT(report, HasSubstr("finished, 20 of 20 games"));
  EXPECT_THAT(report, HasSubstr("+0 +/- "));
  EXPECT_THAT(report, HasSubstr("The first player scored 100.0%"));
  EXPECT_THAT(report, HasSubstr("Distinct games: 2 of the 20"));
  EXPECT_THAT(report, Not(testing::ContainsRegex("nan|inf")));
  EXPECT_THAT(same_game_each_time.errors(), HasSubstr("18 of 20 games were repeats"));
}

TEST_F(Matches, EachBrokenBotLosesItsOwnGamesForTheRightReason) {
  const std::map<std::string, std::string> reasons{
      {"crash", "crash"}, {"garbage", "protocol"}, {"flood", "protocol"}, {"illegal", "illegal"}};
  Words arguments{"sound=classic", "--format", "gauntlet", "--games", "2", "--json"};
  for (const auto& [fault, reason] : reasons) arguments.push_back(broken(fault, fault));
  const std::string output = run(match(arguments));
  ASSERT_EQ(records().size(), 8U);
  for (const Json& game : records()) {
    const bool sound_is_a = game.at("a") == "sound";
    EXPECT_EQ(game.at("result"), sound_is_a ? "A" : "B");
    EXPECT_EQ(game.at("reason"), reasons.at(game.at(sound_is_a ? "b" : "a")));
  }
  expect_standings_from(records(), output);
  EXPECT_THAT(contents_of(folder / "out/forfeits/crash.txt"), HasSubstr("my fault is crash"));
}

TEST_F(Matches, ABotThatHangsLosesOnTimeAndIsRestartedForTheNextGame) {
  const std::string once = "hang '" + std::string(folder / "has-hung") + "'";
  run(match({broken("sleepy", once), broken("sound", "none"), "--games", "2", "--concurrency", "1",
             "--clock", "3s/move"}));
  const std::vector<Json> games = records();
  ASSERT_EQ(games.size(), 2U);
  EXPECT_EQ(games[0].at("result"), "B");
  EXPECT_EQ(games[0].at("reason"), "timeout");
  EXPECT_EQ(games[1].at("reason"), "line");
}

TEST_F(Matches, AProgramThatCannotStartIsReportedBeforeAnyGameAndLeavesTheFolderUsable) {
  EXPECT_THAT(complaint(match({"random", "json:/no/such/bot"})), HasSubstr("/no/such/bot"));
  run(match({"random", "classic", "--games", "2"}));
  EXPECT_EQ(records().size(), 2U);
}

TEST_F(Matches, ArgumentsThatDoNotGoTogetherAreWrongUsage) {
  const auto refusal = [&](const Words& arguments) {
    Process& process = feed(match(arguments), "");
    EXPECT_EQ(process.wait(), 2);
    return process.errors();
  };
  EXPECT_THAT(refusal({"max"}), HasSubstr("two entrants"));
  EXPECT_THAT(refusal({"x=max", "X=easy"}), HasSubstr("two entrants are called X"));
  EXPECT_THAT(refusal({"max", "strong"}), HasSubstr("strong"));
  EXPECT_THAT(refusal({"max", "max", "max", "--sprt", "0,5"}), HasSubstr("two entrants"));
  EXPECT_THAT(refusal({"max", "max", "--sprt", "5,0"}), HasSubstr("must rise"));
  EXPECT_THAT(refusal({"max", "gomocup:x"}), HasSubstr("Gomocup"));
  std::ofstream(folder / "book") << "5\n1 1\n";
  EXPECT_THAT(complaint(match({"max", "max", "--openings", folder / "book"})),
              HasSubstr("book:2: "));
}

TEST_F(Matches, AnSprtStopsEarlyOnAWholePair) {
  const std::string output = run(
      match({"classic", "random", "--game", "four", "--sprt", "0,100", "--seed", "1", "--json"}));
  const Json sprt = events(output, "sprt").at(0);
  EXPECT_EQ(sprt.at("verdict"), "H1");
  EXPECT_GE(sprt.at("llr"), sprt.at("upper"));
  EXPECT_LT(records().size(), 60U);
  EXPECT_EQ(records().size() % 2, 0U);
}

TEST_F(Matches, AnSprtOfRepeatsWarnsLongBeforeItsEnd) {
  Process& run = start(match({broken("one", "none"), broken("two", "none"), "--sprt", "0,0.01"}));
  run.await_error("games were repeats");
  run.signal(SIGINT);
  EXPECT_EQ(run.wait(), 1);
}

TEST_F(Matches, ARemoteEntrantWhoNeverComesForfeits) {
  run(match({"random", "remote:late", "--games", "2", "--no-show", "3s", "--json"}));
  const std::vector<Json> games = records();
  ASSERT_EQ(games.size(), 2U);
  EXPECT_EQ(games[0].at("result"), "A");
  EXPECT_EQ(games[1].at("result"), "B");
  EXPECT_EQ(games[1].at("reason"), "abandoned");
}

TEST_F(Matches, ASwissOf31LocalAndRemoteEntrantsCompletes) {
  Words arguments{"--format", "swiss", "--games", "2", "--concurrency", "4", "--json"};
  for (int i = 0; i < 31; ++i) {
    const std::string name = "e" + std::to_string(i);
    arguments.push_back(i % 8 == 0   ? "remote:" + name
                        : i % 3 == 0 ? broken(name, "none")
                                     : name + (i % 2 == 0 ? "=random" : "=classic"));
  }
  Process& runner = start(match(arguments));
  const std::string invitation = invitation_of(runner);
  std::vector<Process*> remotes;
  for (const char* name : {"e0", "e8", "e16", "e24"}) {
    remotes.push_back(
        &start({"inarow-bot", "play", invitation, "--name", name, "--level", "easy"}, name));
  }
  ASSERT_EQ(runner.wait(), 0) << runner.errors();
  for (Process* remote : remotes) EXPECT_EQ(remote->wait(), 0) << remote->errors();

  std::set<std::pair<std::string, std::string>> meetings;
  for (const Json& game : records()) {
    EXPECT_THAT(game.at("reason"), testing::AnyOf("line", "full"));
    meetings.emplace(game.at("a"), game.at("b"));
  }
  EXPECT_EQ(records().size(), 5U * 15 * 2);
  EXPECT_EQ(meetings.size(), records().size()) << "nobody met twice";
  int with_a_bye = 0;
  for (const Json& line : events(runner.output(), "standing")) with_a_bye += line.at("byes") == 1;
  EXPECT_EQ(with_a_bye, 5);
  expect_standings_from(records(), runner.output());
}

}  // namespace
}  // namespace inarow::test
