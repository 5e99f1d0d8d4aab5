#include "bot/search/gomoku/position.hpp"

#include <gtest/gtest.h>

#include <memory>

#include "bot/search/gomoku/evaluator.hpp"
#include "bot/search/gomoku/threats.hpp"
#include "tests/bot/gomoku/boards.hpp"

namespace inarow::search::gomoku {
namespace {

using test::random_int;

std::unique_ptr<Position> position_of(const Game& game) {
  auto position = std::make_unique<Position>(game.rules());
  position->follow(game);
  return position;
}

Score estimate_of(const Game& game) {
  const auto position = std::make_unique<Position>(game.rules());
  Evaluator evaluator(*position);
  position->follow(game);
  return evaluator.estimate();
}

/// By the rules engine alone: the cells that would give `side` a winning line.
int winning_cells(Board& board, const Ruleset& rules, Side side) {
  int count = 0;
  for (int spot = 0; spot < rules.cells(); ++spot) {
    const Cell cell{spot / rules.width(), spot % rules.width()};
    if (board.at(cell)) continue;
    board.toggle(side, cell);
    if (board.has_line(side)) ++count;
    board.toggle(side, cell);
  }
  return count;
}

void expect_threats_of_the_rules(const Position& position, const Game& game, Side side) {
  Board board(game.rules());
  for (const Cell cell : game.moves()) board.toggle(*game.at(cell), cell);
  const int fives = winning_cells(board, game.rules(), side);
  EXPECT_EQ(position.count(side, Threat::five), fives);
  if (fives > 0) return;
  for (const Cell cell : game.legal_moves()) {
    board.toggle(side, cell);
    const int made = winning_cells(board, game.rules(), side);
    board.toggle(side, cell);
    const Spot spot = position.geometry().spot(cell);
    EXPECT_EQ(position.profile(side, spot).threat() >= Threat::four, made >= 1);
    EXPECT_EQ(position.spots(side, Threat::open_four).contains(spot), made >= 2);
  }
}

TEST(GomokuPosition, KnowsTheFivesAndFoursThatTheRulesEngineFinds) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 40; ++round) {
    const Ruleset rules = test::without_gravity(test::random_rules(random, 10));
    SCOPED_TRACE(rules.name());
    const auto position = std::make_unique<Position>(rules);
    // Each game is reached from the last, so that undoing is tested too.
    for (int visit = 0; visit < 4; ++visit) {
      const Game game = test::unfinished_game(random, rules, random_int(random, 0, rules.cells()));
      position->follow(game);
      for (const Side side : both_sides) expect_threats_of_the_rules(*position, game, side);
    }
  }
}

/// Of one free cell, from the cells of the game alone.
Shape shape_in(const Game& game, Shapes& shapes, Side side, Cell cell, Cell step) {
  constexpr int middle = 31;
  LineBits line{.blocked = ~std::uint64_t{0}};
  for (int i = -Ruleset::max_side; i <= Ruleset::max_side; ++i) {
    const Cell at{cell.row + i * step.row, cell.col + i * step.col};
    if (!game.rules().contains(at)) continue;
    const std::uint64_t bit = std::uint64_t{1} << (middle + i);
    if (game.at(at) == side) line.own |= bit;
    if (game.at(at) == other(side)) line.opposing |= bit;
    if (game.at(at) != other(side)) line.blocked &= ~bit;
  }
  return shapes.at(line, middle);
}

TEST(GomokuPosition, KeepsEveryShapeRightAsMovesArePlayed) {
  std::mt19937_64 random(5);
  for (const char* name : {"gomoku", "renju", "caro", "20x20x5+exact", "20x20x20", "7x3x3"}) {
    const Game game = test::unfinished_game(random, test::rules_of(name), 120);
    const auto position = position_of(game);
    for (const Side side : both_sides) {
      Shapes shapes(game.rules(), side);
      for (const Spot spot : position->free_spots()) {
        const Cell cell = position->geometry().cell(spot);
        for (int direction = 0; direction < direction_count; ++direction) {
          ASSERT_EQ(position->shape(side, spot, direction),
                    shape_in(game, shapes, side, cell, directions[direction]))
              << name << ", spot " << spot;
        }
      }
    }
  }
}

TEST(GomokuPosition, EveryMoveButADefenceAllowsAnOpenFour) {
  std::mt19937_64 random(2);
  int threats = 0;
  for (int round = 0; round < 1500; ++round) {
    const Ruleset rules = test::rules_of(round % 2 == 0 ? "9x9x5" : "9x8x4+exact");
    const auto position = position_of(test::unfinished_game(random, rules, 12 + round % 25));
    if (evident_score(*position, 0) || must_block(*position)) continue;
    if (!threatened(*position)) continue;
    ++threats;
    for (const Spot move : position->free_spots() - defences(*position)) {
      position->play(move);
      EXPECT_EQ(evident_score(*position, 0), win_in(3));
      position->undo();
    }
  }
  EXPECT_GT(threats, 20);
}

TEST(GomokuEvaluator, FollowingAPositionGivesWhatStartingAfreshDoes) {
  std::mt19937_64 random(3);
  const Ruleset rules = test::rules_of("gomoku");
  const auto position = std::make_unique<Position>(rules);
  Evaluator evaluator(*position);
  const Game whole = test::unfinished_game(random, rules, 80);
  for (int visit = 0; visit < 30; ++visit) {
    Game game = whole.up_to(random_int(random, 0, 20));
    ASSERT_TRUE(game.play(game.legal_moves().at(visit)));
    position->follow(game);
    EXPECT_EQ(evaluator.estimate(), estimate_of(game));
  }
}

TEST(GomokuEvaluator, TurningTheBoardChangesNothing) {
  std::mt19937_64 random(4);
  const Game game = test::unfinished_game(random, test::rules_of("13x10x5"), 40);
  Game turned(test::rules_of("10x13x5"));
  for (const Cell cell : game.moves()) ASSERT_TRUE(turned.play({cell.col, 9 - cell.row}));
  EXPECT_EQ(estimate_of(turned), estimate_of(game));
}

TEST(GomokuEvaluator, MarksTogetherInTheMiddleBeatMarksInTheCorners) {
  EXPECT_GT(estimate_of(test::game_of("gomoku", "h8 a1 i8 o1 h9 a15")), score_per_logit);
  EXPECT_LT(estimate_of(test::game_of("gomoku", "h8 a1 i8 o1 h9")), -score_per_logit);
}

}  // namespace
}  // namespace inarow::search::gomoku
