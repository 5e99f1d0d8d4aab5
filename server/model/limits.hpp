#pragma once

#include <chrono>
#include <cstdint>

#include "common/time/instant.hpp"

namespace inarow::server {

/// `count` at once, and that many again over each `period`.
struct Rate {
  std::int64_t count = 1;
  Millis period{1000};
};

/// One party's use of a Rate. It is a token bucket held as a single instant: the time at which the
/// bucket will be full again.
class Allowance {
 public:
  Allowance() = default;
  explicit Allowance(Instant full_at) : full_at_(full_at) {}

  Instant full_at() const { return full_at_; }

  /// How long until one more is allowed; zero if it is now.
  Millis wait(Rate rate, Instant now) const {
    const Instant allowed = allowed_at(rate);
    return allowed <= now ? Millis::zero() : std::chrono::ceil<Millis>(allowed - now);
  }

  /// It may go into debt, which `wait` then waits out.
  void spend(Rate rate, Instant now, double count = 1) {
    full_at_ = std::max(full_at_, now) + std::chrono::round<Instant::duration>(count * step(rate));
  }

  /// When one more is allowed.
  Instant allowed_at(Rate rate) const { return full_at_ + step(rate) - rate.period; }

  /// Spends one if that is allowed.
  bool take(Rate rate, Instant now) {
    const bool allowed = wait(rate, now) == Millis::zero();
    if (allowed) spend(rate, now);
    return allowed;
  }

 private:
  static Instant::duration step(Rate rate) { return Instant::duration(rate.period) / rate.count; }

  Instant full_at_;
};

/// Every bound on what a client can make the server hold or wait for. docs/reference/limits.md
/// explains them, and server/cli/limit_options.cpp gives each its flag.
struct Limits {
  std::int64_t frame_bytes = 64 << 10;
  std::int64_t queue_bytes = 1 << 20;
  std::int64_t backlog_bytes = 16 << 20;
  /// 0 for just below the descriptor limit.
  std::int64_t connections = 0;
  std::int64_t connections_per_address = 256;
  std::int64_t names = 1'000'000;
  std::int64_t games = 128;
  std::int64_t games_per_address = 4096;
  /// In all, since they need no connection.
  std::int64_t slow_games = 200'000;
  std::int64_t slow_games_per_address = 2000;
  /// In all.
  std::int64_t computer_games = 1800;
  std::int64_t computer_games_per_address = 256;
  /// On the analysis board. An address may have four times as much open, and everyone sixteen
  /// times.
  std::int64_t file_bytes = 16 << 20;
  std::int64_t seeks = 128;
  std::int64_t seeks_per_address = 256;
  std::int64_t invitations = 16;
  std::int64_t watches = 32;
  /// Unfinished ones that a player organises, or that a connection follows.
  std::int64_t tournaments = 16;
  std::int64_t tournaments_per_address = 32;
  std::int64_t tournaments_in_all = 1024;
  std::int64_t entrants = 128;
  std::int64_t tournament_games = 20'000;
  /// Open ones.
  std::int64_t reports = 10;
  std::int64_t reports_per_address = 100;

  Rate new_names{250, std::chrono::hours{1}};
  Rate new_names_in_the_long_run{5000, std::chrono::days{180}};
  /// For one address. In any one day that is at most twice as much, and its games then in play.
  Rate stored_kilobytes{80'000, std::chrono::days{1}};
  Rate requests{300, std::chrono::seconds{6}};
  Rate refusals{1000, std::chrono::seconds{20}};
  /// Milliseconds of the game thread, for one address.
  Rate work{250, std::chrono::seconds{1}};
  Rate chat{10, std::chrono::seconds{10}};
  Rate wrong_codes{10, std::chrono::minutes{1}};
  /// From one player to one person, until a game comes of one.
  Rate challenges{3, std::chrono::minutes{3}};
  /// Wrong passwords from one address, and all passwords that are tried on one name.
  Rate guesses_per_address{100, std::chrono::hours{1}};
  Rate guesses_per_name{10, std::chrono::hours{1}};
  /// Beyond that, for each address.
  Rate spare_guesses{3, std::chrono::hours{6}};

  Millis hello_time = std::chrono::seconds{10};
  /// Between pings. Silence for two and a half times as long ends a connection.
  Millis heartbeat = std::chrono::seconds{10};
  /// Among strangers.
  Millis first_move_time = std::chrono::seconds{30};
  /// In a tournament, by how much a move may overrun the clock. A program that is told to take
  /// 100 ms takes all of it, and its answer has still to travel.
  Millis move_margin{40};
  Millis untimed_move_time = std::chrono::hours{1};
  Millis grace = std::chrono::seconds{60};
  Millis longest_grace = std::chrono::hours{24};
  /// The least grace after a restart, however short the game's own.
  Millis restart_grace = std::chrono::seconds{10};
  Millis seek_time = std::chrono::minutes{30};
  Millis invitation_time = std::chrono::hours{24};
  Millis offer_time = std::chrono::minutes{2};
  /// How long a finished game stays open for chat and a rematch.
  Millis rematch_time = std::chrono::minutes{10};
  /// How long chat stays in memory, as evidence for a report.
  Millis chat_time = std::chrono::hours{1};

  /// Even a tournament's game may be aborted if one token holds both seats, as the runner of a
  /// match does for two programs that cannot start.
  bool abort_own_games = false;
};

}  // namespace inarow::server
