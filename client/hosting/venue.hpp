#pragma once

#include <memory>
#include <optional>

#include "client/model/plan.hpp"

namespace inarow::client {

class EmbeddedServer;

struct PlayRequest {
  Settings settings;
  /// Nothing for a friend at the same keyboard.
  std::optional<search::Level> level;
  Side side = Side::a;
  std::optional<std::string> name;
  std::string friend_name = "guest";
  std::optional<std::uint64_t> seed;
  /// Take up the last unfinished game, with its own settings and players.
  bool resume = false;
  /// Or that one.
  GameId game;
};

struct HostRequest {
  Settings settings;
  Side side = Side::a;
  std::optional<std::string> name;
  /// By default all interfaces, on the usual port if it is free.
  std::optional<Address> listen;
  /// Start afresh even if an unfinished game fits.
  bool new_game = false;
  /// Where the page is for a friend with a browser. By default beside `listen`.
  std::optional<Address> http;
  bool no_page = false;
  /// If not empty, the one unfinished game that fits.
  GameId game;
};

inline constexpr std::uint16_t usual_page_port = 7880;

/// `host:port`, in plain HTTP.
Parsed<Address> parse_page_address(std::string_view text);

/// A visit to somebody else's server: to the invitation in `address`, or else to the lobby. Without
/// a `name` the user goes by the login name, numbered if that is taken.
Plan plan_to_join(const Address& address, const std::optional<std::string>& name);

/// A game on one of the user's own servers that can be taken up again.
struct Unfinished {
  /// "connect4, 5+3, casual: ann v bo"
  std::string what;
  std::int64_t started_unix_ms = 0;
  std::variant<PlayRequest, HostRequest> request;
};

/// The latest first.
std::vector<Unfinished> unfinished_plays();
std::vector<Unfinished> unfinished_hostings();
/// Empty if there is none.
std::string unfinished_hosting_notice();

/// A server inside the client, and the plan for a visit to it. It serves until it is destroyed.
class Venue {
 public:
  static Venue for_play(PlayRequest request);
  static Venue for_host(const HostRequest& request);

  Venue(Venue&& other) noexcept;
  ~Venue();

  const Plan& plan() const { return plan_; }

 private:
  Venue(std::unique_ptr<EmbeddedServer> server, Plan plan);

  std::unique_ptr<EmbeddedServer> server_;
  Plan plan_;
};

}  // namespace inarow::client
