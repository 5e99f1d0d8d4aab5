#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "common/time/instant.hpp"

namespace inarow::bot {

/// Decides which move to think about next, and for how long, when there are more than threads.
///
/// The main threads take the moves in order of deadline, and groups of opponents take turns at
/// them. A search is never interrupted, so a move that cannot wait for a main thread goes to a
/// spare one, for the least time that it must have.
class ThinkingOrder {
 public:
  using Ticket = std::uint64_t;

  struct Move {
    /// A group's moves share the time that one of them would have.
    std::uint32_t group = 0;
    /// A rated move gives nothing up for a casual one.
    bool rated = false;
    Millis least{};
    Millis wanted{};
    /// What its clock can spare, for waiting and thinking together.
    Millis affordable{};
  };

  struct Start {
    Ticket ticket = 0;
    Instant until;
  };

  ThinkingOrder(int main_threads, int spare_threads)
      : main_threads_(main_threads), spare_threads_(spare_threads) {}

  Ticket add(const Move& move, Instant now);
  /// The move is made, or was not begun and is no longer wanted.
  void remove(Ticket ticket);
  /// A move to begin now, if there is a thread for one.
  std::optional<Start> next(Instant now);

 private:
  struct Waiting {
    Move move;
    Instant answer_by;
    /// Halfway there, which leaves the spare threads time for a burst.
    Instant start_by;
    /// When its group's turn comes.
    Instant turn_at;
  };

  /// How many of the waiting moves this one shares its time with.
  int rivals_of(const Move& move) const;

  int main_threads_;
  int spare_threads_;
  Ticket last_ticket_ = 0;
  std::map<Ticket, Waiting> waiting_;
  /// With the time at which each will be done.
  std::map<Ticket, Instant> on_main_;
  std::map<Ticket, Instant> on_spare_;
};

}  // namespace inarow::bot
