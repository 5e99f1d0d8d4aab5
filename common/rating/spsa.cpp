#include "common/rating/spsa.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

namespace inarow {
namespace {

// The exponents are those that Spall recommends.
constexpr double shift_decay = 0.101;
constexpr double step_decay = 0.602;
constexpr double last_shift = 0.12;
/// Over the root of the number of pairs, so that chance alone moves a long run no further than a
/// short one.
constexpr double last_step = 0.35;

/// From 11 at the start of a run to 1 at its end.
double earliness(int pair, int pairs) { return 1.1 * pairs / (pair + 0.1 * pairs); }

}  // namespace

Spsa::Spsa(Point start, int pairs, std::uint64_t seed)
    : centre_(std::move(start)), mean_(centre_.size()), pairs_(pairs), seed_(seed) {}

Spsa::Point Spsa::trial(int pair, int direction) const {
  return moved(pair, direction * last_shift * std::pow(earliness(pair, pairs_), shift_decay));
}

void Spsa::add(int pair, int half_points) {
  const double step = last_step / std::sqrt(pairs_) * std::pow(earliness(pair, pairs_), step_decay);
  centre_ = moved(pair, step * (half_points - 2) / 2);
  if (2 * ++added_ <= pairs_) return;
  ++averaged_;
  for (std::size_t i = 0; i < mean_.size(); ++i) mean_[i] += (centre_[i] - mean_[i]) / averaged_;
}

Spsa::Point Spsa::moved(int pair, double distance) const {
  std::mt19937_64 signs(seed_ + (std::uint64_t{1} << 32U) * pair);
  Point point = centre_;
  for (double& each : point)
    each = std::clamp(each + (signs() % 2 == 0 ? distance : -distance), 0.0, 1.0);
  return point;
}

}  // namespace inarow
