#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>

#include "common/rules/ruleset.hpp"

namespace inarow::search::gomoku {

/// A cell as the search names it: its number in reading order.
using Spot = int;
inline constexpr Spot no_spot = -1;

template <class T>
using BySpot = std::array<T, Ruleset::max_cells>;

/// A set of spots, one bit each.
class SpotSet {
  static constexpr int word_count = (Ruleset::max_cells + 63) / 64;

 public:
  /// Visits the spots in rising order. The set must outlive it.
  class Iterator {
   public:
    explicit Iterator(const SpotSet& set) : set_(&set), rest_(set.words_[0]) { settle(); }

    Spot operator*() const { return word_ * 64 + std::countr_zero(rest_); }
    bool operator==(std::default_sentinel_t /*end*/) const { return rest_ == 0; }
    Iterator& operator++() {
      rest_ &= rest_ - 1;
      settle();
      return *this;
    }

   private:
    void settle() {
      while (rest_ == 0 && ++word_ < word_count) rest_ = set_->words_[word_];
    }

    const SpotSet* set_;
    std::uint64_t rest_;
    int word_ = 0;
  };

  Iterator begin() const { return Iterator(*this); }
  std::default_sentinel_t end() const { return {}; }

  /// The lowest spot. The set must not be empty.
  Spot first() const { return *begin(); }
  bool contains(Spot spot) const { return (words_[word_of(spot)] & bit_of(spot)) != 0; }
  bool empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words_) any |= word;
    return any == 0;
  }
  int size() const {
    int count = 0;
    for (const std::uint64_t word : words_) count += std::popcount(word);
    return count;
  }

  void insert(Spot spot) { words_[word_of(spot)] |= bit_of(spot); }
  void erase(Spot spot) { words_[word_of(spot)] &= ~bit_of(spot); }

  friend SpotSet operator|(SpotSet left, const SpotSet& right) {
    for (int i = 0; i < word_count; ++i) left.words_[i] |= right.words_[i];
    return left;
  }
  friend SpotSet operator&(SpotSet left, const SpotSet& right) {
    for (int i = 0; i < word_count; ++i) left.words_[i] &= right.words_[i];
    return left;
  }
  friend SpotSet operator-(SpotSet left, const SpotSet& right) {
    for (int i = 0; i < word_count; ++i) left.words_[i] &= ~right.words_[i];
    return left;
  }

 private:
  static unsigned word_of(Spot spot) { return static_cast<unsigned>(spot) / 64; }
  static std::uint64_t bit_of(Spot spot) {
    return std::uint64_t{1} << (static_cast<unsigned>(spot) % 64);
  }

  std::array<std::uint64_t, word_count> words_{};
};

}  // namespace inarow::search::gomoku
