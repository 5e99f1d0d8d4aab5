#include <gtest/gtest.h>

#include "bot/house/kept_files.hpp"
#include "bot/house/quick_answers.hpp"
#include "tests/support/games.hpp"

namespace inarow::bot {
namespace {

Refusal refusal_of_file(const std::string& content) {
  v1::Study study;
  v1::Study::File& file = *study.mutable_read();
  *file.mutable_ruleset() = wire::write(test::rules_of("gomoku"));
  file.set_content(content);
  return KeptFiles().answer(1, study).error();
}

TEST(HouseRefusals, AFilesFaultComesWithItsLineAndItsMove) {
  const Refusal twice = refusal_of_file("(;GM[4]SZ[15];B[hh]\n;W[hh])");
  EXPECT_EQ(twice.reason, "line 2: move 2 (W[hh]): the cell is taken");
  EXPECT_EQ(twice.details.cause, v1::CAUSE_ILLEGAL_MOVE);
  EXPECT_EQ(twice.details.move_code, v1::ERROR_CODE_OCCUPIED);
  EXPECT_EQ(twice.details.words, "W[hh]");
  EXPECT_EQ(twice.details.line, 2);
  EXPECT_EQ(twice.details.ply, 2);
  EXPECT_EQ(refusal_of_file("h8 " + std::string(500, 'z')).details.words, std::string(40, 'z'));
  EXPECT_EQ(refusal_of_file("(;GM[4]").details.cause, v1::CAUSE_CUT_SHORT);
  EXPECT_EQ(refusal_of_file("").details.cause, v1::CAUSE_NO_GAME);
}

TEST(HouseRefusals, AnIllegalPositionNamesItsMoveOrItsRules) {
  v1::Position position;
  *position.mutable_ruleset() = wire::write(test::rules_of("connect4"));
  for (int disc = 0; disc < 7; ++disc) position.add_moves()->set_col(0);
  const RefusalDetails full = board_for(position).error().details;
  EXPECT_EQ(full.move_code, v1::ERROR_CODE_COLUMN_FULL);
  EXPECT_EQ(full.ply, 7);
  EXPECT_EQ(full.line, 0);
  position.mutable_ruleset()->set_width(99);
  EXPECT_EQ(board_for(position).error().details.cause, v1::CAUSE_BOARD_SIZE);
}

}  // namespace
}  // namespace inarow::bot
