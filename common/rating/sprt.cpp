#include "common/rating/sprt.hpp"

#include <algorithm>
#include <numbers>

namespace inarow {
namespace {

/// Stands in for an outcome that has not happened, so that it can have a chance above 0.
constexpr double unseen = 0.001;

/// The likeliest distribution, given `seen`, under which `gap(score)` averages 0.
///
/// By Lagrange it is seen / (1 + m * gap) for some m. The constraint falls steadily with m between
/// its two poles, so Newton's method, held inside a shrinking bracket, finds it.
template <class Gap>
Outcomes likeliest_with(const Outcomes& seen, Gap gap) {
  std::vector<double> gaps(seen.counts.size());
  for (std::size_t i = 0; i < gaps.size(); ++i) gaps[i] = gap(seen.score(i));
  double low = -1 / std::ranges::max(gaps);
  double high = -1 / std::ranges::min(gaps);
  double m = 0;
  for (int step = 0; step < 100; ++step) {
    double excess = 0;
    double fall = 0;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      const double term = gaps[i] / (1 + m * gaps[i]);
      excess += seen.counts[i] * term;
      fall += seen.counts[i] * term * term;
    }
    if (std::abs(excess) < 1e-11 * seen.total()) break;
    (excess > 0 ? low : high) = m;
    m += excess / fall;
    if (m <= low || m >= high) m = (low + high) / 2;
  }
  Outcomes likeliest = seen;
  for (std::size_t i = 0; i < gaps.size(); ++i) likeliest.counts[i] /= 1 + m * gaps[i];
  return likeliest;
}

Outcomes likeliest_logistic(const Outcomes& seen, double elo) {
  const double expected = 1 / (1 + std::pow(10, -elo / 400));
  return likeliest_with(seen, [expected](double score) { return score - expected; });
}

/// Normalized Elo fixes (mean - 1/2) / deviation. That is not linear in the distribution, so it is
/// replaced by its tangent at the latest answer until the answer stands still.
Outcomes likeliest_normalized(const Outcomes& seen, double elo) {
  const double ratio = elo * std::numbers::ln10 / 800 * std::sqrt(seen.games_a_sample());
  Outcomes likeliest{std::vector<double>(seen.counts.size(), 1)};
  for (int round = 0; round < 50; ++round) {
    const double mean = likeliest.mean();
    const double deviation = std::sqrt(likeliest.variance());
    likeliest = likeliest_with(seen, [=](double score) {
      const double z = (score - mean) / deviation;
      return score - 0.5 - ratio * deviation * (1 + z * z) / 2;
    });
    if (std::abs(likeliest.mean() - mean) + std::abs(std::sqrt(likeliest.variance()) - deviation) <
        1e-9) {
      break;
    }
  }
  return likeliest;
}

}  // namespace

double Sprt::llr(Outcomes outcomes) const {
  if (outcomes.total() <= 0) return 0;
  for (double& count : outcomes.counts) count = std::max(count, unseen);
  const auto likeliest = model == EloModel::logistic ? likeliest_logistic : likeliest_normalized;
  const Outcomes if_elo0 = likeliest(outcomes, elo0);
  const Outcomes if_elo1 = likeliest(outcomes, elo1);
  double sum = 0;
  for (std::size_t i = 0; i < outcomes.counts.size(); ++i) {
    sum += outcomes.counts[i] * std::log(if_elo1.counts[i] / if_elo0.counts[i]);
  }
  return sum;
}

}  // namespace inarow
