#pragma once

#include <optional>

#include "bot/search/gomoku/forced.hpp"
#include "bot/search/gomoku/meter.hpp"

namespace inarow::search::gomoku {

/// Looks for a win in which every move is a threat. The defender has so few replies that this sees
/// far deeper than a full search. All of them are tried, so a win that it finds is certain; it may
/// miss one, and the one it finds may not be the shortest.
class ThreatSearch {
 public:
  ThreatSearch(Position& position, Meter& meter) : position_(position), meter_(meter) {}

  struct Win {
    Spot move = no_spot;
    int plies = 0;
  };

  /// A win for the mover by any number of fours and at most `threes` open threes. Gives up after
  /// `nodes` positions.
  std::optional<Win> find(int threes, int nodes);

 private:
  std::optional<Win> attack(int threes, const SpotSet& area);
  std::optional<Win> attack_with(Spot move, int threes, const SpotSet& next_area);
  /// The plies in which the mover loses, if it does.
  std::optional<int> defend(int threes, const SpotSet& area);

  Position& position_;
  Meter& meter_;
  int nodes_left_ = 0;
};

}  // namespace inarow::search::gomoku
