#include "server/core/game/game_clock.hpp"

#include <utility>

namespace inarow::server {
namespace {

Millis quota_gain(TimeControl control) {
  const Millis expected_length = control.base + 40 * (control.increment + control.per_move);
  return std::min(Millis{1000}, Millis{150} + 4 * expected_length / 1000);
}

}  // namespace

GameClock::GameClock(TimeControl control, BySide<Millis> remaining)
    : control_(control),
      remaining_(remaining),
      quota_gain_(quota_gain(control)),
      quota_{3 * quota_gain_, 3 * quota_gain_} {}

void GameClock::run(Side mover, Millis lag, Instant now) {
  if (running()) return;
  refund_ = std::min(lag, quota_[mover]);
  since_ = now;
}

void GameClock::pause(Instant now) {
  banked_ = elapsed(now);
  since_.reset();
}

Millis GameClock::elapsed(Instant now) const {
  return banked_ + (since_ ? between(*since_, now) : Millis::zero());
}

Instant GameClock::reaches(Millis limit) const {
  return since_ ? *since_ + limit + refund_ - banked_ : never;
}

Millis GameClock::stop(Instant now) {
  pause(now);
  return std::exchange(banked_, Millis::zero());
}

Millis GameClock::finish_turn(Side mover, bool charged, Instant now) {
  const Millis length = stop(now);
  const Millis refund = std::min(refund_, length);
  quota_[mover] = std::min(quota_[mover] - refund + quota_gain_, 7 * quota_gain_);
  if (charged && control_.per_move > Millis::zero()) {
    remaining_[mover] = control_.per_move;
  } else if (charged) {
    remaining_[mover] -= std::min(length - refund, remaining_[mover]);
  }
  return length - refund;
}

void GameClock::add_increment(Side mover) {
  remaining_[mover] = std::min(remaining_[mover] + control_.increment, TimeControl::fullest);
}

void GameClock::return_increment(Side mover) {
  // Someone who has used it meanwhile must not lose on time by a takeback.
  const auto least = std::min<Millis>({remaining_[mover], control_.base, std::chrono::seconds{1}});
  remaining_[mover] = std::max(remaining_[mover] - control_.increment, least);
}

void GameClock::cut_turn(Side mover, bool charged, Instant now) {
  const Millis length = stop(now);
  if (charged) remaining_[mover] -= std::min(length, remaining_[mover]);
}

}  // namespace inarow::server
