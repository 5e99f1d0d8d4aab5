#pragma once

#include <cstdint>
#include <span>

namespace inarow {

/// A Glicko-2 rating, on the familiar scale. The defaults are a newcomer's.
struct Rating {
  double value = 1500;
  double deviation = 350;
  double volatility = 0.06;

  bool provisional() const { return deviation >= 110; }
  bool operator==(const Rating&) const = default;
};

struct RatingChange {
  double before = 0;
  double after = 0;

  bool operator==(const RatingChange&) const = default;
};

struct RatedResult {
  Rating opponent;
  /// 1 for a win, 0.5 for a draw, 0 for a loss.
  double score = 0;
};

/// The rating after `days` without a game, in which it has grown less certain.
Rating aged(const Rating& rating, std::int64_t days);

/// The rating after one rating period with these results, by Mark Glickman's Glicko-2 with
/// tau = 0.5. There must be at least one result.
Rating updated(const Rating& rating, std::span<const RatedResult> results);

}  // namespace inarow
