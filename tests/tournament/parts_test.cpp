#include <fstream>
#include <set>

#include "tests/tournament/matches.hpp"

namespace inarow::test {
namespace {

class MatchInParts : public Matches {
 protected:
  Words command(Words words, const std::string& out) const {
    words.insert(words.begin(), "inarow");
    words.insert(words.end(), {"--clock", "1m/move", "--out", folder / out});
    return words;
  }

  /// Into the folder `pNUMBER`.
  void play_part(Words words, int number, int count) {
    words.insert(words.end(), {"--shard", std::to_string(number) + "/" + std::to_string(count)});
    run(command(words, "p" + std::to_string(number)));
  }

  Words merge(const Words& parts, const Words& more = {}) const {
    Words words{"inarow", "merge", "--out", folder / "out"};
    for (const std::string& part : parts) words.push_back(folder / part);
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  std::multiset<std::string> games_in(const std::string& out) const {
    std::multiset<std::string> games;
    for (const Json& game : objects_of(contents_of(folder / (out + "/games.jsonl"))))
      games.insert(Json{game.at("a"), game.at("b"), game.at("moves"), game.at("result")}.dump());
    return games;
  }

  Json summary_in(const std::string& out) const {
    return Json::parse(contents_of(folder / (out + "/summary.json")));
  }
};

TEST_F(MatchInParts, AddUpToTheWholeEventAndAMissingOneIsNamed) {
  const Words event{"match",   "random", "easy",   "classic", "--game",     "four",
                    "--games", "5",      "--seed", "3",       "--openings", "random:3"};
  run(command(event, "whole"));
  for (const int number : {1, 2, 3, 4}) play_part(event, number, 4);

  EXPECT_THAT(errors_of(merge({"p4", "p1", "p4"}), 1), HasSubstr("of 4 parts: 2-3"));
  EXPECT_EQ(records().size(), games_in("p1").size() + games_in("p4").size());
  EXPECT_EQ(summary_in("out").at("finished"), false);
  EXPECT_THAT(errors_of(merge({"p3", "p1"}), 1), HasSubstr("of 4 parts: 2\n"));
  // Or else the whole event's own command plays what is missing.
  std::filesystem::copy(folder / "out", folder / "resumed",
                        std::filesystem::copy_options::recursive);
  run(command(event, "resumed"));
  const std::string output = run(merge({"p2"}, {"--json"}));

  expect_standings_from(records(), output);
  ASSERT_EQ(games_in("whole").size(), 15U);
  for (const char* name : {"out", "resumed"}) {
    EXPECT_EQ(games_in(name), games_in("whole")) << name;
    EXPECT_EQ(summary_in(name), summary_in("whole")) << name;
  }
}

TEST_F(MatchInParts, ABriefMergeAddsEachGameToTheFileOnceEvenAfterAKill) {
  const Words event{"match", "random", "easy", "--games", "6"};
  for (const int number : {1, 2, 3}) play_part(event, number, 3);
  run(merge({"p1"}, {"--brief"}));
  run(merge({"p1", "p2"}, {"--brief"}));
  EXPECT_EQ(records().size(), 4U);
  std::ofstream(folder / "out/games.jsonl", std::ios::app) << R"({"id":)";
  EXPECT_EQ(Json::parse(run(merge({"p3"}, {"--brief"}))).at("games"), 6);
  EXPECT_EQ(records().size(), 6U);
}

TEST_F(MatchInParts, ThoseOfAnotherEventOrProgramAreRefused) {
  std::filesystem::copy_file(BROKEN_BOT, folder / "bot");
  const Words event{"match", "mine=json:sh " + std::string(folder / "bot") + " none", "random",
                    "--games", "8"};
  play_part(event, 1, 4);
  play_part({"match", event[1], "random", "--games", "10"}, 2, 4);
  std::ofstream(folder / "bot", std::ios::app) << "# changed\n";
  play_part(event, 3, 4);

  EXPECT_THAT(complaint(merge({"p1", "p2"})), HasSubstr("--games is 10, not 8"));
  EXPECT_THAT(complaint(merge({"p1", "p3"})), HasSubstr("the files of mine differ"));
  EXPECT_THAT(complaint(merge({"p1", "p4"})), HasSubstr("p4 holds no match"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out/inarow.db"));
  EXPECT_THAT(complaint(command(event, "p1")), HasSubstr("--shard is 1/4"));
  for (const Words& wrong : {Words{"--shard", "0/4"}, Words{"--shard", "1/5"},
                             Words{"--shard", "1/2", "--format", "swiss"}}) {
    Words words = command(event, "p5");
    words.insert(words.end(), wrong.begin(), wrong.end());
    EXPECT_EQ(feed(words, "").wait(), 2) << wrong[1];
  }
}

TEST_F(MatchInParts, ThoseWithOtherDataAreRefusedUnlessThatIsAllowed) {
  const std::string weights = folder / "weights";
  for (const int number : {1, 2}) {
    std::ofstream(weights) << number;
    play_part({"match", "mine=json:sh " BROKEN_BOT " none " + weights, "random", "--transcripts"},
              number, 2);
  }
  EXPECT_THAT(complaint(merge({"p1", "p2"})), HasSubstr("the files of mine differ"));
  EXPECT_THAT(errors_of(merge({"p1"}, {"--brief", "--require", "h1"}), 2), HasSubstr("no verdict"));
  run(merge({"p1", "p2"}, {"--allow-changes"}));
  EXPECT_THAT(contents_of(folder / "out/transcripts/part-2-of-2/mine.txt"), HasSubstr("< ready"));
}

TEST_F(MatchInParts, AnSprtTakesThemInOrderAndIsAGate) {
  const Words event{"match",  "classic", "random",  "--game", "four",
                    "--sprt", "0,150",   "--games", "90"};
  for (const int number : {1, 2, 3}) play_part(event, number, 3);
  EXPECT_EQ(games_in("p1").size(), 30U);
  EXPECT_THAT(errors_of(merge({"p3", "p2"}), 1),
              testing::AllOf(HasSubstr("leaves out 60 games"), HasSubstr("of 3 parts: 1\n")));
  EXPECT_EQ(records().size(), 0U);

  run(merge({"p1", "p2", "p3"}, {"--require", "h1", "--require", "no-forfeits"}));
  const Json summary = summary_in("out");
  EXPECT_EQ(summary.at("sprt").at("verdict"), "H1");
  EXPECT_EQ(summary.at("games"), records().size());
  EXPECT_LT(records().size(), 60U);
  int pairs = 0;
  for (const Json& count : summary.at("pentanomial")) pairs += count.get<int>();
  EXPECT_EQ(2 * pairs, summary.at("games"));
  EXPECT_GT(summary.at("pentanomial").at(4), summary.at("pentanomial").at(0));
  EXPECT_THAT(contents_of(folder / "out/sprt.svg"), HasSubstr(",0.0\" fill"));
}

TEST_F(Matches, ARequirementThatIsNotMetIsStatus3EachTime) {
  const Words event{broken("mine", "crash"), "random", "--sprt", "0,150", "--require"};
  for (const char* requirement : {"h1", "no-forfeits"}) {
    Words words = event;
    words.emplace_back(requirement);
    EXPECT_EQ(feed(match(words), "").wait(), 3);
  }
  const Json summary = Json::parse(contents_of(folder / "out/summary.json"));
  EXPECT_EQ(summary.at("forfeits"), (Json{{"mine", records().size()}, {"random", 0}}));
  EXPECT_EQ(feed(match({"max", "max", "--require", "h1"}), "").wait(), 2);
}

TEST_F(Matches, ACleanTestHasNoForfeitByAnybodyAndFewRepeats) {
  const Words gate{"--games", "4", "--require", "no-forfeits", "--require", "clean"};
  EXPECT_THAT(errors_of(match(joined({"random", broken("old", "flood")}, gate)), 3),
              HasSubstr("clean is not met: old forfeited 4 of 4"));
  std::filesystem::remove_all(folder / "out");
  EXPECT_THAT(errors_of(match(joined({broken("new", "none"), broken("old", "none")}, gate)), 3),
              HasSubstr("2 of 4 games were repeats"));
  std::filesystem::remove_all(folder / "out");
  run(match(joined({"random", "easy", "--game", "connect4", "--seed", "1"}, gate)));
}

TEST_F(Matches, BalancedOpeningsAreDrawnWhereThatCanBeProved) {
  const std::string book =
      run({"inarow", "openings", "--game", "tictactoe", "--plies", "2", "--count", "20"});
  // Of the 12 positions after two moves, X wins 7.
  EXPECT_EQ(std::ranges::count(book, '\n'), 5);
  std::ofstream(folder / "book") << book;
  const auto solved = objects_of(run({"inarow-bot", "solve", "--json", folder / "book"}));
  EXPECT_EQ(solved.size(), 5U);
  for (const Json& each : solved) EXPECT_EQ(each.at("value"), "draw");

  run(match({"max", "max", "--openings", "balanced:2", "--games", "10"}));
  EXPECT_EQ(records().size(), 10U);
  for (const Json& game : records()) EXPECT_EQ(game.at("result"), "Draw");
}

}  // namespace
}  // namespace inarow::test
