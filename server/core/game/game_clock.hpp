#pragma once

#include <optional>

#include "common/rules/side.hpp"
#include "common/rules/time_control.hpp"
#include "common/time/instant.hpp"

namespace inarow::server {

/// Both players' time, and a stopwatch for the turn in progress.
///
/// Lag is refunded as on Lichess. Each move earns a little quota, up to a cap, and a move is
/// refunded the lesser of its lag and the quota, so faking lag gains a bounded amount.
class GameClock {
 public:
  GameClock(TimeControl control, BySide<Millis> remaining);

  /// Starts the stopwatch for `mover`, or restarts it after `pause`. `lag` is their round trip.
  void run(Side mover, Millis lag, Instant now);
  void pause(Instant now);
  /// Before `run`: the turn had lasted this long when the server stopped.
  void carry_over(Millis elapsed) { banked_ = elapsed; }
  bool running() const { return since_.has_value(); }

  /// The length of this turn so far.
  Millis elapsed(Instant now) const;

  /// When this turn will have lasted `limit`, with time allowed for a move that is on its way.
  /// `never` unless running.
  Instant reaches(Millis limit) const;

  /// Ends the turn and returns its length less the refund. If `charged`, that comes off the mover's
  /// time.
  Millis finish_turn(Side mover, bool charged, Instant now);
  void add_increment(Side mover);

  /// Ends the turn without a move: the mover pays for it, and gains nothing.
  void cut_turn(Side mover, bool charged, Instant now);

  /// For a charged move that is taken back. The time that it took stays spent.
  void return_increment(Side mover);

  /// The players have changed colours, between turns.
  void exchange() {
    remaining_.exchange();
    quota_.exchange();
  }

  /// As at the start of this turn.
  const BySide<Millis>& remaining() const { return remaining_; }

 private:
  Millis stop(Instant now);

  TimeControl control_;
  BySide<Millis> remaining_;
  Millis quota_gain_;
  BySide<Millis> quota_;
  Millis refund_{};
  Millis banked_{};
  std::optional<Instant> since_;
};

}  // namespace inarow::server
