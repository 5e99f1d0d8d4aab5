#include "tests/e2e/programs.hpp"

namespace inarow::test {
namespace {

using Study = Programs;

TEST_F(Study, TheBotAnalysesEachPositionAndSaysWhichAreIllegalOrOver) {
  Process& bot =
      feed({"inarow-bot", "analyse", "--json", "--lines", "2"}, "1 4 2 5\n5 5\n1 4 2 5 3\n");
  EXPECT_EQ(bot.wait(), 1);
  const auto answers = objects_of(bot.output());
  EXPECT_EQ(answers.at(0).at("lines").size(), 2U);
  EXPECT_EQ(
      answers.at(0).at("lines").at(0),
      Json::parse(
          R"({"cell":[0,2],"value":"win","plies":1,"estimate":null,"line":[[0,2]],"exact":true})"));
  EXPECT_THAT(answers.at(1).at("error").get<std::string>(), HasSubstr("the cell is taken"));
  EXPECT_THAT(answers.at(2).at("error").get<std::string>(), HasSubstr("the game is over: X wins"));
}

TEST_F(Study, AnEstimateIsNotCalledAValue) {
  const Json best =
      objects_of(
          run({"inarow-bot", "analyse", "--json", "--game", "gomoku", "--time", "20ms"}, "h8\n"))
          .at(0)
          .at("lines")
          .at(0);
  EXPECT_EQ(best.at("value"), "unknown");
  EXPECT_TRUE(best.at("plies").is_null());
  EXPECT_TRUE(best.at("estimate").is_number());
  EXPECT_EQ(best.at("line").at(0), best.at("cell"));
}

TEST_F(Study, VariationsAreSavedAndOpenedInPlainLinesAndNoOtherFileIsReplaced) {
  const std::string first = folder / "first.txt";
  const std::string saved = folder / "saved.sgf";
  std::ofstream(first) << "b2 b3\n";
  EXPECT_THAT(
      run({"inarow", "analyse", first}, "back\na1\nsave " + first + "\nsave " + saved + "\n"),
      testing::AllOf(HasSubstr("exists: choose another name"), HasSubstr("Saved as")));
  EXPECT_THAT(run({"inarow", "analyse", saved}, "other\n"), HasSubstr("Tried instead: b3."));
}

TEST_F(Study, AGameIsChosenFromAFileAndItsNotesAreShownAndSaved) {
  const std::string games = folder / "games.sgf";
  const std::string saved = folder / "saved.sgf";
  std::ofstream(games) << "(;GM[4]SZ[15]GN[x];B[aa])\n"
                          "(;GM[4]SZ[15]GN[y]PB[Ann]EV[Club];B[hh]C[Centre]TR[hh]LB[gi:A])\n";
  Process& all = feed({"inarow", "replay", games}, "");
  EXPECT_EQ(all.wait(), 0);
  EXPECT_THAT(all.errors(), testing::AllOf(HasSubstr("has 2 games. Choose one with --id"),
                                           HasSubstr("gomoku is assumed")));
  EXPECT_THAT(run({"inarow", "replay", games, "--id", "2"}),
              testing::AllOf(HasSubstr("plays h8"), testing::Not(HasSubstr("a15"))));
  EXPECT_THAT(complaint({"inarow", "review", games, "--id", "3"}), HasSubstr("from 1 to 2"));
  EXPECT_THAT(run({"inarow", "analyse", games, "--id", "y"}, "save " + saved + "\n"),
              HasSubstr("Comment: Centre\nMarks: h8 triangle, g7 A.\nX: Ann. Event: Club."));
  EXPECT_THAT(contents_of(saved), HasSubstr("EV[Club]GN[y]PB[Ann];B[hh]C[Centre]LB[gi:A]TR[hh])"));
}

TEST_F(Study, AScriptExploresAFileAndIsAskedNothing) {
  const std::string games = folder / "games.txt";
  std::ofstream(games) << "b2 a1\nb2 c3\na1 b2\n";
  EXPECT_THAT(run({"inarow", "analyse", games}, "back\ncomment Mine\nquit\ngo 0\n"),
              testing::AllOf(HasSubstr("2 of 3 games reached this position.\n  c3       2 games"),
                             testing::EndsWith("Comment: Mine\n")));
  EXPECT_THAT(run({"inarow", "analyse", games}, "c1\n"), testing::Not(HasSubstr("unsaved")));
  EXPECT_THAT(run({"inarow", "analyse", games}, "rules four\nrecover\n"),
              testing::AllOf(HasSubstr("The rules are now four."), HasSubstr("no unsaved work")));
  std::ofstream(games) << "b2 a1\nb2 b2\n";
  EXPECT_EQ(feed({"inarow", "analyse", games}, "").wait(), 1);
}

TEST_F(Study, AReviewNamesItsGameAndPlayerAndSparesTheOpening) {
  const std::string record =
      R"({"id":"g1","game":"tictactoe","a":"ann","b":"bo","opening":2,"moves":[[1,2],[2,1],[2,2],[0,2],[1,1],[0,0],[1,0]]})"
      "\n";
  const auto moves = objects_of(run({"inarow", "review", "--json", "--player", "bo"}, record));
  ASSERT_EQ(moves.size(), 3U);
  for (const Json& move : moves) {
    EXPECT_EQ(move.at("id"), "g1");
    EXPECT_EQ(move.at("player"), "bo");
    EXPECT_EQ(move.at("opening"), move.at("ply") == 2);
    EXPECT_EQ(move.at("mistake"), false);
  }
  Process& stranger = feed({"inarow", "review", "--player", "cy"}, record);
  EXPECT_EQ(stranger.wait(), 1);
  EXPECT_THAT(stranger.errors(), HasSubstr("'cy' plays in none of those games"));
}

TEST_F(Study, ANumberIsALevelWhereverOneIsTaken) {
  EXPECT_EQ(
      objects_of(run({"inarow", "play", "--json", "--level", "7"}, "resign\n")).front().at("b"),
      "computer-7");
  EXPECT_THAT(run({"inarow", "match", "10", "1", "--games", "2"}), HasSubstr("10"));
  EXPECT_THAT(complaint({"inarow", "play", "--level", "11"}, 2), HasSubstr("choose 1 to 10"));
}

}  // namespace
}  // namespace inarow::test
