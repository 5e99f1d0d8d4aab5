#pragma once

#include <functional>

#include "server/core/lobby.hpp"
#include "server/core/orders.hpp"
#include "server/core/tournament/director.hpp"

namespace inarow::server {

/// Carries out one of the operator's orders. One that fails has changed nothing.
class Administration {
 public:
  /// Says goodbye to a connection, and makes the core forget it.
  using SendAway = std::function<void(ConnectionId, Refusal)>;

  Administration(Environment& environment, Roster& roster, Tables& tables, Lobby& lobby,
                 Director& director, Effects& effects, SendAway send_away)
      : environment_(environment),
        roster_(roster),
        tables_(tables),
        lobby_(lobby),
        director_(director),
        effects_(effects),
        send_away_(std::move(send_away)) {}

  Parsed<Report> carry_out(const Order& order, Instant now);

 private:
  Report list_players(const std::string& after);
  Report list_games(const std::string& after);
  Report list_bans(const std::string& after) const;

  Parsed<std::string> act(const Order& order, Instant now);
  Parsed<std::string> on_address(const Order& order);
  Parsed<std::string> on_player(const Order& order, Account& account, Instant now);
  Parsed<std::string> add(const Order& order);
  Parsed<std::string> rename(Account& account, const std::string& name);
  std::string erase(Account& account, Instant now);
  Parsed<std::string> abort(const GameId& id, Instant now);
  Parsed<std::string> announce(const std::string& text);
  void disconnect(const Account& account, Refusal cause) const;

  Environment& environment_;
  Roster& roster_;
  Tables& tables_;
  Lobby& lobby_;
  Director& director_;
  Effects& effects_;
  SendAway send_away_;
};

}  // namespace inarow::server
