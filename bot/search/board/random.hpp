#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace inarow::search {

/// The finaliser of SplitMix64.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// SplitMix64. Unlike the standard distributions, it gives a seed the same games on every system.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() { return scrambled(state_ += 0x9e3779b97f4a7c15U); }

  int below(std::size_t count) { return static_cast<int>(next() % count); }
  bool chance(int percent) { return below(100) < percent; }

  template <class T>
  T pick(const std::vector<T>& items) {
    return items[below(items.size())];
  }

  template <class T>
  std::vector<T> shuffled(std::vector<T> items) {
    for (std::size_t n = items.size(); n > 1; --n) std::swap(items[n - 1], items[below(n)]);
    return items;
  }

 private:
  std::uint64_t state_;
};

}  // namespace inarow::search
