#include "bot/search/gomoku/move_picker.hpp"

#include <algorithm>

#include "bot/search/gomoku/dispatch.hpp"
#include "bot/search/gomoku/forced.hpp"

namespace inarow::search::gomoku {

void History::note(const Position& position, Spot move, Depth depth, bool refuted) {
  const int weight = std::min(150 + 2 * depth, full_merit / 4);
  std::int16_t& merit = merits_[position.mover()][kind(position, move)][move];
  // A step towards the limit, so that old results fade and the merit stays within it.
  const int limit = refuted ? full_merit : -full_merit;
  merit = static_cast<std::int16_t>(merit + (limit - merit) * weight / full_merit);
}

INAROW_FOR_EACH_CPU void MovePicker::rate(const SpotSet& moves) {
  const Policy policy(evaluator_);
  int size = 0;
  Appeal top = top_;
  for (const Spot move : moves) {
    const Appeal appeal = policy.appeal(move) + history_.appeal(position_, move);
    top = std::max(top, appeal);
    if (move != hint_) rated_[size++] = appeal * (1 << 16) + move;
  }
  size_ = size;
  top_ = top;
}

INAROW_FOR_EACH_CPU Spot MovePicker::take_best() {
  // Two plain passes, each of which vectorises or predicts well, beat one that tracks the place.
  std::int32_t best = rated_[0];
  for (int i = 1; i < size_; ++i) best = std::max(best, rated_[i]);
  const std::int32_t last = rated_[--size_];
  for (int i = 0, size = size_; i < size; ++i) rated_[i] = rated_[i] == best ? last : rated_[i];
  shortfall_ = top_ - (best >> 16);
  return best & 0xFFFF;
}

Spot MovePicker::next() {
  while (size_ == 0) {
    switch (stage_) {
      case Stage::hint:
        stage_ = Stage::sensible;
        if (hint_ != no_spot) return hint_;
        break;
      case Stage::sensible:
        stage_ = everywhere_ && !threatened(position_) ? Stage::far : Stage::done;
        rate(sensible_moves(position_));
        break;
      case Stage::far:
        stage_ = Stage::done;
        rate(position_.free_spots() - sensible_moves(position_));
        break;
      case Stage::done: return no_spot;
    }
  }
  return take_best();
}

}  // namespace inarow::search::gomoku
