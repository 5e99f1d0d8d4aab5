#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "common/rating/elo.hpp"
#include "common/rating/sprt.hpp"
#include "common/rating/spsa.hpp"

namespace inarow {
namespace {

Outcomes games(int wins, int draws, int losses) {
  return Outcomes::of_games({wins, draws, losses});
}
Outcomes pairs(std::array<int, 5> counts) { return Outcomes::of_pairs({.pairs = counts}); }

// The expected values in these two tests are those that fastchess's tests publish.
TEST(Elo, ReproducesThePublishedValues) {
  const EloEstimate by_game = estimate_elo(games(136, 111, 96)).value();
  EXPECT_NEAR(by_game.elo, 40.70, 0.005);
  EXPECT_NEAR(by_game.error().value(), 30.43, 0.005);
  EXPECT_NEAR(by_game.superiority, 0.9960, 0.00005);

  const EloEstimate by_pair = estimate_elo(pairs({332, 433, 498, 333, 334})).value();
  EXPECT_NEAR(by_pair.elo, -8.64, 0.005);
  EXPECT_NEAR(by_pair.error().value(), 10.33, 0.005);
  EXPECT_NEAR(by_pair.superiority, 0.0505, 0.00005);
}

TEST(Sprt, ReproducesThePublishedValues) {
  const Sprt normalized{Sprt::EloModel::normalized, 0, 2};
  const Sprt logistic{Sprt::EloModel::logistic, 0.5, 2.5};
  EXPECT_NEAR(normalized.llr(games(36433, 68692, 36027)), 0.92, 0.005);
  EXPECT_NEAR(logistic.llr(games(21404, 40708, 21184)), -1.57, 0.005);
  EXPECT_NEAR(normalized.llr(pairs({365, 16618, 36229, 16974, 390})), 2.25, 0.005);
  EXPECT_NEAR(logistic.llr(pairs({223, 9863, 21279, 10037, 246})), -3.07, 0.005);
  EXPECT_NEAR(normalized.upper(), 2.94, 0.005);
  EXPECT_NEAR(normalized.lower(), -2.94, 0.005);
}

// For wins alone there is a closed form, 120.548 here. The published value is 0.01% above it.
TEST(Sprt, AllWinsGiveTheClosedForm) {
  const double llr = Sprt{Sprt::EloModel::normalized, 0, 10}.llr(games(4250, 0, 0));
  const double t = 10 * std::numbers::ln10 / 800;
  EXPECT_NEAR(llr, 4250 * std::log(1 + t / std::sqrt(1 + t * t)), 0.001);
  EXPECT_NEAR(llr, 120.56, 0.015);
}

TEST(Elo, NoGamesGiveNoEstimate) {
  EXPECT_FALSE(estimate_elo(Tally{}));
  EXPECT_EQ((Sprt{.elo1 = 5}.llr(pairs({}))), 0);
}

TEST(Elo, AllWinsSetOnlyALowerBound) {
  const EloEstimate estimate = estimate_elo(Tally{20, 0, 0, {0, 0, 0, 0, 10}}).value();
  EXPECT_GT(estimate.low.value(), 200);
  EXPECT_GT(estimate.elo, *estimate.low);
  EXPECT_FALSE(estimate.high);
  EXPECT_GT(estimate.superiority, 0.999);
}

TEST(Elo, AllDrawsAreLevelButNotCertain) {
  const EloEstimate estimate = estimate_elo(Tally{0, 20, 0, {0, 0, 10, 0, 0}}).value();
  EXPECT_EQ(estimate.elo, 0);
  EXPECT_GT(estimate.error().value(), 10);
  EXPECT_EQ(estimate.superiority, 0.5);
}

TEST(Elo, PairsCancelTheFirstMovesAdvantage) {
  const Tally first_player_always_wins{50, 0, 50, {0, 0, 50, 0, 0}};
  EXPECT_LT(estimate_elo(first_player_always_wins)->error().value(),
            estimate_elo(Outcomes::of_games(first_player_always_wins))->error().value() / 3);
}

TEST(Spsa, FindsTheOptimumOfFiveParametersFromNoisyGames) {
  const Spsa::Point optimum{0.2, 0.75, 0.5, 0.35, 0.9};
  // A parameter that is a quarter of its range out costs 50 Elo.
  const auto elo = [&](const Spsa::Point& point) {
    double sum = 0;
    for (std::size_t i = 0; i < point.size(); ++i) sum -= 800 * std::pow(point[i] - optimum[i], 2);
    return sum;
  };
  constexpr int pairs = 2000;
  for (const int seed : {1, 2, 3}) {
    std::mt19937 random(seed);
    Spsa spsa({0.5, 0.5, 0.1, 0.7, 0.5}, pairs, seed);
    for (int pair = 0; pair < pairs; ++pair) {
      const double lead = elo(spsa.trial(pair, 1)) - elo(spsa.trial(pair, -1));
      const auto game = [&] {
        return static_cast<double>(random()) < 0x1p32 / (1 + std::pow(10, -lead / 400));
      };
      spsa.add(pair, (game() ? 2 : 0) + (game() ? 2 : 0));
    }
    for (std::size_t i = 0; i < optimum.size(); ++i) EXPECT_NEAR(spsa.best()[i], optimum[i], 0.07);
    EXPECT_GT(elo(spsa.best()), -8);
  }
}

TEST(Sprt, IsFiniteAndMirroredForEverySmallResult) {
  for (const auto model : {Sprt::EloModel::normalized, Sprt::EloModel::logistic}) {
    for (const double elo : {5.0, Sprt::most_elo}) {
      for (int code = 1; code < 3 * 3 * 3 * 3 * 3; ++code) {
        Tally tally;
        for (int i = 0, rest = code; i < 5; ++i, rest /= 3)
          tally.pairs[i] = rest % 3 * (rest % 3) * 7;
        const double llr = Sprt{model, 0, elo}.llr(Outcomes::of_pairs(tally));
        const double mirrored = Sprt{model, -elo, 0}.llr(Outcomes::of_pairs(tally.reversed()));
        ASSERT_TRUE(std::isfinite(llr)) << code;
        ASSERT_NEAR(llr, -mirrored, 0.01) << code;
        // One sample can never be worth more than the ratio of the chances that it was given.
        ASSERT_LT(std::abs(llr), 3.0 * tally.pair_count()) << code;
      }
    }
  }
}

}  // namespace
}  // namespace inarow
