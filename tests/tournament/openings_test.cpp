#include "common/record/openings.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tests/support/games.hpp"

namespace inarow {
namespace {

using test::rules_of;
using testing::ElementsAre;

Read<OpeningFile> openings_in(const std::string& text, const char* game = "gomoku") {
  std::istringstream stream(text);
  return read_openings(stream, rules_of(game));
}

std::string fault_in(const std::string& text, const char* game = "gomoku") {
  const auto read = openings_in(text, game);
  return read ? "none" : std::to_string(read.error().line) + ": " + read.error().message;
}

TEST(Openings, OffsetsCountFromTheCentreColumnFirst) {
  const Opening expected{{7, 7}, {6, 9}};
  EXPECT_THAT(openings_in("0,0, 2,-1\n")->openings, ElementsAre(expected));
  EXPECT_THAT(openings_in("\xEF\xBB\xBF# two\r\n\r\n 0,0,+2,-1, # stones\r\n")->openings,
              ElementsAre(expected));
  EXPECT_THAT(openings_in("0,0\n", "20x20x5")->openings, ElementsAre(Opening{{10, 10}}));
}

TEST(Openings, MoveListsAreReadToo) {
  EXPECT_THAT(openings_in("h8 j9\n[[0,0]]\n")->openings,
              ElementsAre(Opening{{7, 7}, {6, 9}}, Opening{{0, 0}}));
  EXPECT_THAT(openings_in("5, 1\n", "tictactoe")->openings, ElementsAre(Opening{{1, 1}, {0, 0}}));
  EXPECT_THAT(openings_in("44\n", "connect4")->openings, ElementsAre(Opening{{5, 3}, {4, 3}}));
}

TEST(Openings, TurnedMirroredAndTransposedOnesAreLeftOut) {
  const OpeningFile file = openings_in("1\n3\n9\n2\n4\n1 5 2\n2 5 1\n5 1 2\n", "tictactoe").value();
  EXPECT_EQ(file.openings.size(), 4U);
  EXPECT_EQ(file.repeats, 4);
  EXPECT_EQ(openings_in("1\n7\n2\n", "connect4")->repeats, 1);
}

TEST(Openings, AFaultIsNamedWithItsLine) {
  EXPECT_EQ(fault_in("0,0\n1,1, 1,1\n"), "2: move 2 (1,1): the cell is taken");
  EXPECT_EQ(fault_in("0,0, 1\n"), "1: offsets come in pairs, and the last has no dy");
  EXPECT_EQ(fault_in("0,0\nh8\n"), "2: 'h8' is not an offset from the centre");
  EXPECT_THAT(fault_in("8,0\n"), testing::HasSubstr("off the board"));
  EXPECT_EQ(fault_in("1 4 2 5 3\n", "tictactoe"), "1: this game is over, so it is no opening");
  EXPECT_EQ(fault_in("\n# nothing\n"), "1: there is no opening in this file");
}

TEST(Openings, ANumberOrAnOfferCannotBeSet) {
  EXPECT_THAT(fault_in("h8\nh8 h9 i9 swap g9 count 2\n", "renju+soosyrv"),
              testing::StartsWith("2: a start holds only stones, so 'count 2' cannot be set"));
  EXPECT_THAT(fault_in("h8 h9 i9 g9 offer i7\n", "renju+rif"), testing::HasSubstr("'offer i7'"));
}

TEST(Openings, ChoicesThatLimitNoStoneAreLeftOut) {
  EXPECT_THAT(openings_in("h8 h9 i9 two g9 j8 swap\n", "gomoku+swap2").value().openings,
              ElementsAre(Opening{{7, 7}, {6, 7}, {6, 8}, {6, 6}, {7, 9}}));
  const std::string record = R"({"game":"renju+rif","moves":"h8 h9 i9 g9 offer i7 offer j8 j8"})";
  EXPECT_THAT(openings_in(record, "renju").value().openings,
              ElementsAre(Opening{{7, 7}, {6, 7}, {6, 8}, {6, 6}, {7, 9}}));
}

TEST(Openings, GomocupsOwnAreRead) {
  const char* const data = std::getenv("INAROW_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "INAROW_TEST_DATA is not set";
  std::ifstream file(std::string(data) + "/gomoku/openings/gomocup2024_freestyle15.txt");
  EXPECT_EQ(read_openings(file, rules_of("gomoku")).value().openings.size(), 12U);
}

TEST(Openings, RandomOnesAreAllThatDifferUnderSymmetry) {
  EXPECT_EQ(random_openings({}, 1, 100, 7).size(), 3U);
  EXPECT_EQ(random_openings({}, 2, 100, 7).size(), 12U);
  EXPECT_EQ(random_openings(rules_of("connect4"), 2, 100, 7).size(), 25U);
  EXPECT_TRUE(random_openings({}, 9, 100, 7).empty());
}

TEST(Openings, ASeedDecidesTheRandomOnes) {
  const Ruleset gomoku = rules_of("gomoku");
  EXPECT_EQ(random_openings(gomoku, 4, 50, 1).size(), 50U);
  EXPECT_EQ(random_openings(gomoku, 4, 50, 1), random_openings(gomoku, 4, 50, 1));
  EXPECT_NE(random_openings(gomoku, 4, 50, 1), random_openings(gomoku, 4, 50, 2));
}

}  // namespace
}  // namespace inarow
