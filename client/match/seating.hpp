#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace inarow::client {

/// Which programs should be running, in an event that has too many to run them all. Entrants are
/// known by number.
struct Seating {
  struct Change {
    int arrives = 0;
    std::optional<int> leaves;
  };

  /// Running or starting, and in a seat.
  std::vector<int> seated;
  /// Those that need no seat, such as our own levels.
  std::vector<int> standing;
  std::vector<int> absent;
  std::size_t seats = 0;
  int games_at_once = 1;
  /// Whether the two have a game that has not ended.
  std::function<bool(int, int)> still_meet;

  /// Nothing while those present have games enough between them, or no change would give them more.
  std::optional<Change> next_change() const;
};

}  // namespace inarow::client
