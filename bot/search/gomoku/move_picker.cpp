#include "bot/search/gomoku/move_picker.hpp"

#include <algorithm>
#include <utility>

namespace inarow::search::gomoku {

void History::note(const Position& position, Spot move, Depth depth, bool refuted) {
  const int weight = std::min(150 + 2 * depth, full_merit / 4);
  std::int16_t& merit = merits_[position.mover()][kind(position, move)][move];
  // A step towards the limit, so that old results fade and the merit stays within it.
  const int limit = refuted ? full_merit : -full_merit;
  merit = static_cast<std::int16_t>(merit + (limit - merit) * weight / full_merit);
}

MovePicker::MovePicker(const Position& position, const Evaluation& evaluation,
                       const History& history, Spot hint)
    : hint_(hint) {
  if (hint != no_spot) known_.insert(hint);
  for (const auto [move, shortfall] : evaluation.shortlist()) {
    // Very rarely the cache takes one position for another.
    if (!position.free_spots().contains(move)) continue;
    const Appeal appeal = history.appeal(position, move) - shortfall;
    top_ = std::max(top_, appeal);
    add(move, appeal);
  }
}

void MovePicker::add(Spot move, Appeal appeal) {
  if (known_.contains(move)) return;
  known_.insert(move);
  rated_[size_++] = appeal * (1 << 16) + move;
}

void MovePicker::widen(Evaluator& evaluator, const SpotSet& moves) {
  if ((moves - known_).empty()) return;
  const Policy policy(evaluator);
  Appeal likeliest = -infinite_score;
  for (const Spot move : moves) likeliest = std::max(likeliest, policy.appeal(move));
  for (const Spot move : moves) add(move, policy.appeal(move) - likeliest);
}

Spot MovePicker::next() {
  if (hint_ != no_spot) return std::exchange(hint_, no_spot);
  if (size_ == 0) return no_spot;
  // Two plain passes, each of which vectorises or predicts well, beat one that tracks the place.
  std::int32_t best = rated_[0];
  for (int i = 1; i < size_; ++i) best = std::max(best, rated_[i]);
  const std::int32_t last = rated_[--size_];
  for (int i = 0, size = size_; i < size; ++i) rated_[i] = rated_[i] == best ? last : rated_[i];
  shortfall_ = std::max(top_ - (best >> 16), 0);
  return best & 0xFFFF;
}

}  // namespace inarow::search::gomoku
