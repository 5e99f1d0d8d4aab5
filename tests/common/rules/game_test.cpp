#include <gtest/gtest.h>

#include "tests/support/games.hpp"

namespace inarow {
namespace {

using test::game_of;

TEST(Game, WinOnTheLastFreeCellIsNotADraw) {
  EXPECT_EQ(game_of("tictactoe", "2 1 4 3 9 5 8 6 7").verdict(), Verdict::a_wins);
}

TEST(Game, RefusedMoveNamesItsCauseAndChangesNothing) {
  Game game = game_of("connect4", "1 1 1 1 1 1 2");
  EXPECT_EQ(game.play(game.landing(0)).error(), IllegalMove::column_full);
  EXPECT_EQ(game.play(game.landing(7)).error(), IllegalMove::off_board);
  EXPECT_EQ(game.play({-1, 2}).error(), IllegalMove::off_board);
  EXPECT_EQ(game.play({5, 1}).error(), IllegalMove::occupied);
  EXPECT_EQ(game.play({3, 1}).error(), IllegalMove::floating);
  EXPECT_EQ(game.plies(), 7);
  EXPECT_EQ(game_of("tictactoe", "1 4 2 5 3").play({2, 2}).error(), IllegalMove::game_over);
}

TEST(Game, SixInARowWinsOnlyWithoutExact) {
  const std::string moves = "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1";
  EXPECT_EQ(game_of("gomoku", moves).winning_cells().size(), 6U);
  EXPECT_EQ(game_of("gomoku-exact", moves).verdict(), Verdict::pending);
}

TEST(Game, UndoReopensAFinishedGame) {
  Game game = game_of("tictactoe", "1 4 2 5 3");
  game.undo();
  EXPECT_FALSE(game.over());
  EXPECT_EQ(game.at({0, 2}), std::nullopt);
  EXPECT_EQ(game.to_move(), Side::a);
}

TEST(Notation, RowsCountFromTheBottomAndNoLetterIsSkipped) {
  EXPECT_EQ(parse_cell("A3", Game()), (Cell{0, 0}));
  EXPECT_EQ(parse_cell(" 7 ", Game()), (Cell{2, 0}));
  EXPECT_EQ(parse_cell("i15", game_of("gomoku", "")), (Cell{0, 8}));
  EXPECT_EQ(parse_cell("4", game_of("connect4", "4")), (Cell{4, 3}));
  EXPECT_EQ(parse_cell("2", game_of("3x3x3+gravity", "")), (Cell{2, 1}));
  EXPECT_EQ(cell_name({0, 19}, test::rules_of("20x20x5")), "t20");
}

TEST(Notation, TyposAreNotMoves) {
  for (const char* typo : {"", "0", "10", "b", "bb", "2b", "b-1", "b2x", "b99999999999"}) {
    EXPECT_FALSE(parse_cell(typo, Game())) << typo;
  }
  EXPECT_FALSE(parse_cell("5", game_of("four", "")));
}

TEST(Notation, RefusalsNameTheMove) {
  EXPECT_EQ(explain(IllegalMove::occupied, Cell{1, 1}, Game()), "b2 is taken");
  EXPECT_EQ(explain(IllegalMove::off_board, Cell{-1, 3}, Game()),
            "d4 is off the board, which runs from a1 to c3");
  EXPECT_EQ(explain(IllegalMove::column_full, Cell{0, 3}, game_of("connect4", "")),
            "column 4 is full");
}

}  // namespace
}  // namespace inarow
