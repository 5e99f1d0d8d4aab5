#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace inarow::search::gomoku {

/// An array that is indexed by the low bits of a position's key. It starts with one slot.
template <class Slot>
class Slots {
 public:
  /// Grows to the largest power of two within `bytes`, if that is more than it has. Growing forgets
  /// everything.
  void reserve(std::size_t bytes) {
    const std::size_t count = std::bit_floor(bytes / sizeof(Slot));
    if (count <= slots_.size()) return;
    // Freed first, so that the two are never held at once.
    slots_ = std::vector<Slot>(1);
    slots_ = std::vector<Slot>(count);
  }

  Slot& operator[](std::uint64_t key) { return slots_[key & (slots_.size() - 1)]; }
  const Slot& operator[](std::uint64_t key) const { return slots_[key & (slots_.size() - 1)]; }
  void prefetch(std::uint64_t key) const { __builtin_prefetch(&(*this)[key]); }

 private:
  std::vector<Slot> slots_ = std::vector<Slot>(1);
};

}  // namespace inarow::search::gomoku
