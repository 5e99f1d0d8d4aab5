// One pass of the network, from the cells to a score.

#include <algorithm>

#include "bot/search/gomoku/network/lanes.hpp"
#include "bot/search/gomoku/network/network.hpp"

namespace inarow::search::gomoku {
namespace {

template <class Vector>
class Pass {
 public:
  Pass(const Network& network, Impression& impression)
      : network_(network), rows_(network.rows.data()), impression_(impression) {}

  INAROW_INLINE Score run(std::span<const Sighting> cells) {
    for (const Sighting& cell : cells) speak(cell);
    Sum total(0);
    Sum peak(0);
    for (const Sighting& cell : cells) {
      Sum state(profiled(cell, 0).state);
      state.add(profiled(cell, 1).state);
      listen(cell, state);
      state.clip(weights::ceiling * Network::state_unit).store(impression_.states[cell.spot]);
      total.add(state);
      peak.at_least(state);
    }
    for (const Sighting& cell : cells) Sum(0).store(impression_.messages[cell.place]);
    return conclude(total, peak);
  }

 private:
  using Sum = Lanes<Vector>;

  const Network::Profiled& profiled(const Sighting& cell, int whose) const {
    return network_.profiles[whose][cell.outlooks[whose].profile.index()];
  }

  INAROW_INLINE void speak(const Sighting& cell) {
    Sum(profiled(cell, 0).message)
        .add(profiled(cell, 1).message)
        .clip(weights::message_ceiling * Network::input_unit)
        .store(impression_.messages[cell.place]);
  }

  /// Adds what the cell hears along each line, as far as its shapes in that line let it matter.
  INAROW_INLINE void listen(const Sighting& cell, Sum& state) const {
    const weights::Row* const here = &impression_.messages[cell.place];
#pragma GCC unroll 4
    for (int direction = 0; direction < direction_count; ++direction) {
      Sum heard(network_.silence);
      for (int distance = 1; distance <= weights::earshot; ++distance) {
        const int step = distance * plane::steps[direction];
        heard.add(Sum(here[step]).add(here[-step]).scale(rows_[weights::distances + distance - 1]));
      }
      const auto movers = static_cast<std::size_t>(cell.outlooks[0].crossing[direction]);
      const auto waiters = static_cast<std::size_t>(cell.outlooks[1].crossing[direction]);
      state.add(heard.scale(network_.gates[movers][waiters]));
    }
  }

  /// Adds a row of weights for each lane of `inputs`, whose value of 1.0 is `unit`.
  INAROW_INLINE void feed(const Sum& inputs, int unit, int first_row, Sum& layer) const {
    weights::Row numbers;
    inputs.store(numbers);
    for (int i = 0; i < weights::lanes; ++i) {
      layer.add(Sum(numbers[i] * (Network::input_unit / unit)).scale(rows_[first_row + i]));
    }
  }

  INAROW_INLINE Score conclude(const Sum& total, const Sum& peak) {
    constexpr int limit = weights::ceiling * Network::layer_unit;
    Sum first(network_.first_bias);
    feed(total, Network::state_unit * weights::pool_divisor, weights::first_from_sum, first);
    feed(peak, Network::state_unit, weights::first_from_peak, first);
    first.clip(limit);

    Sum taste(network_.taste_bias);
    feed(first, Network::layer_unit, weights::taste, taste);
    taste.store(impression_.taste);

    Sum second(network_.second_bias);
    feed(first, Network::layer_unit, weights::second, second);
    weights::Row terms;
    second.clip(limit).scale(rows_[weights::output]).store(terms);
    int logit = 0;
    for (const int term : terms) logit += term;
    return std::clamp(logit * score_per_logit / Network::state_unit, -max_estimate, max_estimate);
  }

  const Network& network_;
  const weights::Row* rows_;
  Impression& impression_;
};

template <class Vector>
Score run_pass(const Network& network, std::span<const Sighting> cells, Impression& impression) {
  return Pass<Vector>(network, impression).run(cells);
}

#if defined(__x86_64__)
INAROW_AVX2 Score run_avx2(const Network& network, std::span<const Sighting> cells,
                           Impression& impression) {
  return Pass<Avx2Vector>(network, impression).run(cells);
}

INAROW_AVX512 Score run_avx512(const Network& network, std::span<const Sighting> cells,
                               Impression& impression) {
  return Pass<Avx512Vector>(network, impression).run(cells);
}
#endif

std::vector<Path> find_paths() {
  std::vector<Path> found;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    if (__builtin_cpu_supports("avx512bw")) found.push_back({"AVX-512", run_avx512});
    found.push_back({"AVX2", run_avx2});
  }
  found.push_back({"SSE2", run_pass<Sse2Vector>});
#elif defined(__aarch64__)
  found.push_back({"NEON", run_pass<NeonVector>});
#endif
  found.push_back({"plain", run_pass<PlainVector>});
  return found;
}

}  // namespace

const std::vector<Path>& paths() {
  static const std::vector<Path> all = find_paths();
  return all;
}

}  // namespace inarow::search::gomoku
