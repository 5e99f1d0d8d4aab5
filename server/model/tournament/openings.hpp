#pragma once

#include <span>
#include <vector>

#include "common/rules/ruleset.hpp"

namespace inarow::server {

/// A tournament's openings. A request can hold tens of thousands, so they share one block.
class Openings {
 public:
  void add_move(Cell cell) { moves_.push_back(cell); }
  void end_opening() { ends_.push_back(static_cast<int>(moves_.size())); }

  int size() const { return static_cast<int>(ends_.size()); }
  /// In all of them.
  int moves() const { return static_cast<int>(moves_.size()); }

  /// They are used round and round. Empty if there are none.
  std::span<const Cell> nth(int n) const {
    if (ends_.empty()) return {};
    const int number = n % size();
    return {moves_.begin() + (number == 0 ? 0 : ends_[number - 1]), moves_.begin() + ends_[number]};
  }

  bool operator==(const Openings&) const = default;

 private:
  std::vector<Cell> moves_;
  std::vector<int> ends_;
};

}  // namespace inarow::server
