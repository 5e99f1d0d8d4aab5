#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bot/search/levels/factory.hpp"
#include "common/remote/client.hpp"

namespace inarow::client {

/// What to do on arriving at a server. A player who has an unfinished game there resumes it
/// instead, unless it is a slow one.
namespace goal {

struct Lobby {};
struct Seek {
  Settings settings;
  std::string opponent;
  /// The game is left to the server's default.
  bool any_game = false;
};
struct Invite {
  Settings settings;
  Side side = Side::a;
};
struct Accept {
  std::string code;
};
struct Watch {
  /// Empty for the newest public game.
  GameId game;
};

}  // namespace goal

/// The other player of a game on this machine, who is seated by the client itself.
struct Companion {
  std::string name;
  /// Nothing for a person at the same keyboard.
  std::optional<search::Level> level;
  std::uint64_t seed = 0;
  /// As `BotOptions::move_time`.
  std::optional<Millis> move_time;
};

/// One visit to a server, as the command line or a menu has asked for it.
struct Plan {
  ClientOptions client;
  std::variant<goal::Lobby, goal::Seek, goal::Invite, goal::Accept, goal::Watch> goal;
  std::optional<Companion> companion;
  /// Where friends can reach the server, best first, if that is not `client.address`.
  std::vector<Address> public_addresses;
  /// What to know about those addresses, if anything.
  std::string address_advice;
  /// To be said on arriving.
  std::string notice;
  /// A person is there, as against a script.
  bool attended = false;
  /// The command that takes an unfinished game up again.
  std::string resume_command;
  /// Holds the server, if that runs inside this program, for as long as the plan is kept. Called
  /// when the visit has failed, it throws the server's own reason if there is one.
  std::function<void()> check_own_server = [] {};

  /// The server is somebody else's, and has more than this one game.
  bool is_remote() const { return !companion && public_addresses.empty(); }
  bool shared_keyboard() const { return companion && !companion->level; }
  bool against_computer() const { return companion && companion->level; }
  std::vector<Address> addresses_for_friends() const {
    return public_addresses.empty() ? std::vector{client.address} : public_addresses;
  }
};

}  // namespace inarow::client
