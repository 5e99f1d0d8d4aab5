#include <gtest/gtest.h>

#include "bot/search/gomoku/transposition_table.hpp"

namespace inarow::search::gomoku {
namespace {

TEST(GomokuTable, AForcedEndKeepsItsDistanceFromThePosition) {
  TranspositionTable table;
  table.store(7, 4, {win_in(9), Bound::lower, one_ply, 12});
  table.store(8, 4, {loss_in(10), Bound::upper, one_ply, no_spot});
  EXPECT_EQ(table.find(7, 2)->score, win_in(7));
  EXPECT_EQ(table.find(8, 6)->score, loss_in(12));
  EXPECT_FALSE(table.find(9, 2));
}

TEST(GomokuTable, TheShallowestFindingGivesWay) {
  TranspositionTable table;
  for (const int key : {5, 2, 4, 3, 1}) table.store(key, 0, {0, Bound::exact, key * one_ply, key});
  EXPECT_FALSE(table.find(2, 0));
  for (const int key : {1, 3, 4, 5}) EXPECT_EQ(table.find(key, 0)->move, key);
}

TEST(GomokuTable, OnlyAForcedEndSettlesADeeperSearch) {
  const Window window = Window::just_above(0);
  EXPECT_TRUE((Finding{50, Bound::lower, 2 * one_ply}.settles(window, 2 * one_ply)));
  EXPECT_FALSE((Finding{50, Bound::lower, 2 * one_ply}.settles(window, 3 * one_ply)));
  EXPECT_FALSE((Finding{50, Bound::upper, 2 * one_ply}.settles(window, one_ply)));
  EXPECT_TRUE((Finding{win_in(9), Bound::lower, 0}.settles(window, 9 * one_ply)));
}

}  // namespace
}  // namespace inarow::search::gomoku
