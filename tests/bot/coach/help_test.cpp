// That a review always helps: it names a move, shows the whole loss, and keeps to its word.

#include <gmock/gmock.h>

#include "bot/coach/attempt.hpp"
#include "bot/coach/review_text.hpp"
#include "tests/bot/search/duel.hpp"
#include "tests/support/games.hpp"

namespace inarow {
namespace {

using search::Budget;
using test::game_of;
using testing::HasSubstr;

Review reviewed(const PastGame& past, std::uint64_t nodes) {
  Analyst analyst({.memory_bytes = std::size_t{4} << 20U});
  Budget budget({.nodes = nodes});
  return review_game(analyst, past, budget);
}

Game lost_game(const char* rules, std::uint64_t seed) {
  return test::play_out(game_of(rules, ""), *search::make_player({search::Level::three, seed}),
                        *search::make_player({search::Level::four, seed + 1}), {.nodes = 500});
}

void expect_punished(Game game, const MoveReview& move) {
  for (const Cell cell : move.punishment) ASSERT_TRUE(game.play(cell));
  ASSERT_TRUE(game.over());
  EXPECT_EQ(game.ending().value().result, win_for(other(move.mover())));
  EXPECT_TRUE(move.to_the_end);
}

TEST(Help, ALoserIsShownAMoveOfTheirOwnHoweverLittleTimeThereIs) {
  int unsure = 0;
  std::uint64_t seed = 0;
  for (const char* rules : {"gomoku", "renju"}) {
    for (const std::uint64_t nodes : {0, 1000, 10'000}) {
      const Game whole = lost_game(rules, seed += 2);
      // Also as if the loser had resigned early on.
      for (const PastGame& past :
           {PastGame{whole},
            PastGame{.game = whole.up_to(6), .ending = Ending{Result::b_wins, Reason::resign}}}) {
        SCOPED_TRACE(std::string(rules) + ", seed " + std::to_string(seed));
        const Review review = reviewed(past, nodes);
        const MoveReview& first = review.at(first_mistake(review, past) - 1);
        EXPECT_EQ(first.mover(), loser_of(review, past));
        EXPECT_THAT(first.best, testing::Not(testing::Contains(first.cell)));
        unsure += first.sureness() == Sureness::unsure ? 1 : 0;
      }
    }
  }
  EXPECT_GT(unsure, 0);
}

TEST(Help, InAGameThatWasLostAllAlongTheWorstMoveIsTheOneThatHastenedIt) {
  // After the edge X needs three more moves, unless O fails to block.
  const PastGame past{.game = game_of("tictactoe", "b2 b1 a1 a3 c3"), .set_plies = 2};
  const Review review = reviewed(past, 0);
  ASSERT_EQ(first_mistake(review, past), 4);
  EXPECT_EQ(review[3].sign(), "?!");
  EXPECT_THAT(report(review, past).front(),
              HasSubstr("hastens the end of a game that is already lost. Better: c3."));
}

TEST(Help, EveryProvedLossIsPlayedOutToTheWinningMove) {
  std::size_t longest = 0;
  // These games' proofs fit in a part of a review's usual budget. bench-review tries the whole.
  for (const auto& [rules, moves] :
       {std::pair("gomoku",
                  "g7 f6 f7 e7 i7 h7 g5 h6 h8 g6 e6 i8 j9 j6 i6 h5 h3 e4 f5 d7 d5 g8 c5 e5 c4 b3 "
                  "i2 g4 i4 i3 k6 j5 e10 j4 j3 k5 i5 h2 g1 l6"),
        std::pair("renju",
                  "e5 e7 f5 g5 f6 f4 i7 g6 g7 h8 d4 c3 i8 i6 f9 f8 h10 h5 i4 h9 h6 c5 d6 j7 g4 l9 "
                  "k8 e8 d9 c6 c4 e10 e9 d8 g8 c9 c8 d7 a4 e4 a11 j5 i5 j9 k9 j8 j6 k4 l3 j10 j11 "
                  "k11 l12 j4 k5 k7 i2 h3 m3 l4 m4 b7 i3 i1 k3 j3 d5 c7 f7 a7")}) {
    const Game game = game_of(rules, moves);
    for (const MoveReview& move : reviewed({game}, 400'000)) {
      if (move.after.value != Value::loss) continue;
      SCOPED_TRACE(std::string(rules) + ", move " + std::to_string(move.ply));
      expect_punished(game.up_to(move.ply), move);
      longest = std::max(longest, move.punishment.size());
    }
  }
  EXPECT_GT(longest, 8U);
}

TEST(Help, UnderAnyRulesALineIsLegalAndWinsIfItSaysSo) {
  for (const char* rules : {"caro", "gomoku-exact", "connect4", "7x7x4", "9x7x5+gravity"}) {
    SCOPED_TRACE(rules);
    const Game game = lost_game(rules, 1);
    int whole = 0;
    for (const MoveReview& move : reviewed({game}, 30'000)) {
      Game position = game.up_to(move.ply);
      if (move.to_the_end) expect_punished(position, move);
      for (const Cell cell : move.punishment) ASSERT_TRUE(position.play(cell));
      whole += move.to_the_end ? 1 : 0;
    }
    EXPECT_GT(whole, 0);
  }
}

TEST(Help, NoLineStartsWithinAnOpening) {
  const Review review = reviewed({.game = game_of("tictactoe", "b2 b1 a1 c3"), .set_plies = 4}, 0);
  EXPECT_EQ(review[1].after.value, Value::loss);
  EXPECT_THAT(review[1].punishment, testing::IsEmpty());
  EXPECT_TRUE(review[3].to_the_end);
}

TEST(Help, ALineWinsWhereRenjuForbidsTheOnlyBlock) {
  // O's fourth stone on the diagonal can be stopped only at h8, which makes two threes for X.
  const Game game = game_of("renju", "f8 g7 g8 f6 h9 e5 h10 a15 c3 a13 i9");
  Analyst analyst({.memory_bytes = std::size_t{4} << 20U});
  Budget budget({.nodes = 20'000});
  const auto advice = analyst.advise(game, budget, search::Goal::plies);
  const std::vector<Cell> line = analyst.follow(game, advice, budget).moves;
  ASSERT_EQ(line.size(), 3U);
  EXPECT_EQ(line.back(), (Cell{7, 7}));
  EXPECT_TRUE(ends_in_a_win(game, line));
}

TEST(Help, ALongWinIsPrintedInNumberedRows) {
  const MoveReview move{.ply = 2,
                        .after = Outlook::proved(Value::loss, 9),
                        .punishment = game_of("gomoku", "h8 a1 i8 a2 j8 a3 k8 a10 l8").moves(),
                        .to_the_end = true};
  const Ruleset rules = test::rules_of("gomoku");
  EXPECT_EQ(punishment_text(move, rules), "X wins in 5 moves.");
  EXPECT_THAT(punishment_rows(move, rules),
              testing::ElementsAre(testing::StartsWith("   1. h8    2. a1    3. i8"), "   9. l8"));
}

TEST(Help, TryingAgainGoesByTheReview) {
  Analyst analyst;
  int recommended = 0;
  for (const char* rules : {"gomoku", "renju", "connect4"}) {
    const Game game = lost_game(rules, 3);
    for (const MoveReview& move : reviewed({game}, 10'000)) {
      if (!move.mistake()) continue;
      const auto is_right = [&](Cell cell) {
        Budget budget({});
        return judge_attempt(analyst, game.up_to(move.ply - 1), cell, Aim::mend, budget, move)
            .right;
      };
      EXPECT_FALSE(is_right(move.cell));
      EXPECT_TRUE(std::ranges::all_of(move.best, is_right));
      recommended += static_cast<int>(move.best.size());
    }
  }
  EXPECT_GT(recommended, 3);
}

TEST(Help, AMoveIsNotCalledAProvedDrawBecauseAnotherIsOne) {
  const MoveReview finding{.ply = 3,
                           .cell = {0, 0},
                           .before = Outlook::proved(Value::draw, 0),
                           .after = Outlook::proved(Value::loss, 9)};
  Analyst analyst;
  Budget budget({.time = Millis{0}});
  const Attempt attempt =
      judge_attempt(analyst, game_of("gomoku", "h8 a1"), {6, 8}, Aim::mend, budget, finding);
  EXPECT_THAT(attempt.text, HasSubstr("That is an estimated 50%."));
}

TEST(Help, OneMoveGetsOneVerdictWhateverTheBudgetAndTheTables) {
  const Game game = game_of("gomoku", "h8 h9 i9 g7 i7 a1");
  const MoveReview finding = reviewed({game}, 10'000).back();
  Analyst analyst;
  const auto verdict = [&](const search::Limits& limits) {
    Budget budget(limits);
    const Attempt attempt =
        judge_attempt(analyst, game.up_to(5), {0, 0}, Aim::mend, budget, finding);
    EXPECT_FALSE(attempt.right);
    return std::pair(attempt.text, attempt.punishment);
  };
  const auto hurried = verdict({.nodes = 1});
  Budget warming({.nodes = 20'000});
  review_game(analyst, {game}, warming);
  EXPECT_EQ(verdict({}), hurried);
}

}  // namespace
}  // namespace inarow
