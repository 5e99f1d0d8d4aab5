#pragma once

#include <optional>
#include <set>
#include <utility>

#include "common/time/instant.hpp"

namespace inarow::server {

/// Keys in order of when they fall due, so that one timer serves any number of them.
template <class Key>
class Deadlines {
 public:
  /// Moves `key` from `slot`, where its owner keeps its deadline, to `due`. Either may be `never`.
  void set(const Key& key, Instant& slot, Instant due) {
    if (slot == due) return;
    auto node = queue_.extract({slot, key});
    slot = due;
    if (due == never) return;
    if (node) {
      node.value().first = due;
      queue_.insert(std::move(node));
    } else {
      queue_.emplace(due, key);
    }
  }

  /// The first key that is due. It stays so until it is `set` to a later time.
  std::optional<Key> due(Instant now) const {
    if (next() > now) return std::nullopt;
    return queue_.begin()->second;
  }

  Instant next() const { return queue_.empty() ? never : queue_.begin()->first; }
  std::size_t size() const { return queue_.size(); }

 private:
  std::set<std::pair<Instant, Key>> queue_;
};

}  // namespace inarow::server
