#pragma once

#include <atomic>
#include <map>

#include "common/protocol/requests.hpp"
#include "server/http/web_server.hpp"
#include "tests/e2e/programs.hpp"
#include "tests/web/http_client.hpp"

namespace inarow::test {

/// A WebServer on the database of a real server, in which Ann and Bo play over the protocol.
class Site : public Programs {
 protected:
  void SetUp() override;

  server::WebBackend backend();

  /// Starts a game with a clock of five minutes. Returns its id, and sets `seated`.
  GameId begin(std::string_view rules, bool is_private = false);
  /// Plays typed cells such as "b2 a1" in the game begun last.
  void play(const std::string& moves);
  /// A whole game of tic-tac-toe, which A wins along the top row.
  GameId finish_a_game(bool is_private = false);

  /// Has two bots play a match of two drawn games. Returns it as its organiser saw it at first.
  v1::TournamentSummary hold_a_tournament(const std::string& title);

  HttpReply get(const std::string& target) const;
  /// Expects `status` from /api/v1 followed by `route`.
  Json api(const std::string& route, int status = 200) const;
  /// The member `field` of each entry of a list, on all its pages of `size`.
  std::vector<std::string> all_of(const std::string& route, const std::string& list,
                                  const std::string& field, int size = 2) const;

  /// Expects `request` not to be refused.
  v1::ServerMessage ask(const std::string& name, const v1::ClientMessage& request);

  std::atomic<bool> draining = false;
  std::optional<server::WebServer> web;
  /// Who plays A and B in the game begun last.
  BySide<std::string> seated;
  /// Of the invitation made last.
  std::string code;

 private:
  void start_web();

  Address web_address_{.port = 0};
  std::map<std::string, RawSocket> players_;
  std::uint64_t last_seek_ = 0;
  GameId id_;
  std::optional<Game> game_;
};

}  // namespace inarow::test
