#include "bot/engine/runner/dialect.hpp"

#include <gmock/gmock.h>

#include "tests/support/games.hpp"

namespace inarow::engine {
namespace {

using namespace std::chrono_literals;
using test::game_of;
using test::rules_of;
using testing::EndsWith;
using testing::HasSubstr;

TEST(JsonDialect, AsksWithThePositionAndEveryLegalCell) {
  EXPECT_EQ(make_json_dialect()->ask(game_of("4x3x3+gravity", "2"), {250ms}),
            R"({"width":4,"height":3,"k":3,"gravity":true,"exact":false,"moves":[[2,1]],)"
            R"("time_ms":250,"you":"O","board":["....","....",".X.."],)"
            R"("legal":[[2,0],[1,1],[2,2],[2,3]]})"
            "\n");
}

TEST(JsonDialect, TakesTwoWholeNumbersInBracketsAndNothingElse) {
  const auto dialect = make_json_dialect();
  EXPECT_EQ(dialect->hear("[0,2]").cell, (Cell{0, 2}));
  EXPECT_EQ(dialect->hear("[ -1 , 12 ]").cell, (Cell{-1, 12}));
  for (const char* line : {"[", "[]", "0,2", "(0, 2)", "[0,2,1]", "[0.5,2]", "[[0,2]]", "[0,2] !",
                           "[99999999999,0]"}) {
    EXPECT_EQ(dialect->hear(line).kind, Heard::Kind::nonsense) << line;
  }
}

TEST(GomocupDialect, StartsWithTheRuleAndTheBoardsShape) {
  const auto dialect = make_gomocup_dialect();
  EXPECT_EQ(dialect->begin_game(rules_of("gomoku-exact")),
            "INFO rule 1\r\nINFO max_memory 367001600\r\nSTART 15\r\n");
  EXPECT_EQ(dialect->begin_game(rules_of("12x9x5")),
            "INFO rule 0\r\nINFO max_memory 367001600\r\nRECTSTART 12,9\r\n");
}

TEST(GomocupDialect, GivesTheBoardInMoveOrderAndThenOnlyEachNewMove) {
  const auto dialect = make_gomocup_dialect();
  EXPECT_EQ(dialect->ask(game_of("gomoku", "c15 a14 b15"), {100ms}),
            "INFO rule 0\r\nINFO timeout_match 0\r\nINFO timeout_turn 100\r\n"
            "INFO time_left 2147483647\r\nBOARD\r\n2,0,2\r\n0,1,1\r\n1,0,2\r\nDONE\r\n");
  EXPECT_EQ(dialect->hear("3,0").cell, (Cell{0, 3}));
  EXPECT_EQ(dialect->ask(game_of("gomoku", "c15 a14 b15 d15 e13"), {100ms, 60s, 42s}),
            "INFO timeout_turn 100\r\nINFO time_left 42000\r\nTURN 4,2\r\n");
}

TEST(GomocupDialect, GivesTheWholeBoardAgainAfterATakebackAndInEachNewGame) {
  const auto dialect = make_gomocup_dialect();
  EXPECT_THAT(dialect->ask(game_of("gomoku", ""), {}), EndsWith("BOARD\r\nDONE\r\n"));
  dialect->hear("0,0");
  EXPECT_EQ(dialect->begin_again(), "RESTART\r\n");
  EXPECT_THAT(dialect->ask(game_of("gomoku", "a15 b15"), {}), HasSubstr("BOARD"));
  dialect->hear("2,0");
  EXPECT_THAT(dialect->ask(game_of("gomoku", "a15 h8 c15 h9"), {}), HasSubstr("BOARD"));
}

}  // namespace
}  // namespace inarow::engine
