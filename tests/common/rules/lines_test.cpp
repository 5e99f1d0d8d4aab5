#include <gtest/gtest.h>

#include <set>

#include "tests/support/games.hpp"

namespace inarow {
namespace {

constexpr std::array<Cell, 4> directions{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

/// The oracle: walks every run of marks, cell by cell.
std::vector<Cell> scan(const std::set<Cell>& marks, const Ruleset& rules) {
  std::set<Cell> winning;
  for (const Cell start : marks) {
    for (const Cell step : directions) {
      if (marks.contains({start.row - step.row, start.col - step.col})) continue;
      std::vector<Cell> run;
      for (Cell c = start; marks.contains(c); c = {c.row + step.row, c.col + step.col}) {
        run.push_back(c);
      }
      const int length = static_cast<int>(run.size());
      if (length == rules.k() || (length > rules.k() && !rules.exact())) {
        winning.insert(run.begin(), run.end());
      }
    }
  }
  return {winning.begin(), winning.end()};
}

void expect_agreement(const std::set<Cell>& marks, const Ruleset& rules) {
  Board board(rules);
  for (const Cell cell : marks) board.toggle(Side::b, cell);
  const std::vector<Cell> expected = scan(marks, rules);
  ASSERT_EQ(board.line_cells(Side::b), expected) << rules.name();
  ASSERT_EQ(board.has_line(Side::b), !expected.empty()) << rules.name();
  ASSERT_FALSE(board.has_line(Side::a));
}

TEST(Lines, AgreeWithACellScanOnEverySizeAndLength) {
  std::mt19937_64 random(1);
  for (int width = 3; width <= 20; ++width) {
    for (int height = 3; height <= 20; ++height) {
      for (int k = 3; k <= std::max(width, height); ++k) {
        // Longer lines need a fuller board to appear at all.
        const int percent = 100 - test::random_int(random, 100, 240) / k;
        std::set<Cell> marks;
        for (int i = 0; i < width * height; ++i) {
          if (test::random_int(random, 1, 100) <= percent) marks.insert({i / width, i % width});
        }
        const bool exact = random() % 2 == 0;
        expect_agreement(
            marks, Ruleset::make(width, height, k, Variant().with(Rule::exact, exact)).value());
      }
    }
  }
}

TEST(Lines, AreFoundAtEveryPlaceAndNeverWrapRoundAnEdge) {
  // Sizes that just fill, or just overflow, one word and four.
  for (const char* name : {"8x7x4", "3x20x3", "16x3x3", "13x4x4", "8x8x5+exact", "16x15x5",
                           "13x19x6", "20x20x5", "20x20x20"}) {
    const Ruleset rules = test::rules_of(name);
    for (int i = 0; i < rules.cells(); ++i) {
      for (const Cell step : directions) {
        std::set<Cell> marks;
        // Walking in bit order, as a shift does, carries a run over an edge into the next column.
        const int stride = step.col * rules.height() + step.row;
        for (int n = 0, at = i; n < rules.k() && at >= 0 && at < rules.cells(); ++n, at += stride) {
          marks.insert({at % rules.height(), at / rules.height()});
        }
        expect_agreement(marks, rules);
      }
    }
  }
}

TEST(Lines, RandomGamesEndExactlyWhenTheScanFindsALine) {
  std::mt19937_64 random(2);
  for (int round = 0; round < 400; ++round) {
    const Game game = test::random_game(random, test::random_rules(random));
    BySide<std::set<Cell>> marks;
    for (int ply = 0; ply + 1 < game.plies(); ++ply)
      marks[side_after(ply)].insert(game.moves()[ply]);
    ASSERT_TRUE(scan(marks.a, game.rules()).empty() && scan(marks.b, game.rules()).empty());

    std::set<Cell>& last = marks[other(game.to_move())];
    last.insert(game.moves().back());
    ASSERT_EQ(game.winning_cells(), scan(last, game.rules())) << game.rules().name();
    ASSERT_EQ(game.verdict() == Verdict::draw, game.winning_cells().empty());
  }
}

}  // namespace
}  // namespace inarow
