#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>

#include "common/protocol/wire.hpp"

namespace inarow::server {

/// The positions on the boards of the games in play, so that the computer gives no advice on them.
///
/// A position is known by how its stones lie to each other. So it is the same in any order of
/// moves, turned, mirrored, with the colours exchanged, under other rules of winning, and on a
/// large board wherever it lies.
class LivePositions {
 public:
  /// Positions of fewer stones are openings, which are everybody's unless fifth moves are offered.
  static constexpr int least_stones = 6;

  /// What is kept for one game: its position, and the one before its last move.
  struct Entry {
    std::uint64_t shape = 0;
    int stones = 0;
    std::array<std::uint64_t, 2> listed{};
  };

  /// After any change to a game whose first `set_plies` moves were given.
  void update(Entry& entry, const Ruleset& rules, std::span<const Cell> moves, int set_plies);
  void remove(Entry& entry);

  /// Whether these moves, which need not be legal, make one of the positions, or go on from one, or
  /// make one but for a stone or two.
  bool contain(const Ruleset& rules, std::span<const Cell> moves) const;

  std::size_t size() const { return games_with_.size(); }

 private:
  void unlist(std::uint64_t& shape);

  /// How many games have each shape.
  std::unordered_map<std::uint64_t, int> games_with_;
};

}  // namespace inarow::server
