#include <gmock/gmock.h>

#include <set>

#include "bot/coach/course.hpp"
#include "bot/coach/review.hpp"
#include "bot/search/tactics.hpp"
#include "tests/bot/search/minimax.hpp"
#include "tests/support/games.hpp"

namespace inarow::client {
namespace {

using search::after;
using search::value_of;
using test::game_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string key_of(const Game& game) {
  std::string key(9, '.');
  for (const Cell cell : game.moves()) key[cell.row * 3 + cell.col] = mark_of(*game.at(cell));
  return key;
}

/// Calls `visit` on each tic-tac-toe position once, and `at_end` on games that between them make
/// every legal move of every position. Returns the number of positions.
template <class Visit, class AtEnd>
std::size_t walk(Visit visit, AtEnd at_end) {
  std::set<std::string> seen;
  for (std::vector<Game> open{Game()}; !open.empty();) {
    const Game game = open.back();
    open.pop_back();
    if (!seen.insert(key_of(game)).second || game.over()) {
      at_end(game);
      continue;
    }
    visit(game);
    for (const Cell move : game.legal_moves()) open.push_back(after(game, move));
  }
  return seen.size();
}

void pass(const Game& /*game*/) {}

std::vector<Cell> keeping_value(test::Minimax& minimax, const Game& game) {
  std::vector<Cell> moves = game.legal_moves();
  std::erase_if(moves, [&](Cell move) {
    return value_of(minimax.score_of(game, move)) != value_of(minimax.score(game));
  });
  return moves;
}

void check_against(test::Minimax& minimax, const Game& position, const MoveReview& move) {
  const Value before = value_of(minimax.score(position));
  const Value then = value_of(minimax.score_of(position, move.cell));
  EXPECT_EQ(move.before.value, before);
  EXPECT_EQ(move.after.value, then);
  EXPECT_EQ(move.mistake(), before != then);
  EXPECT_EQ(move.best, keeping_value(minimax, position));
}

std::string hint_for(std::string_view rules, const std::string& moves) {
  const Game game = game_of(rules, moves);
  search::Budget budget({.nodes = 20'000});
  return hint_text(Analyst().hint(game, budget), game.rules());
}

std::vector<std::string> report_of(std::string_view rules, const std::string& moves,
                                   const search::Limits& limits = {}) {
  const PastGame past{game_of(rules, moves), {"ann", "bo"}};
  return report(review_game(past, limits), past);
}

TEST(Review, AgreesWithExhaustiveSearchOnEveryMoveOfEveryTicTacToePosition) {
  test::Minimax minimax;
  std::set<std::pair<std::string, Cell>> checked;
  const std::size_t positions = walk(pass, [&](const Game& game) {
    for (const MoveReview& move : review_game({game}, {})) {
      const Game position = game.up_to(move.ply - 1);
      if (checked.emplace(key_of(position), move.cell).second)
        check_against(minimax, position, move);
    }
  });
  EXPECT_EQ(positions, 5478U);
  EXPECT_EQ(checked.size(), 16167U);
}

TEST(Review, AgreesWithExhaustiveSearchWithGravityAndExactLines) {
  std::mt19937_64 random(5);
  for (const char* rules : {"4x3x3+gravity", "4x4x3+gravity+exact"}) {
    test::Minimax minimax;
    for (int round = 0; round < 20; ++round) {
      const Game game = test::random_game(random, test::rules_of(rules));
      for (const MoveReview& move : review_game({game}, {})) {
        check_against(minimax, game.up_to(move.ply - 1), move);
      }
    }
  }
}

TEST(Review, NamesEachMistakeAndTheOneThatLost) {
  EXPECT_THAT(
      report_of("tictactoe", "1 2 3 5 7 8"),
      ElementsAre("Move 2 (bo, b3) throws away the draw, and loses. Better: b2.",
                  "Move 3 (ann, c3) throws away the win, and only draws. Better: a2, b2 or a1.",
                  "Move 5 (ann, a1) throws away the draw, and loses. Better: b1.",
                  "Move 5 (ann, a1) lost the game. Every verdict is proved."));
}

TEST(Review, BlamesNoMoveWhereThereWasNoneBetter) {
  EXPECT_THAT(report_of("tictactoe", "5 1 9 3 2 8 4 6 7"),
              ElementsAre(StartsWith("No move is found to have decided")));
  EXPECT_THAT(report_of("4x4x3", "b2 a1 c2 a2 d2").back(), StartsWith("bo never had a move"));
  EXPECT_THAT(report_of("tictactoe", ""), ElementsAre("There are no moves to review."));
}

TEST(Review, TellsWhenTheResultWasNotTheBoards) {
  const auto summary = [](const std::string& moves, Ending ending) {
    const PastGame past{game_of("tictactoe", moves), {"ann", "bo"}, ending};
    return summary_text(review_game(past, {}), past);
  };
  EXPECT_THAT(summary("5 2", {Result::b_wins, Reason::resign}),
              StartsWith("When the game ended, ann had a proved win."));
  EXPECT_THAT(summary("5 1", {Result::a_wins, Reason::timeout}),
              StartsWith("When the game ended, bo had a proved draw."));
  EXPECT_THAT(summary("5 2", {Result::a_wins, Reason::resign}),
              StartsWith("Move 2 (bo, b3) lost the game."));
  EXPECT_THAT(summary("5 2 8", {Result::draw, Reason::agreement}),
              StartsWith("Move 3 (ann, b1) let the last win slip."));
}

TEST(Review, WorksBackFromTheEndAndKeepsEstimatesApartFromProofs) {
  const Game game = game_of("gomoku", "h8 h9 i8 a1 j8 a15 k8 l8 g8");
  std::vector<int> order;
  const Review review = review_game({game}, {.nodes = 60'000},
                                    [&](const MoveReview& move) { order.push_back(move.ply); });
  EXPECT_THAT(order, ElementsAre(9, 8, 7, 6, 5, 4, 3, 2, 1));
  EXPECT_TRUE(review[6].proven());
  EXPECT_EQ(review[6].after.value, Value::win);
  EXPECT_FALSE(review[0].proven());
  EXPECT_THAT(verdict_text(review[0], game.rules()), HasSubstr("an estimate"));
  EXPECT_THAT(
      to_json_line(review[0]),
      StartsWith(R"({"ply":1,"cell":[7,7],"before":"unknown","after":"unknown","proven":false)"));
}

TEST(Review, ClaimsNothingFalseWhenTheBudgetRunsOut) {
  std::mt19937_64 random(9);
  test::Minimax minimax;
  int unknown = 0;
  int proved_in_play = 0;
  for (std::uint64_t nodes = 0; nodes < 400; nodes += 10) {
    const Game game = test::random_game(random, test::rules_of("4x4x3+gravity"));
    for (const MoveReview& move : review_game({game}, {.nodes = nodes})) {
      const Game position = game.up_to(move.ply - 1);
      EXPECT_THAT(move.before.value,
                  testing::AnyOf(Value::unknown, value_of(minimax.score(position))));
      EXPECT_THAT(move.after.value,
                  testing::AnyOf(Value::unknown, value_of(minimax.score_of(position, move.cell))));
      unknown += move.before.value == Value::unknown ? 1 : 0;
      proved_in_play += move.proven() && move.ply + 2 < game.plies() ? 1 : 0;
    }
  }
  EXPECT_GT(unknown, 0) << "the budget did run out";
  EXPECT_GT(proved_in_play, 20) << "and there were claims to check";
}

TEST(Hint, IsABestMoveAndEveryValueIsRightInEveryTicTacToePosition) {
  test::Minimax minimax;
  Analyst analyst;
  const auto check = [&](const Game& game) {
    search::Budget budget({});
    EXPECT_EQ(minimax.score_of(game, analyst.hint(game, budget).move), minimax.score(game));
    const auto values = analyst.values(game, budget);
    EXPECT_EQ(values.size(), game.legal_moves().size());
    for (const auto& [cell, outlook] : values) {
      EXPECT_EQ(outlook.value, value_of(minimax.score_of(game, cell)));
    }
  };
  EXPECT_EQ(walk(check, pass), 5478U);
}

TEST(Hint, GivesEachReasonInAPlayersWords) {
  EXPECT_EQ(hint_for("tictactoe", "1 4 2 5"), "Play c3: it wins the game.");
  EXPECT_EQ(hint_for("tictactoe", "1 5 2"), "Play c3: it blocks a line. Best play draws.");
  EXPECT_THAT(hint_for("tictactoe", "5 2 1 9"),
              testing::EndsWith("makes a fork, two ways to win at once. You win within 2 moves."));
  EXPECT_THAT(hint_for("tictactoe", "1 5 9"), HasSubstr("stops a fork"));
  EXPECT_EQ(hint_for("tictactoe", "1"), "Play b2: it takes the centre. Best play draws.");
  EXPECT_THAT(hint_for("tictactoe", "5"), HasSubstr("takes a corner"));
  EXPECT_EQ(motive_of(Game(), {0, 1}), Motive::edge);
  EXPECT_THAT(hint_for("connect4", "1 7 1 7 1"), StartsWith("Play column 1: it blocks a line."));
  EXPECT_THAT(hint_for("gomoku", "h8"), HasSubstr("an estimate, not a proof"));
}

TEST(Course, TakesExactlyTheKnownAnswers) {
  const std::vector<std::pair<std::string, std::string>> known{{"5", "1379"},     {"1", "5"},
                                                               {"1 5 9", "2468"}, {"5 1 9", "37"},
                                                               {"5 2", "134679"}, {"1 2", "457"}};
  for (const auto& [moves, answers] : known) {
    const Game position = game_of("tictactoe", moves);
    std::string taken;
    for (const Cell cell : position.legal_moves()) {
      Course course;
      while (course.game().moves() != position.moves()) ASSERT_TRUE(course.advance()) << moves;
      if (course.attempt(cell).starts_with("Right")) {
        taken += std::to_string(cell.row * 3 + cell.col + 1);
      } else {
        EXPECT_EQ(course.game().moves(), position.moves());
      }
    }
    EXPECT_EQ(taken, answers) << moves;
  }
}

TEST(Course, IsSolvedByPerfectPlayAndCountsSlips) {
  test::Minimax minimax;
  Course course;
  EXPECT_THAT(course.attempt({2, 2}), HasSubstr("loses: O answers c2, which wins the game"));
  do {
    while (!course.solved()) course.attempt(keeping_value(minimax, course.game()).front());
  } while (course.advance());
  EXPECT_THAT(course.result(), StartsWith("You solved 8 of 9"));
}

}  // namespace
}  // namespace inarow::client
