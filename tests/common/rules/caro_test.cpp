#include <gtest/gtest.h>

#include "tests/support/diagrams.hpp"

namespace inarow::test {
namespace {

bool has_won(std::string_view rules, const std::string& own, const std::string& opposing) {
  Board board(rules_of(rules));
  for (const Cell cell : cells_of(own)) board.toggle(Side::a, cell);
  for (const Cell cell : cells_of(opposing)) board.toggle(Side::b, cell);
  return board.has_line(Side::a);
}

TEST(Caro, FiveDoNotWinBetweenTwoOpposingStones) {
  for (const char* rules : {"caro", "15x15x5+caro"}) {
    EXPECT_FALSE(has_won(rules, "b1 c1 d1 e1 f1", "a1 g1"));
    EXPECT_FALSE(has_won(rules, "b2 c3 d4 e5 f6", "a1 g7"));
    EXPECT_TRUE(has_won(rules, "b1 c1 d1 e1 f1", "a1 h1"));
  }
}

TEST(Caro, TheEdgeNeverBlocks) {
  EXPECT_TRUE(has_won("caro", "a1 b1 c1 d1 e1", "f1"));
  EXPECT_TRUE(has_won("caro", "a11 a12 a13 a14 a15", "a10 b1"));
  EXPECT_TRUE(has_won("caro", "b1 b2 b3 b4 b5", "b6 a15"));
  // One word holds this board, and five steps along its diagonals are more than a word.
  EXPECT_EQ(game_of("5x11x5+caro", "a1 a11 b2 b11 c3 c11 d4 d11 e5").verdict(), Verdict::a_wins);
}

TEST(Caro, SixWinEvenShutInUnlessTheGameIsExact) {
  EXPECT_TRUE(has_won("15x15x5+caro", "b1 c1 d1 e1 f1 g1", "a1 h1"));
  EXPECT_FALSE(has_won("caro", "b1 c1 d1 e1 f1 g1", ""));
}

TEST(Caro, EveryCellOfThePublicPositionsGetsItsAnswer) {
  const auto path = public_data("renju/caro_wins.txt");
  if (!path) GTEST_SKIP() << no_public_data;
  for (const auto& row : table_at(*path)) {
    for (const bool wins : {true, false}) {
      for (const Cell cell : cells_of(row[wins ? 4 : 5])) {
        const std::string name = cell_name(cell, rules_of("caro"));
        EXPECT_EQ(has_won(row[1] == "9" ? "caro" : "15x15x5+caro", row[2] + " " + name, row[3]),
                  wins)
            << row[0] << " " << name;
      }
    }
  }
}

}  // namespace
}  // namespace inarow::test
