#pragma once

#include "bot/play/network_bot.hpp"
#include "client/model/server_connection.hpp"

namespace inarow::client {

/// The other side of a local game, as a second client of the same server: the computer, or a
/// person at the same keyboard. If it fails, so does the visit.
class SecondSeat final : private SessionObserver, private bot::NetworkBot::Owner {
 public:
  /// Takes the invitation `code`, or without one the game that the companion left unfinished.
  SecondSeat(EventLoop& loop, ServerConnection& first, const std::string& code);

  /// Only a person's.
  Session& session() { return person_->session(); }

 private:
  void on_failed(const Refusal& cause) override { first_.fail(cause); }
  void on_seek_refused(SeekId /*id*/, const Refusal& refusal) override { first_.fail(refusal); }
  void on_notice(const std::string& /*text*/) override {}
  void on_done(const std::optional<Refusal>& failure) override {
    if (failure) first_.fail(*failure);
  }

  ServerConnection& first_;
  std::optional<Client> person_;
  std::optional<bot::NetworkBot> computer_;
};

}  // namespace inarow::client
