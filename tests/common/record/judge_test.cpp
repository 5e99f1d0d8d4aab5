#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "client/cli/commands.hpp"

namespace inarow::test {
namespace {

using testing::HasSubstr;

class Judge : public testing::Test {
 protected:
  Judge() { std::filesystem::create_directory(folder_); }
  ~Judge() override {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  /// Runs `inarow judge` and returns what it prints.
  std::string run(std::string path, std::string game = "tictactoe") {
    std::string program = "inarow";
    std::string command = "judge";
    std::string flag = "--game";
    std::vector<char*> arguments{program.data(), command.data(), flag.data(), game.data(),
                                 path.data()};
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    status_ = cli::run({"inarow", "", ""}, static_cast<int>(arguments.size()), arguments.data(),
                       client::add_judge_command);
    errors_ = testing::internal::GetCapturedStderr();
    return testing::internal::GetCapturedStdout();
  }

  std::string judge(const std::string& games, const std::string& game = "tictactoe") {
    std::ofstream(file_) << games;
    return run(file_, game);
  }

  std::filesystem::path folder_ = testing::TempDir() + "judge-" + std::to_string(::getpid());
  std::string file_ = folder_ / "games.txt";
  int status_ = -1;
  std::string errors_;
};

TEST_F(Judge, AnswersTheExamplesOfLeetCode1275) {
  EXPECT_EQ(judge("[[0,0],[2,0],[1,1],[2,1],[2,2]]\n"
                  "[[0,0],[1,1],[0,1],[0,2],[1,0],[2,0]]\n"
                  "[[0,0],[1,1],[2,0],[1,0],[1,2],[2,1],[0,1],[0,2],[2,2]]\n"
                  "[[0,0],[1,1]]\n"),
            "A\nB\nDraw\nPending\n");
  EXPECT_EQ(status_, 0);
  EXPECT_EQ(errors_, "");
}

TEST_F(Judge, WinOnTheLastFreeCellIsNotADraw) { EXPECT_EQ(judge("2 1 4 3 9 5 8 6 7"), "A\n"); }

TEST_F(Judge, AnIllegalGameKeepsItsPlaceAndFailsTheRun) {
  EXPECT_EQ(judge("[]\n\nb2 a1 c3 b2\n1 4 2 5 3\n"), "Pending\nIllegal\nA\n");
  EXPECT_EQ(status_, 1);
  EXPECT_EQ(errors_, file_ + ":3: move 4 (b2): the cell is taken\n");
}

TEST_F(Judge, GoesByTheMovesAndTheFilesOwnRules) {
  EXPECT_EQ(judge("1212121\n"
                  R"({"game":"tictactoe","moves":[[1,1]],"result":"A","reason":"resign"})",
                  "connect4"),
            "A\nPending\n");
}

TEST_F(Judge, AForbiddenMoveEndsTheGameForO) {
  const std::string foul = "g8 a1 i8 a3 h7 a5 h9 a7 h8";
  EXPECT_EQ(judge(foul + "\n" + foul + " b1\n", "renju"), "B\nIllegal\n");
  EXPECT_THAT(errors_, HasSubstr("move 9 was forbidden"));
}

TEST_F(Judge, AFileOfAnUnknownKindGetsOneRefusal) {
  EXPECT_EQ(judge("<?xml version='1.0'?>\n<games>\n<move>h8 h9</move>\n3\n</games>\n", "renju"),
            "Illegal\n");
  EXPECT_THAT(errors_, testing::MatchesRegex("[^\n]*:1: this is no kind of game file[^\n]*\n"));
  EXPECT_EQ(status_, 1);
}

TEST_F(Judge, BadLinesEachKeepTheirPlaceInAFileOfGames) {
  EXPECT_EQ(judge("my games\nfrom May\nb2\noops\n"), "Illegal\nIllegal\nPending\nIllegal\n");
  EXPECT_EQ(judge("h8 h9\nh8 i9\n"), "Illegal\nIllegal\n");
}

TEST_F(Judge, AnEmptyFileGetsANoteButDoesNotFail) {
  EXPECT_EQ(judge(""), "");
  EXPECT_EQ(errors_, file_ + ": there are no games\n");
  EXPECT_EQ(status_, 0);
}

TEST_F(Judge, SaysWhyAFileCannotBeRead) {
  EXPECT_EQ(run(file_), "");
  EXPECT_THAT(errors_, HasSubstr("cannot read " + file_ + ": No such file"));
  EXPECT_EQ(run(folder_), "");
  EXPECT_THAT(errors_, HasSubstr("Is a directory"));
  EXPECT_EQ(status_, 1);
}

TEST_F(Judge, AnUnknownGameIsWrongUsage) {
  EXPECT_EQ(judge("b2", "chess"), "");
  EXPECT_EQ(status_, 2);
}

}  // namespace
}  // namespace inarow::test
