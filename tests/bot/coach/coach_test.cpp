#include <gmock/gmock.h>

#include <set>

#include "bot/coach/course.hpp"
#include "bot/coach/engines_choice.hpp"
#include "bot/coach/player_summary.hpp"
#include "bot/coach/review_text.hpp"
#include "bot/search/board/tactics.hpp"
#include "tests/bot/search/duel.hpp"
#include "tests/bot/search/minimax.hpp"
#include "tests/support/games.hpp"

namespace inarow {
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
  EXPECT_EQ(move.clear_mistake(), before != then);
  if (!move.among_worst) {
    EXPECT_EQ(move.best, keeping_value(minimax, position));
    return;
  }
  EXPECT_EQ(before, Value::loss);
  EXPECT_GT(minimax.score_of(position, move.best.at(0)), minimax.score_of(position, move.cell));
}

Review review_game(const PastGame& past, const search::Limits& limits,
                   const ReviewProgress& on_progress = {}) {
  Analyst analyst({.memory_bytes = std::size_t{4} << 20U});
  search::Budget budget(limits);
  return review_game(analyst, past, budget, on_progress);
}

std::string hint_for(std::string_view rules, const std::string& moves) {
  const Game game = game_of(rules, moves);
  search::Budget budget({.nodes = 20'000});
  Analyst analyst;
  return hint_text(hint_for(analyst, game, budget), game.rules());
}

std::vector<std::string> report_of(std::string_view rules, const std::string& moves,
                                   const search::Limits& limits = {}) {
  const PastGame past{game_of(rules, moves), {"ann", "bo"}};
  return report(review_game(past, limits), past);
}

TEST(Review, AgreesWithExhaustiveSearchOnEveryMoveOfEveryTicTacToePosition) {
  test::Minimax minimax;
  Analyst analyst;
  std::set<std::pair<std::string, Cell>> checked;
  const std::size_t positions = walk(pass, [&](const Game& game) {
    search::Budget budget({});
    for (const MoveReview& move : review_game(analyst, {game}, budget)) {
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
      ElementsAre(
          "Move 2 (bo, b3) throws away the draw, and loses. Better: b2. X wins by b2 c1 a2 c2 a1.",
          "Move 3 (ann, c3) throws away the win, and only draws. Better: a2, b2 or a1. "
          "O holds with b2.",
          "Move 5 (ann, a1) throws away the draw, and loses. Better: b1. O wins by b1.",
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
  const Review review =
      review_game({game}, {.nodes = 60'000}, [&](int moves) { order.push_back(moves); });
  EXPECT_THAT(order, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9));
  EXPECT_TRUE(review[6].proven());
  EXPECT_EQ(review[6].after.value, Value::win);
  EXPECT_FALSE(review[0].proven());
  EXPECT_THAT(verdict_text(review[0], game.rules()), HasSubstr("an estimate"));
  EXPECT_THAT(
      to_json_line(review[0], {game}),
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

/// Between weak levels, whose games have many turns of fortune.
Game eventful_game(const char* rules, std::uint64_t seed) {
  return test::play_out(game_of(rules, ""), *search::make_player({search::Level::two, seed}),
                        *search::make_player({search::Level::three, seed + 1}), {});
}

void expect_agreement(const MoveReview& move, const MoveReview& next) {
  EXPECT_EQ(move.after.for_opponent().value, next.before.value);
  EXPECT_NEAR(move.after.for_opponent().score, next.before.score, 1e-9);
}

void expect_sound(const MoveReview& move, Game position) {
  EXPECT_LE(move.after.score, move.before.score + 1e-9) << "no move improves on its position";
  if (move.before.value == Value::loss) {
    EXPECT_EQ(move.after.value, Value::loss);
  }
  if (move.after.value == Value::win) {
    EXPECT_EQ(move.before.value, Value::win);
  }
  if (move.mistake()) {
    EXPECT_THAT(move.best, testing::Not(testing::Contains(move.cell)));
  }
  position.play(move.cell).value();
  for (const Cell cell : move.punishment) EXPECT_TRUE(position.play(cell));
}

TEST(Review, NeverDisagreesWithItselfHoweverLittleTimeItHas) {
  int proved_beside_estimated = 0;
  std::uint64_t seed = 0;
  for (const char* rules : {"gomoku", "renju", "caro", "four", "connect4", "9x6x4+gravity"}) {
    for (const std::uint64_t nodes : {0, 300, 3000, 30'000}) {
      for (int round = 0; round < 3; ++round) {
        SCOPED_TRACE(std::string(rules) + ", seed " + std::to_string(seed += 2));
        const Game whole = eventful_game(rules, seed);
        const Game game = whole.up_to(whole.plies() - round);
        const Review review = review_game({game}, {.nodes = nodes});
        for (const MoveReview& move : review) {
          SCOPED_TRACE(move.ply);
          expect_sound(move, game.up_to(move.ply - 1));
          if (move.ply < game.plies()) expect_agreement(move, review[move.ply]);
          proved_beside_estimated += move.before.proven() != move.after.proven() ? 1 : 0;
        }
      }
    }
  }
  EXPECT_GT(proved_beside_estimated, 50);
}

TEST(Review, ProvesEveryMoveOfConnectFour) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Review review = review_game({eventful_game("connect4", seed)}, {.nodes = 20'000'000});
    EXPECT_TRUE(std::ranges::all_of(review, &MoveReview::proven)) << seed;
    EXPECT_THAT(review.front().best, ElementsAre(Cell{5, 3}));
  }
}

TEST(EnginesChoice, OnASolvedBoardIsAnyOfTheFewMovesThatKeepTheValue) {
  std::mt19937_64 random(7);
  test::Minimax minimax;
  std::set<bool> seen;
  for (int round = 0; round < 60; ++round) {
    const Game game = test::random_game(random, test::rules_of("4x4x3+gravity+exact"));
    for (const MoveReview& move : review_game({game}, {})) {
      if (!move.engines_choice) continue;
      const Game position = game.up_to(move.ply - 1);
      const std::vector<Cell> good = keeping_value(minimax, position);
      EXPECT_EQ(*move.engines_choice, std::ranges::count(good, move.cell) == 1);
      EXPECT_LE(2 * good.size(), position.legal_moves().size());
      EXPECT_EQ(search::obvious_move(position), std::nullopt);
      EXPECT_GT(move.ply, 4);
      seen.insert(*move.engines_choice);
    }
  }
  EXPECT_THAT(seen, ElementsAre(false, true));
}

TEST(EnginesChoice, OnALargeBoardLeavesOutTheMovesThatSayNothing) {
  const auto of_last = [](const std::string& moves, Outlook before, bool is_searched = true) {
    const Game game = game_of("gomoku", moves);
    const MoveReview move{.ply = game.plies(), .cell = game.moves().back(), .before = before};
    return is_engines_choice(game.up_to(move.ply - 1), move, is_searched ? move.cell : Cell{0, 7});
  };
  const Outlook even = Outlook::estimated(0.5);
  const std::string quiet = "h8 h9 j9 i7 f10 g7";
  EXPECT_EQ(of_last(quiet, even), true);
  EXPECT_EQ(of_last(quiet, even, false), false);
  EXPECT_EQ(of_last(quiet, Outlook::estimated(0.97)), std::nullopt);
  EXPECT_EQ(of_last(quiet, Outlook::estimated(0.03)), std::nullopt);
  EXPECT_EQ(of_last(quiet, Outlook::proved(Value::win, 9)), std::nullopt);
  EXPECT_EQ(of_last("h8 h9 j9 i7", even), std::nullopt) << "an opening stone";
  EXPECT_EQ(of_last("h8 h9 i8 a1 j8 k8", even), std::nullopt) << "a reply to an open three";
  EXPECT_EQ(of_last("h8 h9 i8 a1 k8 j8", even), std::nullopt) << "a reply to a broken three";
  EXPECT_EQ(of_last("h8 g8 i8 a1 j8 k8", even), true) << "a closed three forces nothing";
  EXPECT_EQ(of_last("h8 g8 i8 a1 j8 a3 k8 l8", even), std::nullopt) << "a reply to a four";
  EXPECT_EQ(of_last("h8 g8 i8 a1 j8 a3 k8 a5 l8", even), std::nullopt) << "a win";
}

TEST(EnginesChoice, IsNeverAStoneInAFarCornerAndIsAbsentForASetOpening) {
  PastGame past{game_of("gomoku", "h8 h9 j9 i7 f10 a1")};
  EXPECT_EQ(review_game(past, {.nodes = 20'000}).back().engines_choice, false);
  past.set_plies = 6;
  EXPECT_EQ(review_game(past, {.nodes = 20'000}).back().engines_choice, std::nullopt);
}

TEST(Review, BlamesNobodyForASetOpening) {
  const PastGame past{.game = game_of("tictactoe", "6 8 9 3 5 1 4"), .set_plies = 2};
  const Review review = review_game(past, {});
  EXPECT_LT(review[1].after.value, review[1].before.value);
  EXPECT_FALSE(review[1].mistake());
  EXPECT_THAT(to_json_line(review[1], past), testing::EndsWith(R"("opening":true})"));
  EXPECT_THAT(report(review, past), ElementsAre(StartsWith("O came out of the opening lost.")));
}

TEST(Review, SumsUpOnePlayerOverManyGames) {
  PlayerSummary summary("BO");
  const std::vector<PastGame> games{{game_of("tictactoe", "5 2 1 9 7 4 3"), {"ann", "bo"}},
                                    {game_of("tictactoe", "5 1 9 3 2 8 4 6 7"), {"bo", "cy"}}};
  for (int number = 0; const PastGame& past : games)
    summary.add(past, review_game(past, {}), ++number);
  const std::vector<std::string> lines = summary.report();
  EXPECT_EQ(lines.at(0), "BO: 2 games, 1 lost.");
  EXPECT_THAT(lines.at(1), StartsWith("Mistakes: 1 in 6 moves (17%)"));
  EXPECT_THAT(lines.at(3), HasSubstr("first third: 1 in 3 moves"));
  EXPECT_THAT(lines.back(), StartsWith("  Game 1, against ann: move 2 (b3) throws away the draw"));
}

TEST(Hint, IsABestMoveAndEveryValueIsRightInEveryTicTacToePosition) {
  test::Minimax minimax;
  Analyst analyst;
  const auto check = [&](const Game& game) {
    search::Budget budget({});
    EXPECT_EQ(minimax.score_of(game, hint_for(analyst, game, budget).move), minimax.score(game));
    const auto values = analyst.prove_moves(game, budget, search::Goal::plies);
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
  EXPECT_THAT(hint_for("gomoku", "h8"),
              testing::AllOf(HasSubstr("Play may go"), HasSubstr("an estimate, not a proof")));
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

TEST(Review, RenjusOpeningIsNobodysMistakeWithOrWithoutItsChoices) {
  // Stones 4 and 5 are thrown away.
  const Game chosen =
      game_of("renju+soosyrv", "h8 h9 i9 swap a1 count 2 offer o1 offer j8 o1 g9 o15 f9 a15 e9");
  const Game unchosen = replayed(chosen.rules(), chosen.moves()).value();
  for (const Game& game : {chosen, unchosen}) {
    const Review review = review_game({game}, {.nodes = 20'000});
    ASSERT_EQ(review.size(), 10U);
    for (const MoveReview& move : review)
      EXPECT_EQ(move.judgement() == Judgement::opening, move.ply <= 5) << move.ply;
  }
  EXPECT_EQ(review_game({chosen.up_to(4)}, {.nodes = 1000}).size(), 4U);
}

}  // namespace
}  // namespace inarow
