#include <gmock/gmock.h>

#include <fstream>
#include <memory>

#include "bot/coach/puzzles.hpp"
#include "client/hosting/venue.hpp"
#include "client/screen/game_list_screen.hpp"
#include "client/screen/study_screens.hpp"
#include "common/record/game_file.hpp"
#include "tests/client/window.hpp"
#include "tests/support/games.hpp"

namespace inarow::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Study : public testing::Test {
 protected:
  Window& analyse(const Game& game) {
    ann_.screens().open(
        client::analysis_screen(ann_.screens(), client::AnalysisBoard(Variations(game))));
    return ann_;
  }

  Room room_;
  Window ann_{room_};
};

TEST_F(Study, ConnectFourHasValuesOnTheEmptyBoard) {
  ann_.type("7ll\n").await("win 21  4 ").await("│ L20 │ L21 │draw │ W21 │draw │ L21 │ L20 │");
}

TEST_F(Study, TheBoardKeepsVariationsAndSavesThem) {
  analyse(game_of("tictactoe", "b2 b3")).await("win 3").type(",a1\n").await("Tried instead: b3");
  ann_.type("N").await("draw").expect_snapshot("analysis");
  EXPECT_THAT(ann_.type("b2\n").text(), HasSubstr("b2 is taken."));
  EXPECT_THAT(ann_.type("Q").text(), HasSubstr("Leave without saving"));
  const TempFolder folder;
  const std::string path = folder / "study.sgf";
  ann_.type("nS" + path + "\n").await("Saved as");
  int moves = 0;
  for_each_game(
      path, {}, [&](const ReadGame& read) { moves = Variations::of(read)->size() - 1; },
      [](const ReadError&) {});
  EXPECT_EQ(moves, 3);
  ann_.type("\t").await("Tried instead: a1").type("Q").await("New game");
}

TEST_F(Study, NotesAreWrittenAndEveryEditIsUndoneAndDoneAgain) {
  analyse(game_of("gomoku", "h8 h9")).type("VCKey move\n").await("Comment: Key move");
  ann_.type("j8LA\n").type("k8Ltriangle\n").await("Marks: j8 A, k8 triangle.").await("X · A △");
  ann_.type("XX").await("X to move");
  EXPECT_THAT(ann_.type("UU").text(), HasSubstr("k8 triangle"));
  EXPECT_THAT(ann_.type("U").text(), HasSubstr("Marks: j8 A."));
  EXPECT_THAT(ann_.type("YYQ").text(), HasSubstr("Leave without saving"));
  EXPECT_THAT(ann_.type("\033UUUUU").text(), HasSubstr("nothing to undo"));
  ann_.type("Q").await("New game");
}

TEST_F(Study, UnsavedWorkOutlivesItsBoardUntilItIsGivenUp) {
  {
    client::AnalysisBoard board{Variations(game_of("tictactoe", "b2"))};
    ASSERT_TRUE(board.comment("Kept"));
    EXPECT_FALSE(client::AnalysisBoard::recovered()) << "it is still open";
  }
  analyse(Game()).await("Press O").type("O").await("Comment: Kept");
  ann_.type("Q").await("Leave without saving").type("\n");
  EXPECT_FALSE(client::AnalysisBoard::recovered());
}

TEST_F(Study, SavingAgainSparesAFileThatHasChangedMeanwhile) {
  const TempFolder folder;
  const std::string path = folder / "study.sgf";
  client::AnalysisBoard board{Variations(game_of("tictactoe", "b2"))};
  ASSERT_TRUE(board.save(path));
  ASSERT_TRUE(board.comment("a]b\\ \033[4"));
  ASSERT_TRUE(board.save(path));
  std::ifstream saved(path);
  EXPECT_EQ(GameCollection(saved, {}).variations(1).value().annotation(1).comment, "a]b\\  [4");
  std::ofstream(path, std::ios::app) << "(;GM[4]SZ[15]C[Another's])";
  const auto again = board.save(path);
  ASSERT_FALSE(again);
  EXPECT_THAT(again.error(), HasSubstr("has changed since you saved it"));
}

TEST_F(Study, AFilesGamesAreListedExploredAndReadUnderOtherRules) {
  const TempFolder folder;
  const auto file = std::make_shared<client::StudyFile>(client::StudyFile{folder / "club.sgf"});
  std::ofstream(file->path) << "(;GM[4]SZ[15]PB[Ann]PW[Bo]RE[B+R]EV[Cup];B[hh]C[Centre];W[hg])\n"
                               "(;GM[4]SZ[15]PB[Bo]PW[Ann]RE[0];B[hh];W[gh])\n"
                               "(;GM[4]SZ[15];B[hh];W[hh])\n"
                               "(;GM[4]SZ[15]PB[Cy]PW[Ann]RE[W+T];B[hh];W[ii])\n";
  ASSERT_TRUE(file->assume("gomoku", 1));
  ann_.screens().open(client::game_list_screen(ann_.screens(), file));
  ann_.expect_snapshot("file_games").type("\nV,").expect_snapshot("explorer");
  EXPECT_THAT(ann_.type("Fann as o won\n").text(), Not(HasSubstr("2 games")));
  ann_.type("G").await("1 of 3 games reached this position").type("\n").await("X: Cy");
  ann_.type("a1\nRrenju\n").await("without saving").type("\n").await("renju, assumed");
}

TEST_F(Study, AFinishedPositionSaysSoAndAnyOtherCanBePlayedOn) {
  analyse(game_of("tictactoe", "1 4 2 5 3")).await("The game is over");
  EXPECT_THAT(ann_.type("P").text(), HasSubstr("the game is over: X wins"));
  ann_.type(",P").await("Play the computer from this position").type("\n").await("Your move");
  ann_.type("c3\n").await("ann wins");
}

TEST_F(Study, TheAnalysisFollowsThePosition) {
  analyse(game_of("gomoku", "h8 a1 i8 a3")).await("%").type("j8\na5\n").await("win 2");
  EXPECT_THAT(ann_.type("V").text(), Not(HasSubstr("win 2")));
}

TEST_F(Study, AMistakeIsTriedAgainFromTheReview) {
  ann_.screens().open(
      client::review_screen(ann_.screens(), {game_of("tictactoe", "b2 b3 a1 c3 a3 a2 c1")}));
  ann_.await("lost the game").type("T").await("Move 2 again");
  ann_.type("a2\n").await("Not a2: it loses").expect_snapshot("retry");
  ann_.type("a1\n").await("Right: a1").type("\n").await("That was the last one");
}

TEST_F(Study, ALongWinIsSteppedThroughToItsLastMove) {
  const Puzzle puzzle = puzzles_for(test::rules_of("gomoku")).back();
  const client::Exercises one{{.game = puzzle.game, .task = "Win.", .solution = puzzle.line}};
  ann_.screens().open(
      client::exercise_screen(ann_.screens(), puzzle.game.rules(),
                              [one](Analyst&, search::Budget&) { return client::Exercises(one); }));
  ann_.await("Win.").type("H").await("Try ").type("H").await("The line: 9 of 9");
  ann_.type(",,,.").await("The line: 7 of 9").expect_snapshot("line");
}

TEST_F(Study, PuzzlesStartWithOnesOwnMissedWinAndGoOnWhereTheyWereLeft) {
  ann_.type("1\tlll\n").await("ann to move");
  for (int ply = 0; const std::string move : {"a3", "a2", "b3", "b2", "c1", "c2"}) {
    ann_.type(move + "\n").await(std::to_string(++ply) + ". " + move);
  }
  ann_.await("wins").type("Q6\n").await("A win that you missed").type("c3\n").await("Right: c3");
  ann_.type("\n").await("Puzzle 1 of").type("H\n").await("Right").type("Q");
  ann_.type("6\n").await("Puzzle 2 of");
}

TEST_F(Study, OnlyFullStrengthUsesALongClock) {
  const auto most_for = [](search::Level level, std::string_view clock) {
    const Settings settings{rules_of("gomoku"), TimeControl::parse(clock).value()};
    return client::plan_to_play({.settings = settings, .level = level}).companion->move_time;
  };
  EXPECT_EQ(most_for(search::Level::max, "15+10"), TimeControl::longest);
  EXPECT_EQ(most_for(search::Level::ten, "15+10"), TimeControl::longest);
  EXPECT_EQ(most_for(search::Level::hard, "15+10"), std::nullopt);
  EXPECT_EQ(most_for(search::Level::max, "none"), std::nullopt);
}

TEST_F(Study, AfterAFewGamesACloseMatchIsSuggested) {
  ann_.type("1ll\t7\n");
  for (int game = 1; game <= 3; ++game) {
    ann_.await("Your move")
        .type("4\n")
        .await("2. ")
        .await("Your move")
        .type("R\n")
        .await("resigned");
    if (game < 3) ann_.type("M");
  }
  ann_.await("should be a close match");
}

}  // namespace
}  // namespace inarow::test
