#pragma once

#include "server/model/limits.hpp"

namespace inarow::server {

/// What several connections have left unread, together.
struct UnreadBytes {
  /// As of the last time that each was sent something, and so never too low.
  std::int64_t bytes = 0;
  /// One of them may leave this many times `Limits::queue_bytes`.
  int queues_each = 1;
};

/// What the connections of one address take of the server, all together.
///
/// Its work is bounded twice. A slice for each pass of the loop keeps everyone else's wait short,
/// and a rate leaves the machine time for the disk and the readers.
class AddressBudget {
 public:
  static constexpr Instant::duration slice = std::chrono::microseconds{500};

  bool may_work(Rate rate, std::uint64_t pass, Instant now) const {
    return (pass != pass_ || in_pass_ < slice) && ready_at(rate) <= now;
  }

  /// In a later pass.
  Instant ready_at(Rate rate) const { return std::max(work_.allowed_at(rate), rested_at_); }

  /// When it no longer matters what it has taken.
  Instant settled_at() const { return std::max(work_.full_at(), rested_at_); }

  /// A move takes several passes, and must not meet a long request in each of them.
  void rest_after(Instant::duration cost, Instant now) {
    if (cost > slice) rested_at_ = std::max(rested_at_, now + 2 * cost);
  }

  void charge(Instant::duration cost, Rate rate, std::uint64_t pass, Instant now) {
    if (std::exchange(pass_, pass) != pass) in_pass_ = {};
    in_pass_ += cost;
    rest_after(cost, now);
    work_.spend(rate, now, std::chrono::duration<double, std::milli>(cost).count());
  }

  int connections = 0;
  /// Those that wait to be served.
  int waiting = 0;
  UnreadBytes unread;
  /// Once it has no connection.
  Instant forget_at = never;

 private:
  Allowance work_;
  Instant rested_at_;
  std::uint64_t pass_ = 0;
  Instant::duration in_pass_{};
};

}  // namespace inarow::server
