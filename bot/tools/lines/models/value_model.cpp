#include <algorithm>
#include <cmath>

#include "bot/search/lines/dispatch.hpp"
#include "bot/tools/lines/models/models.hpp"

namespace inarow::search::lines::tuning {
namespace {

using weights::hidden;
using weights::inputs;
using weights::lanes;

constexpr float ceiling = weights::input_ceiling;

template <int Size>
inline void add_scaled(float* __restrict to, const float* __restrict from, float factor) {
  for (int i = 0; i < Size; ++i) to[i] += factor * from[i];
}

struct Activations {
  std::array<float, inputs> input{};
  std::array<float, hidden> middle{};
  float logit = 0;
};

INAROW_FOR_EACH_CPU Activations forward(const ValueExample& example, const Floats& model) {
  Activations net;
  std::copy_n(&model[weights::input_bias], inputs, net.input.begin());
  for (int side = 0; side < 2; ++side) {
    std::array<float, lanes> sum{};
    for (const auto [part, times] : example.counts[side]) {
      add_scaled<lanes>(sum.data(), &model[weights::part_lanes + part * lanes], times);
    }
    add_scaled<lanes>(&net.input[side * lanes], sum.data(), 1);
  }
  for (float& input : net.input) input = std::clamp(input, 0.0F, ceiling);
  for (int neuron = 0; neuron < hidden; ++neuron) {
    const float* row = &model[weights::hidden_weights + neuron * inputs];
    float sum = model[weights::hidden_bias + neuron];
    for (int i = 0; i < inputs; ++i) sum += row[i] * net.input[i];
    net.middle[neuron] = std::max(sum, 0.0F);
    net.logit += net.middle[neuron] * model[weights::output_weights + neuron];
  }
  return net;
}

/// `error` is the slope of the loss against the logit.
INAROW_FOR_EACH_CPU void backward(const ValueExample& example, const Floats& model,
                                  const Activations& net, float error, Floats& gradient) {
  std::array<float, inputs> slopes{};
  for (int neuron = 0; neuron < hidden; ++neuron) {
    if (net.middle[neuron] <= 0) continue;
    const float slope = error * model[weights::output_weights + neuron];
    const int row = weights::hidden_weights + neuron * inputs;
    gradient[weights::output_weights + neuron] += error * net.middle[neuron];
    gradient[weights::hidden_bias + neuron] += slope;
    add_scaled<inputs>(&gradient[row], net.input.data(), slope);
    add_scaled<inputs>(slopes.data(), &model[row], slope);
  }
  for (int i = 0; i < inputs; ++i) {
    slopes[i] = net.input[i] > 0 && net.input[i] < ceiling ? slopes[i] : 0;
  }
  add_scaled<inputs>(&gradient[weights::input_bias], slopes.data(), 1);
  for (int side = 0; side < 2; ++side) {
    for (const auto [part, times] : example.counts[side]) {
      add_scaled<lanes>(&gradient[weights::part_lanes + part * lanes], &slopes[side * lanes],
                        times);
    }
  }
}

}  // namespace

ValueExample::ValueExample(const Position& position, float expected_score)
    : target(std::clamp(expected_score, 0.002F, 0.998F)) {
  for (const Side side : both_sides) {
    std::array<std::uint16_t, weights::part_count> times{};
    for (const Spot spot : position.free_spots()) {
      for (const int part : parts_of(position.profile(side, spot).index())) ++times[part];
    }
    auto& list = counts[side == position.mover() ? 0 : 1];
    list.reserve(times.size() - std::ranges::count(times, 0));
    for (std::size_t part = 0; part < times.size(); ++part) {
      if (times[part] > 0) list.push_back({static_cast<std::uint16_t>(part), times[part]});
    }
  }
}

float ValueExample::loss(const Floats& model, Floats* gradient) const {
  const Activations net = forward(*this, model);
  const float guess = 1 / (1 + std::exp(-std::clamp(net.logit, -12.0F, 12.0F)));
  if (gradient != nullptr) backward(*this, model, net, guess - target, *gradient);
  return target * std::log(target / guess) + (1 - target) * std::log((1 - target) / (1 - guess));
}

void randomise_evaluation(Floats& model, std::mt19937_64& random) {
  const auto fill = [&](int from, int to, float mean, float deviation) {
    std::normal_distribution<float> draw(mean, deviation);
    std::generate(&model[from], &model[to], [&] { return draw(random); });
  };
  // Pairs and triples start at zero, so that those which never occur stay there.
  fill(weights::part_lanes, weights::part_lanes + shape_count * lanes, 0, 0.01F);
  fill(weights::input_bias, weights::hidden_weights, 0.5F, 0.1F);
  fill(weights::hidden_weights, weights::hidden_bias, 0, 0.15F);
  fill(weights::hidden_bias, weights::output_weights, 0.3F, 0.1F);
  fill(weights::output_weights, weights::part_appeal, 0, 0.3F);
}

}  // namespace inarow::search::lines::tuning
