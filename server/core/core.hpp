#pragma once

#include "server/core/accounts/account_requests.hpp"
#include "server/core/game/games.hpp"
#include "server/core/house/house_link.hpp"
#include "server/core/lobby/lobby_feed.hpp"
#include "server/core/lobby/matchmaker.hpp"
#include "server/core/table_requests.hpp"
#include "server/core/tournament/director.hpp"
#include "server/model/orders.hpp"

namespace inarow::server {

struct CoreOptions {
  Limits limits;
  Registration registration;
  Site site;
};

/// The whole server as a deterministic state machine, with no socket, file or clock. Each call
/// first runs the deadlines that are due, and adds what it wants done to `effects()`.
class Core {
 public:
  Core(const CoreOptions& options, Environment& environment, Recovered recovered, Instant now);

  /// For `Welcome.page`.
  void set_page(std::string link) { site_.page = std::move(link); }

  void connect(ConnectionId id, Origin origin) { roster_.connect(id, std::move(origin)); }
  void disconnect(ConnectionId id, Instant now);

  /// Answers any request but Ping and Pong, and returns false if it was refused through the
  /// client's own fault.
  bool handle(ConnectionId id, const v1::ClientMessage& request, Instant now);

  Parsed<Report> administer(const Order& order, Instant now);
  /// After the order to drain.
  bool draining() const { return games_.tables.draining(); }
  bool drained() const { return draining() && games_.tables.fast_games() == 0; }

  /// A disqualification waits for the archive.
  bool is_refunding() const { return sanctions_.is_refunding(); }

  void on_answer(Answer answer, Instant now);
  void start_turn(const TurnStart& turn, Instant now) { games_.referee.start_turn(turn, now); }
  void send_more(ConnectionId id, Instant now);
  void set_lag(ConnectionId id, Millis round_trip);

  void expire(Instant now);
  Instant next_deadline() const;

  /// For the caller to carry out and clear.
  Effects& effects() { return effects_; }

  /// How much is held beyond what is stored. After everyone has left, it returns to the number of
  /// addresses that have open reports.
  std::size_t transient_entries() const;

 private:
  /// Nothing, if the request has had its reply or will get one later.
  using Reply = Refusable<std::optional<v1::ServerMessage>>;

  /// What a request costs against the request rate. An excused one is not even counted if refused.
  enum class Fare : std::uint8_t { charged, free, excused };

  Reply admit(Connection& from, const v1::ClientMessage& request, Fare fare, Instant now);
  Reply route(Connection& from, const v1::ClientMessage& request, Instant now);
  Refusable<> check_abilities(const Connection& from, const v1::ClientMessage& request);
  void conclude(ConnectionId to, const v1::ClientMessage& request, Reply&& reply, Instant now);
  void send_reply(const Connection& to, const v1::ClientMessage& request,
                  v1::ServerMessage&& reply);
  void collect_finished_games(Instant now);
  Fare fare_of(Connection& from, const v1::ClientMessage& request);
  Refusable<> charge(const Connection& from, Allowance& allowance, Instant now) const;

  // Who a connection is. These are in sign_in.cpp.
  Reply greet(Connection& from, const v1::ClientMessage& request, Instant now);
  Refusable<> take_over(Account& account, const v1::Hello& hello, Instant now);
  void detach(Connection& connection, Instant now);
  void send_away(ConnectionId id, Refusal cause, Instant now);

  Administered administered(Instant now);
  Reply manage_account(Connection& from, const v1::ClientMessage& request, Instant now);

  template <class Body>
  Reply find_game(Connection& from, const v1::ClientMessage& request, const Body& body,
                  Instant now);
  template <class Body>
  Reply play(Connection& from, const v1::ClientMessage& request, const Body& body, Instant now);
  /// A CreateTournament or an Arbitrate.
  Reply organise(Connection& from, const v1::ClientMessage& request,
                 const std::optional<Precedents>& precedents, Instant now);
  Reply watch(Connection& from, const v1::ClientMessage& request, Instant now);
  Reply look_up(Connection& from, const v1::ClientMessage& request, Instant now);
  Reply analyse(Connection& from, const v1::ClientMessage& request, Instant now);
  v1::Lobby describe_lobby(const Abilities& reader);
  Reply ask_archive(Connection& from, const v1::ClientMessage& request);
  Reply hand_over(Connection& from, Query query);

  Limits limits_;
  Environment& environment_;
  Site site_;
  Effects effects_;
  /// Before all that holds a claim on it.
  Quotas quotas_{limits_, environment_, effects_};
  Roster roster_;
  Games games_{{limits_, environment_, quotas_, roster_, effects_}};
  CorePart shared_{games_.services, games_};
  Matchmaker matchmaker_{shared_};
  TableRequests table_requests_{shared_, matchmaker_.admission()};
  Director director_{shared_, matchmaker_.admission()};
  HouseLink house_{shared_};
  LobbyFeed feed_{[this](const Abilities& reader) { return describe_lobby(reader); }, effects_};
  PasswordGuesses guesses_{limits_};
  Reports reports_{games_.services};
  Sanctions sanctions_{games_.services};
  ActionLog log_{effects_};
};

}  // namespace inarow::server
