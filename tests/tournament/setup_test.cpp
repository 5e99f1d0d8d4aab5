#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "client/match/transcripts.hpp"
#include "tests/tournament/matches.hpp"

namespace inarow::test {
namespace {

class SetUpEntrants : public Matches {
 protected:
  /// An entrant `mine`, which runs `answer` for each request. It plays the first legal cell with
  /// `echo "$move"`.
  std::string mine(const std::string& answer = R"(echo "$move")") const {
    std::ofstream(folder / "mine.sh") << R"(echo ready
      while read -r request; do
        legal=${request##*'"legal":['}
        move="${legal%%]*}]"
        )" << answer << "\ndone\n";
    return "mine=json:sh '" + folder / "mine.sh" + "'";
  }

  /// The requests in its transcript.
  std::vector<Json> requests() const {
    std::vector<Json> found;
    std::ifstream file(folder / "out/transcripts/mine.txt");
    for (std::string line; std::getline(file, line);) {
      const std::size_t arrow = line.find(" > ");
      if (arrow != std::string::npos) found.push_back(Json::parse(line.substr(arrow + 3)));
    }
    return found;
  }

  /// The moves of each game, in no order. The files are then removed.
  std::multiset<std::string> take_games() {
    std::multiset<std::string> games;
    for (const Json& game : records()) games.insert(game.at("moves").dump());
    std::filesystem::remove_all(folder / "out");
    return games;
  }
};

TEST_F(SetUpEntrants, AProgramIsToldItsOwnClockAndLimitsAndAResumeMustRepeatThem) {
  Words words = match({mine(), "random", "--games", "1", "--clock", "30s+0.5s", "--time-scale", "2",
                       "--set", "Mine.clock=60+30", "--set", "mine.option.c=1.5", "--transcripts"});
  run(words);
  const Json first = requests().at(0);
  EXPECT_EQ(first.at("game_id"), records().at(0).at("id"));
  EXPECT_NEAR(first.at("clock_ms").get<double>(), 7'200'000, 20'000);
  EXPECT_EQ(first.at("opponent_clock_ms"), 60'000);
  EXPECT_EQ(first.at("increment_ms"), 60'000);
  EXPECT_GT(first.at("time_ms"), 60'000);
  EXPECT_EQ(first.at("options"), (Json{{"c", "1.5"}}));

  const std::size_t asked = requests().size();
  *std::ranges::find(words, "1") = "2";
  *std::ranges::find(words, "--time-scale") = "--time-scale=3";
  words.erase(std::ranges::find(words, "--time-scale=3") + 1);
  words.emplace_back("--extend");
  run(words);
  EXPECT_EQ(requests().at(0), first);
  EXPECT_EQ(requests().at(asked).at("increment_ms"), 90'000);

  words.insert(words.end(), {"--set", "mine.nodes=5"});
  EXPECT_THAT(complaint(words), HasSubstr("entrant 1 is"));
}

TEST_F(SetUpEntrants, AnOwnClockDecidesInPlaceOfTheEvents) {
  run(match({broken("slow", "hang"), "random", "--games", "1", "--set", "slow.clock=20ms/move"}));
  EXPECT_EQ(records().at(0).at("reason"), "timeout");
  EXPECT_THAT(contents_of(folder / "out/forfeits/slow.txt"), HasSubstr("own clock, 20ms/move"));
  take_games();
  run(match({mine(R"(sleep 0.06; echo "$move")"), "random", "--games", "1", "--clock", "10ms/move",
             "--set", "mine.clock=1+0", "--set", "random.clock=none"}));
  EXPECT_NE(records().at(0).at("reason"), "timeout");
}

TEST_F(SetUpEntrants, WhatNobodyCanTakeIsRefusedBeforeAnyGame) {
  for (const auto& [argument, cause] :
       std::map<std::string, std::string>{{"--set=nobody.nodes=5", "no entrant is called"},
                                          {"--set=max.speed=5", "'speed' is not clock"},
                                          {"--set=max.nodes=0", "not a whole number"},
                                          {"--set=max.option.c=1", "it has variety"},
                                          {"--set=max.option.base_moves=1.5", "not a whole number"},
                                          {"--set=easy.option.base_moves=1", "only max"},
                                          {"--time-scale=0", "from 0.01"},
                                          {"--transcripts", "needs --out"}}) {
    Process& process = feed({"inarow", "match", "max", "easy", argument}, "");
    EXPECT_EQ(process.wait(), 2) << argument;
    EXPECT_THAT(process.errors(), HasSubstr(cause));
  }
}

TEST_F(SetUpEntrants, OnlyOptionsThatCanMatterAreTuned) {
  const Words tune{"inarow", "tune", "max", "--games", "2", "--param"};
  EXPECT_THAT(errors_of(joined(tune, {"c=1,0,2"}), 2), HasSubstr("no option 'c'"));
  EXPECT_THAT(errors_of(joined(tune, {"variety=1,0,2.5"}), 2), HasSubstr("whole numbers"));
  EXPECT_THAT(errors_of(joined(tune, {"variety=1,0,2", "--game", "connect4"}), 2),
              HasSubstr("without gravity"));
  EXPECT_THAT(run({"inarow", "tune", mine(), "--games", "2", "--plan", "2", "--set", "mine.nodes=5",
                   "--param", "rate=0.0000002,0.0000001,0.0000004"}),
              HasSubstr(R"("at":"0.00000020)"));
}

TEST_F(SetUpEntrants, WithoutAClockAProgramHasAMinuteForItsNodes) {
  run(match({mine(), "random", "--games", "1", "--clock", "none", "--set", "mine.nodes=5",
             "--transcripts"}));
  EXPECT_EQ(requests().at(0).at("time_ms"), 60'000);
}

TEST_F(SetUpEntrants, ASeedGivesTheSameGamesAtAnyConcurrencyAndAnOptionChangesThem) {
  const auto games = [this](const char* concurrency, const char* variety) {
    run(match({"max", "random", "--game", "gomoku", "--games", "4", "--seed", "5", "--concurrency",
               concurrency, "--set", "max.nodes=30", "--set",
               std::string("max.option.variety=") + variety}));
    return take_games();
  };
  const auto one_by_one = games("1", "8");
  EXPECT_EQ(std::set(one_by_one.begin(), one_by_one.end()).size(), 4U);
  EXPECT_EQ(games("4", "8"), one_by_one);
  EXPECT_NE(games("1", "5000"), one_by_one);
}

TEST_F(SetUpEntrants, AnAgentIsToldWhyAnAnswerWasRefusedAndMayResign) {
  const std::string agent = mine(R"(case $request in
      *'is not a move'*) echo z9 ;; *'was refused'*) echo resign ;; *) echo 'Let me see' ;; esac)");
  run(match({agent, "random", "--games", "1", "--retries", "2", "--transcripts"}));
  EXPECT_EQ(records().at(0).at("reason"), "resign");
  EXPECT_THAT(requests().at(2).value("error", ""), HasSubstr("off the board"));
  take_games();
  run(match({agent, "random", "--games", "1", "--retries", "1"}));
  EXPECT_EQ(records().at(0).at("reason"), "illegal");
}

TEST(Transcripts, KeepTheLatestLinesWithinTheirBoundOverSeveralRuns) {
  const TempFolder folder;
  for (int run = 0; run < 100; ++run) {
    client::Transcripts(folder.path(), 500)
        .keep("bot", 1, "game", false, "\x1b" + std::to_string(run));
  }
  const std::string kept = contents_of(folder / "bot.old.txt") + contents_of(folder / "bot.txt");
  EXPECT_THAT(kept.size(), testing::AllOf(testing::Ge(500U), testing::Lt(1100U)));
  EXPECT_THAT(kept, testing::EndsWith("Z #1 game <  99\n"));
}

}  // namespace
}  // namespace inarow::test
