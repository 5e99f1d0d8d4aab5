#include "bot/engine/gomocup/serve.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

namespace inarow::engine {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

std::vector<std::string> answers(const std::string& commands) {
  std::istringstream in(commands);
  std::stringstream out;
  serve_gomocup(in, out, {}, {.nodes = 2000});
  std::vector<std::string> lines;
  for (std::string line; std::getline(out, line);) lines.push_back(line);
  return lines;
}

/// A `BOARD` command for stones such as "7,7,1 8,8,2".
std::string board(std::string stones) {
  std::ranges::replace(stones, ' ', '\n');
  return "BOARD\n" + stones + "\nDONE\n";
}

/// Commands that are answered with `OK` and the forced move `4,7`.
std::string after_a_block() {
  return "START 15\n" + board("0,7,2 1,7,2 2,7,2 3,7,2 14,0,1 14,7,1 14,14,1");
}

auto a_move() { return MatchesRegex("[0-9]+,[0-9]+"); }
auto error(const char* words) { return AllOf(StartsWith("ERROR "), HasSubstr(words)); }

TEST(Gomocup, AnswersEachCommandOfAGameWhateverTheLineEnds) {
  EXPECT_THAT(answers("ABOUT\r\nINFO folder x\r\nSTART 20\rinfo rule 0\n\nBEGIN\r\nTURN 0,0"),
              ElementsAre(StartsWith(R"(name="inarow", version=")"), "OK", a_move(), a_move()));
}

TEST(Gomocup, CellsAreColumnFirstAndStonesComeInAnyOrder) {
  EXPECT_THAT(answers("RECTSTART 20,6\n" + board("19,1,2 16,1,2 17,1,2 18,1,2 0,0,1 0,5,1 4,3,1")),
              ElementsAre("OK", "15,1"));
}

TEST(Gomocup, RuleOneMakesSixNoWin) {
  const std::string six_or_block =
      board("0,0,1 1,0,1 2,0,1 4,0,1 5,0,1 0,7,2 1,7,2 2,7,2 3,7,2 14,14,2");
  EXPECT_THAT(answers("START 15\n" + six_or_block + "INFO rule 1\n" + six_or_block),
              ElementsAre("OK", "3,0", "4,7"));
}

TEST(Gomocup, UnderRuleOneASixMayBeListedFromEndToEnd) {
  const std::string six =
      board("1,0,1 2,0,1 3,0,1 4,0,1 5,0,1 0,0,1 0,7,2 1,7,2 2,7,2 3,7,2 14,14,2 14,0,2");
  EXPECT_THAT(answers("START 15\n" + six + "INFO rule 1\n" + six),
              ElementsAre("OK", error("already won"), "4,7"));
}

TEST(Gomocup, OtherRulesAreRefusedUntilAKnownOneIsChosen) {
  for (const std::string rule : {"3", "6", "12", "16", "renju"}) {
    EXPECT_THAT(answers("START 15\nINFO rule " + rule + "\nBEGIN\nSTART 15\nINFO rule 0\nBEGIN\n"),
                ElementsAre("OK", error("not supported"), error("not supported"), a_move()));
  }
}

TEST(Gomocup, StartRestartAndTakebackFreeTheirCells) {
  EXPECT_THAT(answers("START 15\nTURN 3,3\nSTART 15\nTURN 3,3\nRESTART\nTURN 3,3\n"),
              ElementsAre("OK", a_move(), "OK", a_move(), "OK", a_move()));
  EXPECT_THAT(answers(after_a_block() + "TAKEBACK 4,7\nTAKEBACK 4,7\nTAKEBACK 3,7\nTURN 4,7\n"),
              ElementsAre("OK", "4,7", "OK", error("no stone"), "OK", "3,7"));
}

TEST(Gomocup, ABadCommandIsNamedAndTheNextIsServed) {
  const std::vector<std::pair<std::string, const char*>> cases{
      {"START 21\n", "21x21"},
      {"START 4\n", "5 in a row"},
      {"START big\n", "'START big'"},
      {"RECTSTART 15\n", "width,height"},
      {"TURN 15,0\n", "15,0 is off the board"},
      {"TURN 4,7\n", "4,7 is taken"},
      {"TURN h8\n", "'h8' is not a cell"},
      {"TURN 1,1" + std::string(5000, ' ') + "2\n", "too long"},
      {"BEGIN\n", "already begun"},
      {"INFO timeout_turn soon\n", "timeout_turn"},
      {board("1,1,1 1,1,2"), "1,1 is taken"},
      {board("1,1,3 2,2,1"), "'1,1,3' is not a stone"},
      {board("1,1,2 2,2,2"), "it has 0 and the opponent 2"}};
  for (const auto& [command, cause] : cases) {
    EXPECT_THAT(answers(after_a_block() + command + "TURN 0,0\n"),
                ElementsAre("OK", "4,7", error(cause), a_move()));
  }
}

TEST(Gomocup, AnUnknownCommandIsNamedWithoutItsControlBytes) {
  EXPECT_THAT(answers("SWAP2\x1b[2J\nSTART 15\n"),
              ElementsAre("UNKNOWN command 'SWAP2 [2J'", "OK"));
}

TEST(Gomocup, NothingIsPlayedBeforeStart) {
  EXPECT_THAT(answers("BEGIN\nRESTART\n" + board("1,1,2")),
              ElementsAre(error("START first"), error("START first"), error("START first")));
}

TEST(Gomocup, EndStopsALongThoughtAndWhatFollowsIsNotRead) {
  std::istringstream in("START 15\nINFO timeout_turn 1000000000\nTURN 7,7\nEND\nNONSENSE\n");
  std::ostringstream out;
  EXPECT_EQ(serve_gomocup(in, out, {}), 0);
  EXPECT_THAT(out.str(), MatchesRegex("OK\n[0-9]+,[0-9]+\n"));
}

TEST(Gomocup, YixinBoardSetsAPositionUpWithoutAMove) {
  EXPECT_THAT(
      answers("INFO max_node -1\nINFO hash_size 1024\nstart 15 15\nyxstop\nyxboard\n"
              "0,7,2\n14,0,1\n1,7,2\n14,7,1\n2,7,2\n14,14,1\ndone\nyxshowforbid\nturn 3,7\n"),
      ElementsAre("OK", "FORBID .", "4,7"));
}

TEST(Gomocup, UnderRenjuItShowsAndAvoidsForbiddenCellsInWhateverOrderTheyCome) {
  // 7,7 is a double three, and the only block of white's four.
  const std::string black = "6,7,1 8,7,1 7,6,1 7,8,1 2,2,1";
  const std::string white = " 3,3,2 4,4,2 5,5,2 6,6,2 14,0,2";
  for (const std::string rule : {"2", "4"}) {
    EXPECT_THAT(answers("START 15\nINFO rule " + rule + "\nYX" + board(black + white) +
                        "YXSHOWFORBID\n" + board(black + white)),
                ElementsAre("OK", "FORBID 0707.", AllOf(a_move(), testing::Ne("7,7"))));
  }
  // The last of black's stones would have been a double three had it come last.
  EXPECT_THAT(answers("START 15\nINFO rule 4\n" +
                      board("6,7,1 8,7,1 7,6,1 7,8,1 7,7,1 0,0,2 0,2,2 0,4,2 0,6,2 0,8,2")),
              ElementsAre("OK", a_move()));
}

TEST(Gomocup, UnderCaroAFiveThatIsShutInHasNotWon) {
  const std::string shut = board("1,0,1 2,0,1 3,0,1 4,0,1 5,0,1 0,0,2 6,0,2 9,9,2 9,11,2 9,13,2");
  EXPECT_THAT(answers("START 15\n" + shut + "INFO rule 8\n" + shut + "INFO rule 9\n" + shut),
              ElementsAre("OK", error("already won"), a_move(), a_move()));
}

TEST(Gomocup, EachStepOfSwap2IsAnswered) {
  const auto answer = [](std::string stones) {
    std::ranges::replace(stones, ' ', '\n');
    return answers("START 15\nINFO rule 1\nSWAP2BOARD\n" + stones + "\nDONE\n").at(1);
  };
  EXPECT_THAT(answer(""), MatchesRegex("[0-9]+,[0-9]+ [0-9]+,[0-9]+ [0-9]+,[0-9]+"));
  EXPECT_EQ(answer("7,7 0,0 7,8"), "SWAP");
  EXPECT_THAT(answer("0,0 7,7 14,14"), a_move());
  EXPECT_EQ(answer("7,7 0,0 7,8 14,0 8,8"), "SWAP");
  EXPECT_THAT(answer("0,0 7,7 14,14 7,8 0,14"), a_move());
  EXPECT_THAT(answer("7,7 0,0"), error("0, 3 or 5 stones"));
}

// Each command waits for the move before it, which by the clock alone would take days.
TEST(Gomocup, YxstopAndMaxDepthEachEndALongThought) {
  const std::string opening = "START 15\nINFO timeout_turn 1000000000\n";
  const std::string position = board("7,7,2 8,8,1 7,8,2");
  for (const std::string& limited : {position + "yxstop\n", "INFO max_depth 2\n" + position}) {
    std::istringstream in(opening + limited + "RESTART\n");
    std::ostringstream out;
    EXPECT_EQ(serve_gomocup(in, out, {}), 0);
    EXPECT_THAT(out.str(), MatchesRegex("OK\n[0-9]+,[0-9]+\nOK\n"));
  }
}

TEST(Gomocup, TheExitStatusTellsOfARefusal) {
  std::istringstream in("START 99\nSTART 15\n");
  std::ostringstream out;
  EXPECT_EQ(serve_gomocup(in, out, {}), 1);
}

}  // namespace
}  // namespace inarow::engine
