#include "bot/tools/gomoku/models/parameters.hpp"

#include <algorithm>
#include <cmath>

namespace inarow::search::gomoku::tuning {

Parameters::Parameters(std::mt19937_64& random) {
  using weights::lanes;
  const auto fill = [&](int from, int count, float mean, float deviation) {
    std::normal_distribution<float> draw(mean, deviation);
    for (int row = from; row < from + count; ++row) {
      std::ranges::generate(rows_[row].value, [&] { return draw(random); });
    }
  };
  // Pairs and triples start at zero, so that those which never occur stay there.
  constexpr int first_two = static_cast<int>(Shape::two);
  for (int block = 0; block < 2 * 2; ++block) {
    fill(weights::parts + block * weights::part_count + first_two, shape_count - first_two, 0,
         0.15F);
  }
  fill(weights::gates, 2 * shape_count, 0, 0.1F);
  fill(weights::distances, weights::earshot, 0.4F, 0.05F);
  fill(weights::first_bias, weights::regime_count, 0.2F, 0.001F);
  fill(weights::first_from_sum, 2 * lanes, 0, 0.12F);
  fill(weights::second_bias, 1, 0.2F, 0.05F);
  fill(weights::second, lanes, 0, 0.2F);
  fill(weights::output, 1, 0, 0.2F);
  fill(weights::taste_bias, 1, 0, 0.2F);
}

Parameters::Parameters(const std::vector<weights::Row>& stored) {
  for (int row = 0; row < weights::row_count; ++row) {
    rows_[row].value =
        lanewise([&](int i) { return static_cast<float>(stored[row][i]) / weights::unit; });
  }
}

std::vector<weights::Row> Parameters::stored() const {
  std::vector<weights::Row> stored(weights::row_count);
  for (int row = 0; row < weights::row_count; ++row) {
    std::ranges::transform(rows_[row].value, stored[row].begin(),
                           [](float value) { return std::lround(value * weights::unit); });
  }
  return stored;
}

Learning& Parameters::add_up(Sum& sum) {
  sum.total = &totals_[open_.size()];
  open_.push_back(&sum);
  *sum.total = {};
  for (const int part : sum.parts) sum.total->value += rows_[part].value;
  return *sum.total;
}

void Parameters::settle() {
  for (Sum* const sum : open_) {
    for (const int part : sum->parts) rows_[part].slope += sum->total->slope;
    sum->total = nullptr;
  }
  open_.clear();
}

void Parameters::step(float rate) {
  constexpr float limit = static_cast<float>(INT16_MAX) / weights::unit;
  constexpr float memory = 0.995F;
  constexpr float decay = 0.05F;
  // Slows the parts that are seldom seen, whose slopes are mostly noise.
  constexpr float floor = 0.02F;
  const float warmth = 1 - std::pow(memory, static_cast<float>(++steps_));
  settle();
  for (int row = 0; row < weights::row_count; ++row) {
    Learning& learning = rows_[row];
    Moments& moments = moments_[row];
    moments.mean = moments.mean * 0.9F + learning.slope * 0.1F;
    moments.square = moments.square * memory + learning.slope * learning.slope * (1 - memory);
    learning.value = lanewise([&](int i) {
      const float change = moments.mean[i] / (std::sqrt(moments.square[i] / warmth) + floor);
      const float moved = learning.value[i] - rate * (change + decay * learning.value[i]);
      return std::fmax(-limit, std::fmin(moved, limit));
    });
    learning.slope = {};
  }
}

}  // namespace inarow::search::gomoku::tuning
