#pragma once

#include <functional>

#include "server/core/lobby/lobby.hpp"
#include "server/core/tournament/director.hpp"
#include "server/model/orders.hpp"

namespace inarow::server {

/// Carries out one of the operator's orders. One that fails has changed nothing.
class Administration {
 public:
  /// Says goodbye to a connection, and makes the core forget it.
  using SendAway = std::function<void(ConnectionId, Refusal)>;

  Administration(Environment& environment, Roster& roster, Tables& tables, Lobby& lobby,
                 Director& director, Effects& effects, SendAway send_away, Instant now)
      : environment_(environment),
        roster_(roster),
        tables_(tables),
        lobby_(lobby),
        director_(director),
        effects_(effects),
        send_away_(std::move(send_away)),
        now_(now) {}

  Parsed<Report> carry_out(const Order& order);

 private:
  using Done = Parsed<std::string>;

  Report run(const order::ListPlayers& list);
  Report run(const order::ListGames& list);
  Report run(const order::ListBans& list) const;
  Done run(const order::Kick& kick);
  Done run(const order::Ban& ban);
  Done run(const order::Unban& unban);
  Done run(const order::Mute& mute);
  Done run(const order::Add& add);
  Done run(const order::Rename& rename);
  Done run(const order::Delete& erase);
  Done run(const order::ResetToken& reset);
  Done run(const order::Abort& abort);
  Done run(const order::Announce& announce);
  Done run(const order::Drain& drain);

  /// Has `act(account)` done to the player with that name, if there is one.
  template <class Act>
  Done on_player(const Name& name, Act act);
  /// Writes the player's row, and returns `done` and their name.
  std::string store(const Account& account, const char* done);
  std::size_t disconnect(const Network& network, const Refusal& cause);
  void disconnect(const Account& account, Refusal cause) const;

  Environment& environment_;
  Roster& roster_;
  Tables& tables_;
  Lobby& lobby_;
  Director& director_;
  Effects& effects_;
  SendAway send_away_;
  Instant now_;
};

}  // namespace inarow::server
