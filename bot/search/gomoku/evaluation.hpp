#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "bot/search/gomoku/policy.hpp"
#include "bot/search/gomoku/slots.hpp"

namespace inarow::search::gomoku {

/// All that the search wants from a pass of the network. It fills one cache line.
class alignas(64) Evaluation {
 public:
  struct Candidate {
    std::int16_t spot = 0;
    /// How much less appeal it has than the likeliest move.
    std::int16_t shortfall = 0;
  };

  Evaluation() = default;
  explicit Evaluation(Evaluator& evaluator);

  bool is_of(const Position& position) const { return check_ == check_of(position); }
  Score estimate() const { return estimate_; }
  /// How far off the estimate is likely to be.
  Score doubt() const { return doubt_ * doubt_unit; }
  /// The likeliest of the sensible moves, in no order.
  std::span<const Candidate> shortlist() const { return std::span(shortlist_).first(size_); }

 private:
  static constexpr int longest_shortlist = 14;
  static constexpr Score doubt_unit = 2;

  /// The high half of the key. The low half says where an evaluation is kept.
  static std::uint32_t check_of(const Position& position) {
    return static_cast<std::uint32_t>(position.key() >> 32U);
  }
  void choose_moves(Evaluator& evaluator);

  std::uint32_t check_ = 0;
  std::int16_t estimate_ = 0;
  std::uint8_t doubt_ = 0;
  std::uint8_t size_ = 0;
  std::array<Candidate, longest_shortlist> shortlist_;
};

static_assert(sizeof(Evaluation) == 64);

/// One thread's evaluations. Each deeper search comes back to the same nodes, and this spares it a
/// pass of the network there.
class EvaluationCache {
 public:
  /// `evaluator` must outlive the cache.
  explicit EvaluationCache(Evaluator& evaluator) : evaluator_(evaluator) {}

  /// Growing forgets everything.
  void reserve(std::size_t bytes) { kept_.reserve(bytes); }
  void prefetch(std::uint64_t key) const { kept_.prefetch(key); }

  Evaluator& evaluator() { return evaluator_; }
  /// Of the position as it now stands. It holds until the next call.
  const Evaluation& current() {
    Evaluation& kept = kept_[evaluator_.position().key()];
    if (!kept.is_of(evaluator_.position())) kept = Evaluation(evaluator_);
    return kept;
  }

 private:
  Evaluator& evaluator_;
  Slots<Evaluation> kept_;
};

}  // namespace inarow::search::gomoku
