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
    first_round(cells);
    std::size_t count = 0;
    for (const Sighting& cell : cells) {
      impression_.sharp[count] = cell;
      count += is_sharp(cell, 0) | is_sharp(cell, 1);
    }
    second_round(std::span(impression_.sharp).first(count));

    Sum total(0);
    Sum peak(0);
    for (const Sighting& cell : cells) {
      const Sum state(impression_.states[cell.spot]);
      total.add(state);
      peak.at_least(state);
    }
    return conclude(total, peak);
  }

 private:
  using Sum = Lanes<Vector>;

  const Network::Profiled& profiled(const Sighting& cell, int whose) const {
    return network_.profiles[whose][cell.outlooks[whose].profile.index()];
  }

  unsigned is_sharp(const Sighting& cell, int whose) const {
    return network_.sharp[cell.outlooks[whose].profile.index()] ? 1 : 0;
  }

  INAROW_INLINE void first_round(std::span<const Sighting> cells) {
    for (const Sighting& cell : cells) {
      speak(cell, Sum(profiled(cell, 0).message).add(profiled(cell, 1).message));
    }
    for (const Sighting& cell : cells) {
      listen(0, cell, Sum(profiled(cell, 0).state).add(profiled(cell, 1).state));
    }
    hush(cells);
  }

  /// Now the messages come from the states, so a cell passes on what it has heard.
  INAROW_INLINE void second_round(std::span<const Sighting> cells) {
    for (const Sighting& cell : cells) {
      Sum message(network_.relay_bias);
      feed(impression_.states[cell.spot], Network::state_unit, weights::relay, message);
      speak(cell, message.rescale(Network::layer_unit, Network::input_unit));
    }
    for (const Sighting& cell : cells) {
      Sum state(impression_.states[cell.spot]);
      listen(1, cell, state);
    }
    hush(cells);
  }

  INAROW_INLINE void hush(std::span<const Sighting> cells) {
    for (const Sighting& cell : cells) Sum(0).store(impression_.messages[cell.place]);
  }

  INAROW_INLINE void speak(const Sighting& cell, Sum& message) {
    message.clip(weights::message_ceiling * Network::input_unit)
        .store(impression_.messages[cell.place]);
  }

  /// Adds what the cell hears along each line, as far as its shapes in that line let it matter.
  INAROW_INLINE void listen(int round, const Sighting& cell, Sum& state) {
    const weights::Row* const here = &impression_.messages[cell.place];
    const weights::Row* const distances = &rows_[weights::distances + round * weights::earshot];
#pragma GCC unroll 4
    for (int direction = 0; direction < direction_count; ++direction) {
      Sum heard(network_.silence[round]);
      for (int distance = 1; distance <= weights::earshot; ++distance) {
        const int step = distance * plane::steps[direction];
        heard.add(Sum(here[step]).add(here[-step]).scale(distances[distance - 1]));
      }
      const int gate = weights::gate(round, cell.outlooks[0].crossing[direction],
                                     cell.outlooks[1].crossing[direction]);
      state.add(heard.scale(rows_[gate]));
    }
    state.clip(weights::ceiling * Network::state_unit).store(impression_.states[cell.spot]);
  }

  /// Adds a row of weights for each lane of `inputs`, whose value of 1.0 is `unit`.
  INAROW_INLINE void feed(const Sum& inputs, int unit, int first_row, Sum& layer) const {
    weights::Row numbers;
    Sum(0).add(inputs).rescale(unit, Network::input_unit).store(numbers);
    // Two sums, so that each addition need not wait for the last.
    Sum odd(0);
#pragma GCC unroll 16
    for (int i = 0; i < weights::lanes; i += 2) {
      layer.add(Sum(numbers[i]).scale(rows_[first_row + i]));
      odd.add(Sum(numbers[i + 1]).scale(rows_[first_row + i + 1]));
    }
    layer.add(odd);
  }

  INAROW_INLINE Score conclude(const Sum& total, const Sum& peak) {
    constexpr int limit = weights::ceiling * Network::layer_unit;
    Sum taste(network_.taste_bias);
    Sum second(network_.second_bias);
    for (int half = 0; half < 2; ++half) {
      const int offset = half * weights::lanes;
      Sum first(network_.first_bias[half]);
      feed(total, Network::state_unit * weights::pool_divisor, weights::first_from_sum + offset,
           first);
      feed(peak, Network::state_unit, weights::first_from_peak + offset, first);
      first.clip(limit);
      feed(first, Network::layer_unit, weights::taste + offset, taste);
      feed(first, Network::layer_unit, weights::second + offset, second);
    }
    taste.store(impression_.taste);

    second.clip(limit);
    impression_.doubt = std::max(read_out(second, weights::doubt), 0);
    return read_out(second, weights::output);
  }

  INAROW_INLINE Score read_out(const Sum& layer, int row) const {
    weights::Row terms;
    Sum(rows_[row]).scale(layer).store(terms);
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
