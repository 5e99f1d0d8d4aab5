#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdio>
#include <string>

namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

struct Outcome {
  std::string output;
  int status = 0;
};

/// Runs the real program on `input`, which may have `\n` in it. Standard error is dropped.
Outcome solve(const std::string& options, const std::string& input) {
  const std::string command =
      "printf '" + input + "' | '" INAROW_BOT_PATH "' solve " + options + " 2>/dev/null";
  // NOLINTNEXTLINE(bugprone-command-processor): the command is a pipeline.
  FILE* pipe = popen(command.c_str(), "r");
  if (pipe == nullptr) return {.status = -1};
  Outcome outcome;
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) outcome.output += static_cast<char>(c);
  const int status = pclose(pipe);
  outcome.status = WEXITSTATUS(status);
  return outcome;
}

TEST(SolveCommand, GivesValuePliesAndBestMove) {
  // After a corner, only the centre holds the draw.
  const Outcome outcome = solve("--json", "[[0,0]]\\n");
  EXPECT_THAT(outcome.output, HasSubstr(R"({"value":"draw","plies":8,"best":[1,1],)"));
  EXPECT_EQ(outcome.status, 0);
}

TEST(SolveCommand, AnswersEveryLineEvenAfterAnIllegalOne) {
  const Outcome outcome = solve("", R"(1 4 2 5\n5 5\n1 4 2 5 3\n)");
  EXPECT_EQ(outcome.output,
            "win for X in 1 ply; best move c3\nillegal\nloss for O in 0 plies; the game is over\n");
  EXPECT_EQ(outcome.status, 1);
}

TEST(SolveCommand, NamesAnIllegalMoveInJson) {
  EXPECT_THAT(solve("--json", "b2 b2\\n").output, MatchesRegex(R"(\{"error":"move 2 .*taken"\}.)"));
}

TEST(SolveCommand, SaysUnknownWhenTimeRunsOut) {
  const Outcome outcome = solve("--game gomoku --time 5ms --json", "[]\\n");
  EXPECT_THAT(outcome.output, HasSubstr(R"({"value":"unknown","plies":null,"best":null,)"));
  EXPECT_EQ(outcome.status, 0);
}

TEST(SolveCommand, TakesMemoryWithOrWithoutAUnit) {
  for (const std::string size : {"1", "16M", "16mb", "1GiB"}) {
    EXPECT_EQ(solve("--memory " + size, "[]\\n").status, 0) << size;
  }
  for (const std::string size : {"0", "lots", "16K", "99999999999M", "2000G"}) {
    EXPECT_EQ(solve("--memory " + size, "[]\\n").status, 2) << size;
  }
}

}  // namespace
