#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "server/model/tournament_rows.hpp"

namespace inarow::server {

/// What a tournament's rulings add up to. A pause, the break and a removal are stored by
/// themselves.
class Rulings {
 public:
  /// The n-th game that is played again has this slot plus n.
  static constexpr int first_replay_slot = 1 << 30;

  explicit Rulings(std::span<const RulingRow> rows);

  void add(const RulingRow& row);
  int size() const { return size_; }

  /// Besides the organiser.
  const std::set<PlayerId>& arbiters() const { return arbiters_; }
  bool admit(PlayerId player) const { return admitted_.contains(player); }
  /// Whose they are, and for which round.
  const std::set<std::pair<PlayerId, int>>& half_byes() const { return half_byes_; }

  /// Whether any game counts as something other than its result.
  bool change_a_result() const { return !counted_.empty(); }
  /// Both go by the sides at the start. A game that is played again counts as void.
  Result counted(int slot, Result result) const;
  bool replay(int slot) const { return replayed_.contains(slot); }
  int replays() const { return static_cast<int>(originals_.size()); }
  /// The slot whose game this one stands for, which is itself unless it is a replay.
  int original_of(int slot) const;

 private:
  int size_ = 0;
  std::set<PlayerId> arbiters_;
  std::set<PlayerId> admitted_;
  std::set<std::pair<PlayerId, int>> half_byes_;
  std::map<int, Result> counted_;
  std::set<int> replayed_;
  std::vector<int> originals_;
};

}  // namespace inarow::server
