#include "bot/tools/lines/models/models.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "bot/search/lines/evaluator.hpp"
#include "bot/search/lines/policy.hpp"
#include "bot/search/lines/threats.hpp"
#include "tests/support/games.hpp"

namespace inarow::search::lines::tuning {
namespace {

/// The tuner and the engine each have their own form of the models; these hold them together.
class TunerModels : public testing::Test {
 protected:
  TunerModels() {
    position_->follow(test::game_of("gomoku", "h8 h9 j10 i9 g9 i7 i8 g8"));
    for (const int weight : weights::learnt) {
      model_.push_back(static_cast<float>(weight) / weights::unit);
    }
  }

  /// Checks the steepest slope in a stretch of the weights against the change in the loss.
  template <class Example>
  void expect_true_slope(const Example& example, int from, int to) {
    Floats gradient(weights::size);
    example.loss(model_, &gradient);
    const auto steepest = std::max_element(gradient.begin() + from, gradient.begin() + to,
                                           [](float a, float b) { return a * a < b * b; });
    constexpr float step = 2e-4F;
    Floats moved = model_;
    moved[steepest - gradient.begin()] += step;
    const float slope = (example.loss(moved, nullptr) - example.loss(model_, nullptr)) / step;
    EXPECT_NEAR(slope / *steepest, 1, 0.1) << "among the weights from " << from;
  }

  std::unique_ptr<Position> position_ = std::make_unique<Position>(test::rules_of("gomoku"));
  Evaluator evaluator_{*position_};
  Floats model_;
};

TEST_F(TunerModels, TheEvaluationIsTheEngines) {
  const auto logit = static_cast<float>(evaluator_.estimate()) / score_per_logit;
  EXPECT_LT(ValueExample(*position_, 1 / (1 + std::exp(-logit))).loss(model_, nullptr), 1e-3);
}

TEST_F(TunerModels, ThePolicyIsTheEngines) {
  const Policy policy(*position_);
  const SpotSet moves = sensible_moves(*position_);
  double total = 0;
  for (const Spot move : moves) total += std::exp(policy.appeal(move) / 100.0);
  for (const Spot move : moves) {
    EXPECT_NEAR(PolicyExample::of(*position_, move)->loss(model_, nullptr),
                std::log(total) - policy.appeal(move) / 100.0, 0.08);
  }
}

TEST_F(TunerModels, GradientsAreTheSlopesOfTheLosses) {
  const ValueExample value(*position_, 0.01F);
  expect_true_slope(value, weights::part_lanes, weights::input_bias);
  expect_true_slope(value, weights::hidden_weights, weights::hidden_bias);
  expect_true_slope(value, weights::output_weights, weights::part_appeal);
  const auto policy = PolicyExample::of(*position_, sensible_moves(*position_).first());
  expect_true_slope(*policy, weights::part_appeal, weights::size);
}

}  // namespace
}  // namespace inarow::search::lines::tuning
