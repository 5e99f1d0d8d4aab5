#include "common/rating/fit.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace inarow {
namespace {

// Scoring 3 in 4 is 400 log10(3) = 190.85 Elo, with a deviation of 173.72 / sqrt(n 3/16).
TEST(RatingFit, AChainOfResultsGivesTheLogisticDifferencesFromTheAnchor) {
  RatingFit ratings;
  const int middle = ratings.add_player();
  const int top = ratings.add_player();
  const int anchor = ratings.add_player(1000);
  ratings.add_games(middle, anchor, 40'000, 30'000);
  ratings.add_games(middle, top, 40'000, 10'000);
  ratings.fit();
  EXPECT_NEAR(ratings.rating(anchor), 1000, 1e-9);
  EXPECT_NEAR(ratings.rating(middle), 1190.85, 0.1);
  EXPECT_NEAR(ratings.rating(top), 1381.70, 0.1);
  EXPECT_NEAR(ratings.deviation(top), 2.006, 0.01);
  EXPECT_NEAR(ratings.scale_deviation(), 2.006, 0.01);
}

// With a draw each against the field at 1500, 10-0 leaves x with 10 / (1 + e^2x) = tanh(x/2) / 2.
TEST(RatingFit, APerfectScoreIsFiniteAndCentredWithoutAnAnchor) {
  RatingFit ratings;
  ratings.add_player();
  ratings.add_player();
  ratings.add_games(0, 1, 10, 10);
  ratings.fit();
  const double x = (ratings.rating(0) - 1500) * std::numbers::ln10 / 400;
  EXPECT_NEAR(10 / (1 + std::exp(2 * x)), std::tanh(x / 2) / 2, 1e-4);
  EXPECT_NEAR(ratings.rating(0) + ratings.rating(1), 3000, 0.1);
}

TEST(RatingFit, AnchorsThatTheResultsContradictStillHoldAndLeaveTheRestFinite) {
  RatingFit ratings;
  const int low = ratings.add_player(0);
  const int high = ratings.add_player(5000);
  const int between = ratings.add_player();
  ratings.add_games(low, between, 1e6, 1e6);
  ratings.add_games(between, high, 1e6, 1e6);
  ratings.fit();
  EXPECT_NEAR(ratings.rating(high), 5000, 1e-9);
  EXPECT_GT(ratings.rating(between), 0);
  EXPECT_LT(ratings.rating(between), 5000);
}

}  // namespace
}  // namespace inarow
