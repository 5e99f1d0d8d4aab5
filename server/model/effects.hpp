#pragma once

#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "common/protocol/wire.hpp"
#include "common/time/instant.hpp"
#include "server/model/connection_table.hpp"
#include "server/model/rows.hpp"

namespace inarow::server {

/// One message, to be serialised once for all who get it.
struct Send {
  v1::ServerMessage message;
  /// A game's two players, or the one addressee; `none` is skipped.
  BySide<ConnectionId> to;
  std::vector<ConnectionId> spectators;
};

/// Says goodbye and closes. The core has already forgotten the connection.
struct Dismiss {
  ConnectionId connection{};
  Refusal cause;
};

/// The connection has been welcomed, so heartbeats can start.
struct Greeted {
  ConnectionId connection{};
  bool is_house = false;
};

/// Hand this back to `Core::start_turn` on release: the player on turn has then been told, and
/// their clock may start. That way a slow disk costs neither player time.
struct TurnStart {
  GameId game;
  std::uint32_t serial = 0;
};

/// Call `Core::send_more` once the connection has taken all that came before this.
struct AwaitReader {
  ConnectionId connection{};
};

/// Work that is done off the game thread: a request that is answered from finished games and
/// scores, which the core does not hold, or one that needs a password hashed.
struct Query {
  /// Each has a thread of its own.
  enum class Lane : std::uint8_t {
    /// About one game or code. It is what a client that reconnects waits for.
    lookup,
    /// A list or a tournament.
    page,
    password,
  };

  /// With `none` it is the core's own, and asks for what others have lost to `asker`.
  ConnectionId connection{};
  std::optional<PlayerId> asker;
  v1::ClientMessage request;
  std::int64_t unix_ms = unix_ms_now();
  /// Where a list of games or of forbidden cells ends, and beyond which a tournament comes without
  /// its pairings.
  std::optional<std::size_t> most_bytes;
  /// For a request with a password: the hash that `asker` has now, which may be empty.
  std::optional<std::string> password;

  bool is_for_losses() const {
    return connection == ConnectionId::none && asker &&
           request.body_case() == v1::ClientMessage::BODY_NOT_SET;
  }
  bool is_for_precedents() const {
    return request.has_arbitrate() || request.has_create_tournament();
  }
  bool is_page() const {
    return asks_for_a_page(request) || is_for_losses() || is_for_precedents();
  }
  Lane lane() const { return password ? Lane::password : is_page() ? Lane::page : Lane::lookup; }

  static bool asks_for_a_page(const v1::ClientMessage& request) {
    return request.has_get_leaderboard() || request.has_get_history() ||
           request.has_export_games() || request.has_get_tournament() ||
           request.has_list_tournaments() || request.has_list_games() ||
           request.has_find_players() || request.has_list_rulesets() ||
           request.has_list_forbidden() || request.has_get_season();
  }
};

struct Loss {
  PlayerId player{};
  Ruleset rules;
  double points = 0;
};

struct Answer {
  Query query;
  /// Nothing for a renewed seek that has had no game: it goes back to the core, to be opened.
  std::optional<v1::ServerMessage> reply;
  /// If the password was right, or none was needed: the hash to keep from now on.
  std::optional<std::string> password;
  std::vector<Loss> losses;
  std::optional<Precedents> precedents;
};

/// For the core's owner, who wants to be told when all before this is on disk.
struct Receipt {
  std::function<void()> deliver;
};

using Output = std::variant<Send, Dismiss, Greeted, TurnStart, AwaitReader, Query, Receipt>;

/// All that the core wants done. The writes are committed together, and only then are the outputs
/// carried out, in order.
struct Effects {
  std::vector<Write> writes;
  std::vector<Output> outputs;
  /// If set, has the core's owner take what there is so far. Large messages cost far less one at a
  /// time than when hundreds are held at once. It is only for where no write follows that they
  /// show.
  std::function<void()> hand_over;

  /// Adds an empty message for the caller to fill in before it adds anything else.
  v1::ServerMessage& send(BySide<ConnectionId> to, std::vector<ConnectionId> spectators = {}) {
    Send& added = std::get<Send>(outputs.emplace_back(std::in_place_type<Send>));
    added.to = to;
    added.spectators = std::move(spectators);
    return added.message;
  }
  v1::ServerMessage& send(ConnectionId to) { return send({to, ConnectionId::none}); }
};

/// The core's only sources of chance and of the date. Tests and the simulation bring their own.
class Environment {
 public:
  /// Must be unpredictable: invitation codes and game ids are made of it.
  virtual std::uint64_t random_bits() = 0;
  /// For records, and for what must expire while the server is down. No clock depends on it.
  virtual std::int64_t unix_ms() = 0;

 protected:
  ~Environment() = default;
};

/// For a game or a tournament. The time in front keeps the store's indexes growing at one end, the
/// more so the finer it is. The random bits make the id unique across servers, and a private game
/// has 45 of them, which keep it private. The whole fits a string's own buffer.
inline std::string make_id(Environment& environment, bool is_private = false) {
  const std::int64_t now_ms = environment.unix_ms();
  const std::uint64_t bits = environment.random_bits();
  return base32(now_ms / 1000, 6) +
         (is_private ? base32(bits, 9) : base32(now_ms % 1000, 2) + base32(bits, 7));
}

/// For an invitation or a tournament: 80 random bits.
inline std::string make_code(Environment& environment) {
  const std::string half = base32(environment.random_bits(), 8);
  return half + base32(environment.random_bits(), 8);
}

}  // namespace inarow::server
