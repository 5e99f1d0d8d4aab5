#pragma once

#include <string_view>
#include <vector>

#include "server/model/effects.hpp"

/// What a Gateway needs of the world, real or simulated. None of these calls back into the Gateway
/// before it returns.
namespace inarow::server {

class Transport {
 public:
  enum class Audience : std::uint8_t { player, spectator };

  /// Returns how many bytes the connection now has waiting.
  virtual std::size_t send(ConnectionId id, std::string_view bytes, Audience audience) = 0;
  virtual std::size_t unsent_bytes(ConnectionId id) = 0;

  /// Has `Gateway::on_drained` called once the connection has nothing waiting.
  virtual void await_drain(ConnectionId id) = 0;

  /// Sends what is waiting, then closes. Nothing more is reported of the connection.
  virtual void close(ConnectionId id) = 0;

  /// A connection is read while both of these allow it. What is on its way may still be reported.
  virtual void set_reading(bool reading) = 0;
  virtual void set_reading(ConnectionId id, bool reading) = 0;

  /// Has the step of a TLS handshake taken that `Gateway::on_handshake_due` has reported.
  virtual void shake_hands(ConnectionId /*id*/) {}

  /// For timing a piece of work. It stands still while the thread is not running, so that nobody is
  /// charged for a stall of the machine.
  virtual Instant stopwatch() = 0;

 protected:
  ~Transport() = default;
};

/// The database. Each call is answered later, through the Gateway.
class Storage {
 public:
  /// All of the batch or none of it. A failure is not answered: it stops the server.
  virtual void commit(std::vector<Write> batch) = 0;

  /// Whether another server may take it over, which a commit would then reveal.
  virtual bool is_shared() const { return false; }

  /// Clients have at most one query open in each lane, and no lane may wait for another.
  virtual void query(Query query) = 0;

 protected:
  ~Storage() = default;
};

}  // namespace inarow::server
