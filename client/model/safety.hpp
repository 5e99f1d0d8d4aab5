#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "client/model/current_game.hpp"

namespace inarow::client {

/// What a stranger may be allowed.
enum class Approach : std::uint8_t { challenges, chat };

/// The user's blocks, reports and privacy, and a moderator's warning to them. What has been done is
/// told as a notice.
class Safety {
 public:
  Safety(ServerConnection& server, const CurrentGame& game) : server_(server), game_(game) {}

  /// There are other people here, and the user has a name.
  bool is_offered() const { return !server_.plan().companion && !server_.name().empty(); }
  /// As last heard; nothing before the first `refresh`.
  const std::optional<v1::Account>& account() const { return account_; }
  void refresh(Task then = {});

  /// These need an `account`.
  bool allows(Approach approach) const;
  /// "Chat from strangers: on"
  std::string privacy_text(Approach approach) const;

  void block(const std::string& name, bool undo = false);
  /// It is about the current game, if that player is in it.
  void report(const std::string& name, const std::string& text);
  void allow(Approach approach, bool allowed);

  /// The one that the user has yet to see; empty if there is none.
  const std::string& warning() const { return warning_; }
  std::string warning_text() const { return "A warning from a moderator: " + warning_; }
  void on_warning(const std::string& text);
  /// It has been shown.
  void acknowledge();

 private:
  /// A refusal is only told, even while the user is waiting for the game that they came for.
  void request(v1::ClientMessage message, ServerConnection::OnAccepted on_accepted);

  ServerConnection& server_;
  const CurrentGame& game_;
  std::optional<v1::Account> account_;
  std::string warning_;
};

}  // namespace inarow::client
