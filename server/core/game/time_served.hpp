#pragma once

#include "server/model/effects.hpp"

namespace inarow::server {

/// The time for which the server has served, through all its runs. A slow turn outlasts restarts,
/// so its start is stored on this clock: an outage is then nobody's time, and a restart does not
/// give back days. One row is written now and then, however many slow games there are.
class TimeServed {
 public:
  /// A restart gives back up to this much of a turn.
  static constexpr Millis stored_every = std::chrono::minutes{5};

  void restore(const Recovered& recovered, Instant now) {
    Millis served = recovered.served;
    for (const GameRow& game : recovered.games) served = std::max(served, game.turn_began);
    origin_ = now - served;
    due_ = now + stored_every;
  }

  Millis at(Instant now) const { return between(origin_, now); }

  Instant next_deadline() const { return due_; }
  ServedRow store(Instant now) {
    due_ = now + stored_every;
    return {at(now)};
  }

 private:
  Instant origin_;
  Instant due_;
};

}  // namespace inarow::server
