#pragma once

#include "common/time/instant.hpp"

namespace inarow::server {

/// The time by which games and connections are judged. It passes only while the server is really
/// listening, so a move is never late because the server was: not while the process is suspended or
/// starved, nor while it has stopped reading.
class ServiceTime {
 public:
  /// The server looks at the clock at least this often, so a much longer gap was an outage.
  static constexpr Millis usual_tick{100};

  ServiceTime(Instant real, Millis tick) : tick_(tick), real_(real), now_(real) {}

  Instant advance(Instant real, bool listening) {
    const auto gap = real - real_;
    if (listening && gap <= 3 * tick_) now_ += gap;
    real_ = real;
    return now_;
  }

  Instant now() const { return now_; }
  /// The real time of the latest event.
  Instant real() const { return real_; }

  /// When to look again, on the real clock, for something that is due at `deadline`.
  Instant wake_for(Instant deadline) const {
    return real_ + (deadline >= now_ + tick_ ? tick_ : deadline - now_);
  }

 private:
  Millis tick_;
  Instant real_;
  Instant now_;
};

}  // namespace inarow::server
