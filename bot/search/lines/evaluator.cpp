#include "bot/search/lines/evaluator.hpp"

#include <algorithm>

#include "bot/search/lines/dispatch.hpp"

namespace inarow::search::lines {
namespace {

using Lanes = Evaluator::Lanes;
using weights::learnt;

/// The value of 1.0 in a lane: coarser than in the weights, to leave room for a board's sum.
constexpr int lane_unit = 512;

std::int16_t to_lane(int weight) {
  constexpr int ratio = weights::unit / lane_unit;
  return static_cast<std::int16_t>((weight + (weight < 0 ? -ratio : ratio) / 2) / ratio);
}

/// The first layer, with the parts of each profile added up beforehand.
struct FirstLayer {
  std::array<Lanes, Profile::count> profiles{};
  std::array<std::int16_t, weights::inputs> bias{};

  FirstLayer() {
    for (int index = 0; index < Profile::count; ++index) {
      std::array<int, weights::lanes> sum{};
      for (const int part : weights::Parts(index)) {
        const std::int16_t* row = &learnt[weights::part_lanes + part * weights::lanes];
        for (int lane = 0; lane < weights::lanes; ++lane) sum[lane] += row[lane];
      }
      std::ranges::transform(sum, profiles[index].begin(), to_lane);
    }
    std::transform(&learnt[weights::input_bias], &learnt[weights::hidden_weights], bias.begin(),
                   to_lane);
  }
};

const FirstLayer& first_layer() {
  static const FirstLayer layer;
  return layer;
}

INAROW_FOR_EACH_CPU void advance(const Lanes& from, std::span<const Position::Change> changes,
                                 Lanes& to) {
  // As many lanes as an AVX2 register holds; for narrower ones the compiler splits it. Unsigned, so
  // that a sum may wrap on its way.
  using Vector = std::uint16_t __attribute__((vector_size(32), may_alias));
  constexpr int vectors = sizeof(Lanes) / sizeof(Vector);
  const auto& profiles = first_layer().profiles;
  const auto vectors_of = [](const Lanes& lanes) {
    return reinterpret_cast<const Vector*>(&lanes);
  };

  Lanes sum = from;
  for (const Position::Change& change : changes) {
    const Vector* before = vectors_of(profiles[change.before.profile.index()]);
    const Vector* after = vectors_of(profiles[change.after.index()]);
    for (int i = 0; i < vectors; ++i) reinterpret_cast<Vector*>(&sum)[i] += after[i] - before[i];
  }
  to = sum;
}

INAROW_FOR_EACH_CPU Score upper_layers(const Lanes& mover, const Lanes& waiter) {
  const auto& bias = first_layer().bias;
  const auto clip = [](int sum) {
    return std::clamp<std::int16_t>(static_cast<std::int16_t>(sum), 0,
                                    weights::input_ceiling * lane_unit);
  };
  std::array<std::int16_t, weights::inputs> inputs;
  for (int lane = 0; lane < weights::lanes; ++lane) {
    inputs[lane] = clip(mover[lane] + bias[lane]);
    inputs[weights::lanes + lane] = clip(waiter[lane] + bias[weights::lanes + lane]);
  }
  std::int64_t output = 0;
  for (int neuron = 0; neuron < weights::hidden; ++neuron) {
    const std::int16_t* row = &learnt[weights::hidden_weights + neuron * weights::inputs];
    int sum = learnt[weights::hidden_bias + neuron] * lane_unit;
    for (int i = 0; i < weights::inputs; ++i) sum += inputs[i] * row[i];
    output += std::int64_t{std::max(sum, 0)} * learnt[weights::output_weights + neuron];
  }
  constexpr auto output_unit = std::int64_t{lane_unit} * weights::unit * weights::unit;
  return static_cast<Score>(output * score_per_logit / output_unit);
}

}  // namespace

Evaluator::Evaluator(const Position& position)
    : position_(position), sums_(position.rules().cells() + 1) {
  for (const Side side : both_sides) {
    Lanes& sum = sums_[0].lanes[side];
    for (const Spot spot : position.free_spots()) {
      const Position::Change from_nothing{.after = position.profile(side, spot)};
      advance(sum, {&from_nothing, 1}, sum);
    }
  }
  sums_[0].key = position.key();
}

Score Evaluator::estimate() {
  const int plies = position_.plies();
  int known = plies;
  while (sums_[known].key != position_.key_at(known)) --known;
  for (int ply = known + 1; ply <= plies; ++ply) {
    for (const Side side : both_sides) {
      advance(sums_[ply - 1].lanes[side], position_.changes(side, ply), sums_[ply].lanes[side]);
    }
    sums_[ply].key = position_.key_at(ply);
  }
  const BySide<Lanes>& lanes = sums_[plies].lanes;
  return std::clamp(upper_layers(lanes[position_.mover()], lanes[position_.waiter()]),
                    -max_estimate, max_estimate);
}

}  // namespace inarow::search::lines
