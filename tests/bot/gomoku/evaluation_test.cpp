#include "bot/search/gomoku/evaluation.hpp"

#include <gtest/gtest.h>

#include <memory>

#include "bot/search/gomoku/forced.hpp"
#include "bot/search/gomoku/move_picker.hpp"
#include "tests/bot/gomoku/boards.hpp"

namespace inarow::search::gomoku {
namespace {

class GomokuEvaluation : public testing::Test {
 protected:
  void scatter(int plies) {
    position_->follow(test::unfinished_game(random_, position_->rules(), plies));
  }

  std::mt19937_64 random_{7};
  std::unique_ptr<Position> position_ = std::make_unique<Position>(test::rules_of("gomoku"));
  Evaluator evaluator_{*position_};
};

TEST_F(GomokuEvaluation, NoMoveOffTheShortlistIsLikelierThanOneOnIt) {
  for (int plies = 0; plies < 60; plies += 3) {
    scatter(plies);
    const Evaluation evaluation(evaluator_);
    const Policy policy(evaluator_);
    SpotSet others = sensible_moves(*position_);
    Appeal top = -Policy::limit;
    for (const Spot move : others) top = std::max(top, policy.appeal(move));

    ASSERT_FALSE(evaluation.shortlist().empty());
    Appeal least = top;
    for (const auto [move, shortfall] : evaluation.shortlist()) {
      ASSERT_TRUE(others.contains(move));
      others.erase(move);
      EXPECT_EQ(shortfall, top - policy.appeal(move));
      least = std::min(least, policy.appeal(move));
    }
    for (const Spot move : others) {
      EXPECT_LE(policy.appeal(move), least);
      // Moves that are alike by symmetry go together, so the list may not be full.
      EXPECT_TRUE(evaluation.shortlist().size() >= 7 || top - policy.appeal(move) > 1000);
    }
  }
}

TEST_F(GomokuEvaluation, AWidenedPickerGivesEveryMoveOnceAndTheHintFirst) {
  scatter(20);
  const Spot hint = position_->free_spots().first();
  MovePicker picker(*position_, Evaluation(evaluator_), History(100), hint);
  EXPECT_EQ(picker.next(), hint);
  SpotSet missing = position_->free_spots();
  missing.erase(hint);
  for (int stage = 0; stage < 3; ++stage) {
    for (Spot move = picker.next(); move != no_spot; move = picker.next()) {
      ASSERT_TRUE(missing.contains(move));
      missing.erase(move);
    }
    EXPECT_EQ(missing.empty(), stage > 0);
    picker.widen(evaluator_, position_->free_spots());
  }
}

TEST_F(GomokuEvaluation, APickerGivesNoTakenSpotEvenFromTheShortlistOfAnotherPosition) {
  position_->follow(test::game_of("gomoku", "h8 h9 j10 i9"));
  const Evaluation earlier(evaluator_);
  ASSERT_GT(earlier.shortlist().size(), 1U);
  const Spot taken = earlier.shortlist().front().spot;
  position_->play(taken);
  MovePicker picker(*position_, earlier, History(100), no_spot);
  for (Spot move = picker.next(); move != no_spot; move = picker.next()) EXPECT_NE(move, taken);
}

TEST_F(GomokuEvaluation, ACacheOfAnySizeAnswersForThePositionAsItStands) {
  for (const std::size_t bytes : {0, 256, 65'536}) {
    EvaluationCache cache(evaluator_);
    cache.reserve(bytes);
    const Game game = test::unfinished_game(random_, position_->rules(), 12);
    for (int visit = 0; visit < 40; ++visit) {
      position_->follow(game.up_to(test::random_int(random_, 0, game.plies())));
      const Score cached = cache.current().estimate();
      EXPECT_EQ(cached, Evaluator(*position_).estimate());
    }
  }
}

TEST_F(GomokuEvaluation, AnOpenFightIsMoreInDoubtThanARout) {
  position_->follow(test::game_of("gomoku", "h8 a1 i8 o1 h9 a15"));
  const Score rout = Evaluation(evaluator_).doubt();
  position_->follow(test::game_of("gomoku", "h8 h9 j10 i9 g9 i7 i8 g8 k9"));
  EXPECT_GT(Evaluation(evaluator_).doubt(), rout);
}

}  // namespace
}  // namespace inarow::search::gomoku
