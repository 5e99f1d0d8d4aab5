#pragma once

#include <ctime>

#include "common/time/instant.hpp"

namespace inarow::server {

/// The processor time that the calling thread has used, to within a quarter of a millisecond.
/// Asking the system for it is a system call, so in between it goes by the wall clock.
class ThreadStopwatch {
 public:
  Instant read() {
    const Instant now = std::chrono::steady_clock::now();
    if (now - asked_at_ > std::chrono::microseconds{250}) {
      timespec used{};
      clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
      used_ = Instant(std::chrono::seconds{used.tv_sec} + std::chrono::nanoseconds{used.tv_nsec});
      asked_at_ = now;
    }
    return latest_ = std::max(latest_, used_ + (now - asked_at_));
  }

 private:
  Instant asked_at_;
  Instant used_;
  /// It never runs backwards.
  Instant latest_;
};

}  // namespace inarow::server
