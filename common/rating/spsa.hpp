#pragma once

#include <cstdint>
#include <vector>

namespace inarow {

/// Simultaneous perturbation stochastic approximation, over coordinates from 0 to 1. In each pair
/// of games, a player with all of them shifted one way meets one with all shifted the other way,
/// and the centre then moves towards the winner.
///
/// Shifts and steps depend only on the seed and the pair's number. So results may come in any order
/// and from any machine, and the same results lead to the same centre again.
class Spsa {
 public:
  using Point = std::vector<double>;

  /// It is to have that many `pairs` in all.
  Spsa(Point start, int pairs, std::uint64_t seed);

  /// For the player who is shifted forwards if `direction` is 1, and for the other if it is -1.
  Point trial(int pair, int direction) const;
  /// From 0 to 4, for the player who was shifted forwards.
  void add(int pair, int half_points);

  const Point& centre() const { return centre_; }
  /// The mean of the centres in the second half of the run, which has less noise than the last.
  const Point& best() const { return averaged_ > 0 ? mean_ : centre_; }

 private:
  Point moved(int pair, double distance) const;

  Point centre_;
  Point mean_;
  int pairs_;
  std::uint64_t seed_;
  int added_ = 0;
  int averaged_ = 0;
};

}  // namespace inarow
