#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>

#include "common/io/address/network.hpp"
#include "server/model/deadlines.hpp"
#include "server/model/effects.hpp"
#include "server/model/limits.hpp"

namespace inarow::server {

/// Who may take a name.
struct Registration {
  /// Only the operator adds names.
  bool closed = false;
  /// If there is one, a new name needs it.
  std::string key;
  /// A hosted server keeps a name for good. One on a player's own machine frees it once it is
  /// offline with no unfinished game, since friends come with a new token for each new address.
  bool keep_names = true;
};

Refusable<> check_token(const std::string& token);
Refusal banned(const std::string& reason);

struct Account {
  PlayerRow row;
  std::map<Ruleset, ScoreRow> scores;
  ConnectionId connection = ConnectionId::none;
  /// Tells a client that is reconnecting from another client with the same token.
  std::uint64_t instance = 0;
  /// Those of the client that is connected.
  Abilities abilities;
  /// Since the server started, for an operator who wants to ban it.
  std::string last_address;
  std::vector<GameId> live_games;
  /// The finished game that is still open to this player for chat and a rematch.
  GameId last_game;
  /// The games that the player is ready for, in all tournaments.
  int tournament_waits = 0;
  /// Of the player's tournament that ended last. An `Accept` may be on its way, and is no guess.
  std::string spent_code;
  /// Finished games that have not yet paid for a seek, which is then free of the request rate.
  int seek_credits = 0;
  /// One for each thing that an opponent has done which calls for an answer or overtakes a move.
  /// Such a request is then held against nobody, so opponents cannot run a player into the limits.
  int excuses = 0;
  Allowance requests;
  Allowance chat;
  Allowance wrong_codes;
  Allowance challenges_received;

  PlayerId id() const { return row.id; }
  const std::string& name() const { return row.name.text; }
  bool online() const { return connection != ConnectionId::none; }
  bool is_set_aside() const { return row.token == TokenHash{}; }
  ScoreRow score(const Ruleset& rules) const;
  /// Where news of such a game goes. To a game that their client would misread, a player is away.
  ConnectionId connection_for(const Ruleset& rules) const {
    return abilities.cover(rules) ? connection : ConnectionId::none;
  }
};

struct Connection {
  ConnectionId id{};
  Origin origin;
  bool greeted = false;
  Abilities abilities;
  /// Nothing for a guest.
  Account* account = nullptr;
  Millis lag{};
  std::vector<GameId> watching;
  /// Tournaments, by id.
  std::vector<std::string> following;
  /// A guest's. A player's is in the account, where reconnecting does not refill it.
  Allowance requests;
  int open_queries = 0;
  std::size_t open_query_bytes = 0;
};

/// Who is who: names, their tokens and scores, and who is connected.
class Roster {
 public:
  Roster(const Limits& limits, Registration registration, Environment& environment,
         Effects& effects)
      : limits_(limits),
        registration_(std::move(registration)),
        environment_(environment),
        effects_(effects) {}

  void restore(Recovered& recovered);

  void connect(ConnectionId id, Origin origin);
  void disconnect(Connection& connection);

  /// The account that `hello` may use, which is created if the name is new. It is not yet bound to
  /// the connection, and may still be on another.
  Refusable<Account*> authenticate(const Connection& connection, const v1::Hello& hello,
                                   Instant now);
  void bind(Connection& connection, Account& account, const v1::Hello& hello);

  /// Ties a name that was set aside to the token with which its player has signed in.
  void confirm_claim(Account& account);

  Refusable<> check_origin(const Origin& origin) const;
  Refusable<> change_token(Account& account, const std::string& token);

  // For the operator. `rename` and `erase` need the player to be offline.
  Account& enrol(const Name& name, const TokenHash& token, bool bot);
  void rename(Account& account, const Name& name);
  /// `token` must be one that nobody has.
  void erase(Account& account, const TokenHash& token);
  /// Without a reason, lifts the ban. Returns whether there was one.
  bool set_ban(const Network& network, const std::optional<std::string>& reason);
  const std::map<Network, std::string>& banned_networks() const { return bans_; }

  /// Adds a game that counted to both players' scores, and returns the change if it was rated.
  std::optional<BySide<RatingChange>> record(const GameHeader& game, Result result,
                                             std::int64_t unix_ms);

  /// With the rating for `rules`, as it stands today.
  v1::Player describe(const Account& account, const std::optional<Ruleset>& rules) const;

  void expire(Instant now);
  Instant next_deadline() const { return forget_at_.next(); }

  Connection* find(ConnectionId id) { return connections_.find(id); }
  Account& account(PlayerId id) { return accounts_[static_cast<std::size_t>(id) - 1]; }
  Account* find(const Name& name);
  /// The accounts' ids run from 1 to this.
  std::size_t size() const { return accounts_.size(); }
  ConnectionTable<Connection>& connections() { return connections_; }
  Millis lag_of(PlayerId id);
  /// By the name's key.
  const std::map<std::string, const Account*>& online() const { return online_; }
  std::size_t transient_entries() const;

 private:
  struct NewNames {
    Allowance allowance;
    Instant forget_at = never;
  };

  Refusable<Account*> identify(const Connection& connection, const v1::Hello& hello, Instant now);
  Refusable<> check_new_name(const Connection& connection, const v1::Hello& hello, Instant now);
  void set_name(Account& account, const Name& name);
  Account& add(PlayerRow row);

  const Limits& limits_;
  Registration registration_;
  Environment& environment_;
  Effects& effects_;
  std::deque<Account> accounts_;
  std::unordered_map<std::string_view, Account*> by_key_;
  std::multimap<std::string, Account*> by_former_key_;
  /// For each name that is set aside, the token with which it was last signed in.
  std::map<PlayerId, TokenHash> claims_;
  std::map<Network, std::string> bans_;
  std::map<std::string, const Account*> online_;
  ConnectionTable<Connection> connections_;
  std::unordered_map<std::string, NewNames> new_names_;
  Deadlines<std::string> forget_at_;
};

}  // namespace inarow::server
