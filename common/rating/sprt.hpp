#pragma once

#include <cmath>
#include <cstdint>

#include "common/rating/outcomes.hpp"

namespace inarow {

/// A sequential probability ratio test of whether a player is `elo0` or `elo1` stronger.
struct Sprt {
  enum class EloModel : std::uint8_t { normalized, logistic };

  /// The hypotheses must lie within this of 0.
  static constexpr double most_elo = 200;

  EloModel model = EloModel::normalized;
  double elo0 = 0;
  double elo1 = 0;
  /// The chances of wrongly deciding for `elo1`, and for `elo0`.
  double alpha = 0.05;
  double beta = 0.05;

  /// The test ends when the ratio leaves these bounds: below for `elo0`, above for `elo1`.
  double lower() const { return std::log(beta / (1 - alpha)); }
  double upper() const { return std::log((1 - beta) / alpha); }
  bool decides(double ratio) const { return ratio <= lower() || ratio >= upper(); }

  /// The log-likelihood ratio between the likeliest distributions that the hypotheses allow.
  /// The usual shortcut by mean and variance is far out for lopsided scores, which are common here.
  double llr(Outcomes outcomes) const;
};

}  // namespace inarow
