#include <gtest/gtest.h>

#include <cmath>
#include <memory>

#include "bot/search/gomoku/forced.hpp"
#include "bot/tools/gomoku/models/trainer.hpp"
#include "tests/support/games.hpp"

namespace inarow::search::gomoku::tuning {
namespace {

/// The tuner and the engine each have their own form of the network; these hold them together.
class TunerModel : public testing::TestWithParam<const char*> {
 protected:
  TunerModel() { position_->follow(test::game_of(GetParam(), "h8 h9 j10 i9 g9 i7 i8 g8 k9")); }

  float loss_of(const Example& example) {
    parameters_.settle();
    const Trainer::Losses losses = trainer_->judge(example);
    return losses.score + Trainer::policy_weight * losses.policy;
  }

  /// Checks the steepest slope in a stretch of the rows against the change in the loss.
  void expect_true_slope(const Example& example, int from, int to) {
    float* weight = nullptr;
    float slope = 0;
    for (int row = from; row < to; ++row) {
      for (int lane = 0; lane < weights::lanes; ++lane) {
        if (std::abs(parameters_[row].slope[lane]) <= std::abs(slope)) continue;
        slope = parameters_[row].slope[lane];
        weight = &parameters_[row].value[lane];
      }
    }
    ASSERT_NE(weight, nullptr) << "among the rows from " << from;
    constexpr float step = 2e-4F;
    *weight += step;
    const float above = loss_of(example);
    *weight -= 2 * step;
    const float below = loss_of(example);
    *weight += step;
    EXPECT_NEAR((above - below) / (2 * step) / slope, 1, 0.1) << "among the rows from " << from;
  }

  std::unique_ptr<Position> position_ = std::make_unique<Position>(test::rules_of(GetParam()));
  Evaluator evaluator_{*position_};
  Parameters parameters_{weights::learnt()};
  std::unique_ptr<Trainer> trainer_ = std::make_unique<Trainer>(parameters_);
};

INSTANTIATE_TEST_SUITE_P(Rules, TunerModel, testing::Values("gomoku", "renju", "caro"));

TEST_P(TunerModel, TheEvaluationIsTheEngines) {
  const auto logit = static_cast<float>(evaluator_.estimate()) / score_per_logit;
  EXPECT_LT(trainer_->judge({*position_, 1 / (1 + std::exp(-logit)), no_spot}).score, 1e-3);
}

TEST_P(TunerModel, ThePolicyIsTheEngines) {
  const Policy policy(evaluator_);
  const SpotSet moves = sensible_moves(*position_);
  double total = 0;
  for (const Spot move : moves) total += std::exp(policy.appeal(move) / 100.0);
  for (const Spot move : moves) {
    EXPECT_NEAR(trainer_->judge({*position_, 0.5, move}).policy,
                std::log(total) - policy.appeal(move) / 100.0, 0.08);
  }
}

TEST_P(TunerModel, SlopesAreThoseOfTheLosses) {
  using namespace weights;
  const Example example(*position_, 0.01F, sensible_moves(*position_).first());
  trainer_->learn(example);
  parameters_.settle();
  expect_true_slope(example, parts, parts + 2 * part_count);
  expect_true_slope(example, parts + 2 * part_count, regime_parts);
  if (example.regime != Regime::plain) expect_true_slope(example, regime_parts, gates);
  constexpr std::array starts{gates,           distances,   silence,  first_bias, first_from_sum,
                              first_from_peak, second_bias, second,   output,     taste_bias,
                              taste,           offsets,     row_count};
  for (std::size_t i = 1; i < starts.size(); ++i) {
    expect_true_slope(example, starts[i - 1], starts[i]);
  }
}

TEST_P(TunerModel, ItLearnsAnExampleFromRandomWeights) {
  std::mt19937_64 random(1);
  parameters_ = Parameters(random);
  const Example example(*position_, 0.9F, sensible_moves(*position_).first());
  const float before = loss_of(example);
  for (int step = 0; step < 12; ++step) {
    trainer_->learn(example);
    parameters_.step(0.003F);
  }
  EXPECT_LT(loss_of(example), before * 0.75);
}

}  // namespace
}  // namespace inarow::search::gomoku::tuning
