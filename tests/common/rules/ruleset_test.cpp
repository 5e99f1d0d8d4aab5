#include <gtest/gtest.h>

#include "tests/support/games.hpp"

namespace inarow {
namespace {

TEST(Ruleset, ASpelledOutPresetIsThatPreset) {
  EXPECT_EQ(test::rules_of("3X3X3").name(), "tictactoe");
  EXPECT_EQ(test::rules_of("7x7x4").name(), "four");
  EXPECT_EQ(test::rules_of("7x6x4+Gravity").name(), "connect4");
  EXPECT_EQ(test::rules_of("15x15x5").name(), "gomoku");
  EXPECT_EQ(test::rules_of("15x15x5+exact"), test::rules_of("GOMOKU-EXACT"));
  EXPECT_EQ(test::rules_of("20x3x20+exact+gravity").name(), "20x3x20+gravity+exact");
}

TEST(Ruleset, AnOpeningRuleFollowsAnyGameAndItsNameKeepsThePreset) {
  EXPECT_EQ(test::rules_of("15x15x5+renju").name(), "renju");
  EXPECT_EQ(test::rules_of("15x15x5+caro+exact").name(), "caro");
  EXPECT_EQ(test::rules_of("15x15x5+caro").name(), "15x15x5+caro");
  EXPECT_EQ(test::rules_of("7x6x4+pie+gravity").name(), "connect4+pie");
  EXPECT_EQ(test::rules_of("Gomoku-Exact+Swap2").name(), "gomoku-exact+swap2");
  EXPECT_EQ(test::rules_of("9x9x5+swap2+renju").name(), "9x9x5+renju+swap2");
}

TEST(Ruleset, ImpossibleOrMisspeltOnesAreRefused) {
  for (const char* text : {"",
                           "chess",
                           "2x3x3",
                           "21x3x3",
                           "3x3x2",
                           "3x4x5",
                           "3x3",
                           "3x3x3x3",
                           "3x3x3+",
                           "3x3x3+renju",
                           "3x3x3+exact+exact",
                           "-3x3x3",
                           "3x3x3++exact",
                           "4294967299x3x3",
                           "15x15x5+caro+gravity",
                           "15x15x6+caro",
                           "renju+caro",
                           "renju+exact",
                           "gomoku+pie+swap2",
                           "gomoku+rif",
                           "19x19x5+renju+soosyrv",
                           "renju+rif+swap2",
                           "+pie",
                           "gomoku+"}) {
    EXPECT_FALSE(Ruleset::parse(text)) << text;
  }
}

}  // namespace
}  // namespace inarow
