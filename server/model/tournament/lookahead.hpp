#pragma once

#include <random>
#include <vector>

#include "server/model/tournament/matching.hpp"

namespace inarow::server {

/// Narrows the choice of a round's pairs, only in ways that leave the later rounds new pairs for
/// all.
///
/// That question is NP-hard. So it draws rounds at random, and takes some back when it is stuck. A
/// yes is certain, since it has found a schedule. A no may mean that it gave up, which it does
/// after a fixed amount of work, and so at the same point on any machine.
class Lookahead {
 public:
  /// Allows anything.
  Lookahead() = default;
  /// `later` has who may meet in the `rounds_left`, among the vertices that are `present`.
  Lookahead(Graph later, std::vector<bool> present, int rounds_left);

  /// Starts afresh from the pairs of `now`, and looks only as far ahead as those can be made to
  /// last.
  void start_from(const Graph& now);
  /// Keeps this round to the pairs of `now`, if it can.
  bool narrow_to(const Graph& now);
  /// Puts one pair into this round, if it can.
  bool fix(int one, int another);

 private:
  bool search(const Graph& now, int draws);

  Graph later_;
  std::vector<bool> present_;
  int rounds_left_ = 0;
  int draws_left_ = 0;
  Graph now_;
  /// Everybody's partner in a round within `now_`, after which a schedule was found.
  std::vector<int> proven_;
  std::minstd_rand random_{static_cast<unsigned>(later_.size())};
};

}  // namespace inarow::server
