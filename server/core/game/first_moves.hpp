#pragma once

#include <cstdint>
#include <unordered_set>
#include <utility>

#include "server/model/rows.hpp"

namespace inarow::server {

/// Shares the first move evenly between two players who meet again. It holds only the pairs that
/// are not even, and forgets the oldest half of those when it has too many.
class FirstMoves {
 public:
  /// Whether `opponent` has had one more first move against `player` than the other way round.
  bool is_owed(PlayerId player, PlayerId opponent) const {
    return recent_.contains(key(opponent, player)) || older_.contains(key(opponent, player));
  }

  void record(BySide<PlayerId> players) {
    const std::uint64_t debt = key(players.b, players.a);
    if (recent_.erase(debt) + older_.erase(debt) > 0) return;
    if (recent_.size() == generation) older_ = std::exchange(recent_, {});
    recent_.insert(key(players.a, players.b));
  }

  /// For a game that has come to nothing.
  void take_back(BySide<PlayerId> players) { record({players.b, players.a}); }

 private:
  static constexpr std::size_t generation = 50'000;

  static std::uint64_t key(PlayerId first, PlayerId second) {
    return static_cast<std::uint64_t>(first) << 32U | static_cast<std::uint64_t>(second);
  }

  std::unordered_set<std::uint64_t> recent_;
  std::unordered_set<std::uint64_t> older_;
};

}  // namespace inarow::server
