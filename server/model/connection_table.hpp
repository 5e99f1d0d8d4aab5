#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

namespace inarow::server {

/// No two connections ever have the same id. Its low half is an index, which is small and is
/// used again, so that finding a connection takes no hashing and no search.
enum class ConnectionId : std::uint64_t { none = 0 };

constexpr std::uint32_t index_of(ConnectionId id) { return static_cast<std::uint32_t>(id); }

/// The id for the next connection to have the index of `id`.
constexpr ConnectionId successor_of(ConnectionId id) {
  return ConnectionId{static_cast<std::uint64_t>(id) + (std::uint64_t{1} << 32U)};
}

/// A value for each open connection. A value stays where it is until it is erased.
template <class T>
class ConnectionTable {
 public:
  /// Its index must be free.
  template <class... Arguments>
  T& emplace(ConnectionId id, Arguments&&... arguments) {
    if (index_of(id) >= ids_.size()) {
      ids_.resize(index_of(id) + 1);
      values_.resize(ids_.size());
    }
    ids_[index_of(id)] = id;
    ++size_;
    return values_[index_of(id)].emplace(std::forward<Arguments>(arguments)...);
  }

  bool contains(ConnectionId id) const {
    return id != ConnectionId::none && index_of(id) < ids_.size() && ids_[index_of(id)] == id;
  }

  T* find(ConnectionId id) { return contains(id) ? &*values_[index_of(id)] : nullptr; }

  /// It must be there.
  void erase(ConnectionId id) {
    ids_[index_of(id)] = ConnectionId::none;
    values_[index_of(id)].reset();
    --size_;
  }

  /// Calls `visit(id, value)`, which may erase.
  template <class Visit>
  void for_each(Visit visit) {
    for (const ConnectionId id : ids_) {
      if (T* const value = find(id)) visit(id, *value);
    }
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  // By index. The ids are kept apart, so that checking one does not fetch its value from memory.
  std::vector<ConnectionId> ids_;
  std::deque<std::optional<T>> values_;
  std::size_t size_ = 0;
};

}  // namespace inarow::server
