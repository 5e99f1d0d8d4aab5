#pragma once

#include <map>
#include <span>
#include <vector>

#include "server/model/effects.hpp"

namespace inarow::server {

/// Who has given which order, for the operator and the moderators alike.
class ActionLog {
 public:
  explicit ActionLog(Effects& effects) : effects_(effects) {}

  void restore(Recovered& recovered) {
    for (ActionRow& row : recovered.actions) keep(std::move(row));
  }

  /// Gives it its number.
  void add(ActionRow row) {
    row.number = static_cast<int>(rows_.size()) + 1;
    effects_.writes.emplace_back(row);
    keep(std::move(row));
  }

  /// The words may name a player who has been deleted.
  void forget_words_about(PlayerId subject) {
    for (const int number : about(subject)) {
      ActionRow& row = rows_[number - 1];
      if (!std::exchange(row.words, {}).empty()) effects_.writes.emplace_back(row);
    }
  }

  int size() const { return static_cast<int>(rows_.size()); }
  const ActionRow& at(int number) const { return rows_.at(number - 1); }
  /// The numbers, oldest first.
  std::span<const int> about(PlayerId subject) const {
    const auto found = by_subject_.find(subject);
    return found == by_subject_.end() ? std::span<const int>() : found->second;
  }

 private:
  void keep(ActionRow row) {
    if (row.subject) by_subject_[*row.subject].push_back(row.number);
    rows_.push_back(std::move(row));
  }

  Effects& effects_;
  std::vector<ActionRow> rows_;
  std::map<PlayerId, std::vector<int>> by_subject_;
};

}  // namespace inarow::server
