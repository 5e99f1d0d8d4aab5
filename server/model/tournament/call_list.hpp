#pragma once

#include <optional>
#include <queue>
#include <vector>

#include "server/model/tournament/bracket.hpp"

namespace inarow::server {

/// Finds the next game of a round between entrants who are available, without looking through the
/// round. It is of the meeting that is furthest behind, so an interrupted event has even results.
class CallList {
 public:
  /// For the present round, with nobody available.
  explicit CallList(const Bracket& bracket)
      : bracket_(&bracket),
        available_(bracket.table().entrants),
        listed_(bracket.table().pairings.size()) {}

  void set_available(int entrant, bool available) {
    available_.resize(bracket_->table().entrants);
    const bool arrives = available && !available_[entrant];
    available_[entrant] = available;
    if (!arrives) return;
    for (const int pairing : bracket_->pairings_of(entrant)) list_if_playable(pairing);
  }

  std::optional<int> next_slot() {
    for (const int slot : bracket_->replays()) {
      const BySide<int> players = bracket_->fixture(slot).entrants;
      if (available_[players.a] && available_[players.b]) return slot;
    }
    while (!list_.empty()) {
      const auto [started, pairing] = list_.top();
      if (is_playable(pairing) && started == bracket_->started(pairing)) {
        return bracket_->next_slot(pairing);
      }
      list_.pop();
      listed_[pairing] = false;
      list_if_playable(pairing);
    }
    return std::nullopt;
  }

 private:
  bool is_playable(int number) const {
    const Pairing& pairing = bracket_->table().pairings[number];
    return bracket_->has_more(number) && available_[pairing.first] && available_[*pairing.second];
  }

  void list_if_playable(int pairing) {
    if (listed_[pairing] || !is_playable(pairing)) return;
    listed_[pairing] = true;
    list_.emplace(bracket_->started(pairing), pairing);
  }

  /// A meeting's started games, and its pairing's number.
  using Entry = std::pair<int, int>;

  const Bracket* bracket_;
  std::vector<bool> available_;
  std::vector<bool> listed_;
  /// Every playable pairing. One that has changed since is put right when it reaches the top.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> list_;
};

}  // namespace inarow::server
