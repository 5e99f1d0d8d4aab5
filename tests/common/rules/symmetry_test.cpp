#include "common/rules/symmetry.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "common/rules/named_opening.hpp"
#include "tests/support/games.hpp"

namespace inarow::test {
namespace {

std::string equivalents_of(const std::string& stones, const char* name) {
  const Game game = game_of("renju", stones);
  const Cell cell = parse_cell(name, game).value();
  const Symmetries symmetries(game.moves());
  std::set<std::string> names;
  for (const Cell other : game.legal_moves()) {
    if (other != cell && symmetries.are_equivalent(cell, other))
      names.insert(cell_name(other, game.rules()));
  }
  std::string text;
  for (const std::string& each : names) text += (text.empty() ? "" : " ") + each;
  return text;
}

TEST(Symmetry, IsTakenAboutTheStonesOwnCentre) {
  EXPECT_EQ(equivalents_of("h8 h9 h7 h6", "g9"), "g6 i6 i9");
  EXPECT_EQ(equivalents_of("h8 h9 h7 h6", "j7"), "f7 f8 j8");
  EXPECT_EQ(equivalents_of("h8 h9 i8 i9", "g9"), "j9");
  EXPECT_EQ(equivalents_of("h8 h9 i8 i9", "j7"), "g7");
  EXPECT_EQ(equivalents_of("h8 i9 j10 i7", "g9"), "");
  EXPECT_EQ(equivalents_of("h8 i9 j10 i7", "j7"), "");
}

/// The cells that `probe` is equivalent to, by turning everything about the mean of four stones.
/// Lengths are in quarters of a cell, so that the mean is whole.
std::set<Cell> plain_equivalents(const std::array<Cell, 4>& stones, Cell probe) {
  constexpr std::array<std::array<int, 4>, 8> matrices{{{1, 0, 0, 1},
                                                        {0, -1, 1, 0},
                                                        {-1, 0, 0, -1},
                                                        {0, 1, -1, 0},
                                                        {1, 0, 0, -1},
                                                        {-1, 0, 0, 1},
                                                        {0, 1, 1, 0},
                                                        {0, -1, -1, 0}}};
  Cell mean;
  for (const Cell stone : stones) mean = {mean.row + stone.row, mean.col + stone.col};
  std::set<Cell> images;
  for (const auto& m : matrices) {
    const auto turned = [&](Cell cell) {
      const int row = 4 * cell.row - mean.row;
      const int col = 4 * cell.col - mean.col;
      return Cell{m[0] * row + m[1] * col + mean.row, m[2] * row + m[3] * col + mean.col};
    };
    const auto lands_on = [&](int from, int to) {
      return turned(stones[from]) == Cell{4 * stones[to].row, 4 * stones[to].col};
    };
    const auto keeps_pair = [&](int i, int j) {
      return (lands_on(i, i) && lands_on(j, j)) || (lands_on(i, j) && lands_on(j, i));
    };
    if (keeps_pair(0, 2) && keeps_pair(1, 3))
      images.insert({turned(probe).row / 4, turned(probe).col / 4});
  }
  return images;
}

TEST(Symmetry, AgreesWithAPlainCheckerOnEveryFourStonesWithin7x7) {
  // On no axis of any of them, so that each symmetry gives it an image of its own.
  constexpr Cell probe{40, 100};
  const auto cell = [](int number) { return Cell{4 + number / 7, 4 + number % 7}; };
  int positions = 0;
  for (int xs = 0; xs < 49 * 49; ++xs) {
    for (int os = 0; os < 49 * 49 && xs / 49 < xs % 49; ++os) {
      if (os / 49 >= os % 49) continue;
      const std::array stones{cell(xs / 49), cell(os / 49), cell(xs % 49), cell(os % 49)};
      if (stones[0] == stones[1] || stones[0] == stones[3] || stones[2] == stones[1] ||
          stones[2] == stones[3])
        continue;
      ++positions;
      std::set<Cell> found;
      for (const Symmetry& symmetry : Symmetries(stones)) found.insert(symmetry(probe));
      ASSERT_EQ(found, plain_equivalents(stones, probe)) << xs << " " << os;
    }
  }
  EXPECT_EQ(positions, (49 * 48 / 2) * (47 * 46 / 2));
}

TEST(NamedOpening, The184WaysToPlaceThreeStonesFallInto26) {
  std::map<std::string, int> ways;
  Game game = game_of("renju+rif", "h8");
  for (const Cell second : game.legal_moves()) {
    ASSERT_TRUE(game.play(second));
    for (const Cell third : game.legal_moves()) {
      ASSERT_TRUE(game.play(third));
      ++ways[named_opening(game).value().code];
      game.undo();
    }
    game.undo();
  }
  ASSERT_EQ(ways.size(), 26U);
  // Three stones in a line are their own mirror image: 6 * 4 + 20 * 8 is 184.
  const std::set<std::string> in_line{"D1", "D8", "D11", "I1", "I11", "I13"};
  for (const auto& [code, count] : ways) EXPECT_EQ(count, in_line.contains(code) ? 4 : 8) << code;
}

TEST(NamedOpening, IsKnownHoweverItIsTurned) {
  EXPECT_EQ(named_opening(game_of("renju", "h8 h9 i9"))->text(), "D4 Kagetsu");
  EXPECT_EQ(named_opening(game_of("renju+soosyrv", "h8 g8 g7 a1"))->text(), "D4 Kagetsu");
  EXPECT_EQ(named_opening(game_of("renju", "h8 i9 i7"))->text(), "I7 Hogetsu");
  EXPECT_EQ(named_opening(game_of("renju", "h8 g7 j10"))->text(), "I13 Suisei");
  for (const char* stones : {"h8 h9", "h8 h10 i9", "h8 h9 a1", "g8 h9 i9"})
    EXPECT_FALSE(named_opening(game_of("renju", stones))) << stones;
  EXPECT_FALSE(named_opening(game_of("gomoku", "h8 h9 i9")));
}

}  // namespace
}  // namespace inarow::test
