#include "bot/search/gomoku/network/network.hpp"

#include <algorithm>
#include <memory>
#include <mutex>

namespace inarow::search::gomoku {
namespace {

/// The sum of some learnt rows, with `Unit` for 1.0.
template <int Unit>
weights::Row sum_of(const std::vector<int>& numbers) {
  constexpr int ratio = weights::unit / Unit;
  const std::vector<weights::Row>& rows = weights::learnt();
  weights::RowOf<int> sum{};
  for (const int number : numbers) {
    for (int lane = 0; lane < weights::lanes; ++lane) sum[lane] += rows[number][lane];
  }
  weights::Row rounded;
  std::ranges::transform(sum, rounded.begin(), [](int total) {
    return std::clamp((total + (total < 0 ? -ratio : ratio) / 2) / ratio, -INT16_MAX, INT16_MAX);
  });
  return rounded;
}

}  // namespace

const Network& Network::of(weights::Regime regime) {
  static std::array<std::once_flag, weights::regime_count> built;
  static std::array<std::unique_ptr<const Network>, weights::regime_count> networks;
  const auto index = static_cast<std::size_t>(regime);
  std::call_once(built[index], [&] { networks[index] = std::make_unique<Network>(regime); });
  return *networks[index];
}

Network::Network(weights::Regime regime)
    : silence{sum_of<layer_unit>({weights::silence}), sum_of<layer_unit>({weights::silence + 1})},
      relay_bias(sum_of<layer_unit>({weights::relay_bias})),
      first_bias{sum_of<layer_unit>({weights::first_bias + 2 * static_cast<int>(regime)}),
                 sum_of<layer_unit>({weights::first_bias + 2 * static_cast<int>(regime) + 1})},
      second_bias(sum_of<layer_unit>({weights::second_bias})),
      taste_bias(sum_of<layer_unit>({weights::taste_bias})) {
  for (int index = 0; index < Profile::count; ++index) {
    const SortedShapes& shapes = Profiles::all().shapes(index);
    sharp[index] = shapes[0] >= Shape::three || shapes[1] >= Shape::open_two;
  }
  for (int whose = 0; whose < 2; ++whose) {
    for (int index = 0; index < Profile::count; ++index) {
      profiles[whose][index] = {
          sum_of<state_unit>(weights::parts_of(regime, weights::Use::state, whose, index)),
          sum_of<input_unit>(weights::parts_of(regime, weights::Use::message, whose, index))};
    }
  }
}

}  // namespace inarow::search::gomoku
