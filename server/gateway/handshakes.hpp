#pragma once

#include <optional>
#include <unordered_map>

#include "common/io/socket.hpp"
#include "server/gateway/rota.hpp"

namespace inarow::server {

/// Takes the steps of TLS handshakes on threads that give way to play. Addresses take turns, and
/// handshakes that have begun get most of those, so a crowd's work is not lost to timeouts.
class Handshakes {
 public:
  /// `on_too_late` gets a connection that has waited until its client is about to give up.
  Handshakes(EventLoop& loop, std::function<void(std::uint64_t)> on_too_late)
      : loop_(loop), on_too_late_(std::move(on_too_late)) {}

  /// A connection has one step at a time.
  void add(std::uint64_t connection, const std::string& address, HandshakeStep step);
  void forget(std::uint64_t connection);

 private:
  struct Waiting {
    HandshakeStep step;
    Instant since;
  };

  std::optional<std::uint64_t> take_next();
  void start_steps();

  EventLoop& loop_;
  std::function<void(std::uint64_t)> on_too_late_;
  std::unordered_map<std::uint64_t, Waiting> waiting_;
  Rota<std::uint64_t> beginners_;
  Rota<std::uint64_t> under_way_;
  std::uint64_t turns_ = 0;
  int running_ = 0;
  /// Started when first needed.
  std::optional<Workers> workers_;
};

}  // namespace inarow::server
