#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "common/time/instant.hpp"
#include "server/sql/postgres.hpp"

namespace inarow::server {

/// The right to serve from a database that several servers share. It is taken once; a server that
/// has lost it, or its connection, starts again with another.
///
/// Safety rests on the epoch alone, which each take-over raises and each commit checks. The term
/// only says when to give up on a holder that has fallen silent. One whose connections have all
/// closed is not waited for.
class Lease {
 public:
  static constexpr Millis usual_term{10'000};

  /// Connects, and makes the tables of an empty database. Throws sql::Unavailable if it cannot
  /// connect, and another exception if the database is not one to serve from.
  explicit Lease(const sql::DatabaseUrl& url, Millis term = usual_term);
  ~Lease();

  /// Tells its database from every other.
  const std::string& identity() const { return identity_; }

  /// Returns whether it is now ours. A thread of its own then renews it.
  bool try_take();

  /// For the connections of whoever holds it. They stop waiting for the database once it is lost,
  /// and must not outlive this.
  const sql::Login& login() const { return login_; }

  /// Makes the transaction that is open on `database` throw sql::Unavailable unless the lease is
  /// still ours, and keeps it ours until that transaction ends.
  void guard(sql::Connection& database) const;

  /// Says why not, if another server may be serving by now. Once it has been called, the lease is
  /// renewed only while the calls go on, so that a game thread which is stuck hands over too.
  Parsed<void> check_in();

  /// It may be asked from any thread.
  bool is_over() const { return std::chrono::steady_clock::now() >= valid_until_.load(); }

  /// Lets a standby have it at once. It does not wait for the database.
  void release() { end("the lease was given up"); }

 private:
  void keep();
  void renew();
  void end(const std::string& cause);

  Millis term_;
  sql::Login login_;
  /// On our own clock, and never later than the database has it.
  std::atomic<Instant> valid_until_{Instant()};
  std::atomic<Instant> checked_in_{never};
  /// When `database_` stops waiting for an answer.
  std::atomic<Instant> patience_{never};
  std::unique_ptr<sql::Connection> database_;
  std::string identity_;
  std::int64_t epoch_ = 0;
  std::mutex mutex_;
  std::condition_variable ended_;
  std::string cause_of_end_;
  std::thread keeper_;
};

}  // namespace inarow::server
