#pragma once

#include <optional>

#include "client/home/bookmarks.hpp"
#include "client/model/plan.hpp"

namespace inarow::client {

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

/// These two start a server inside the client, which serves until the plan is destroyed.
Plan plan_to_play(PlayRequest request);
Plan plan_to_host(const HostRequest& request);

/// Something that a menu can offer to take up again, on any server.
struct Resumable {
  /// "connect4, 5+3, casual: ann v bo"
  std::string what;
  std::string where;
  std::variant<Bookmark, PlayRequest, HostRequest> way;

  /// Throws if it cannot be had.
  Plan plan() const;
};

/// Games with people first.
std::vector<Resumable> resumables();
/// Also true for a folder that cannot be read, which is reported if Resume is chosen.
bool may_resume();
/// The latest first.
std::vector<Resumable> unfinished_hostings();
/// Empty if there is none.
std::string unfinished_hosting_notice();

}  // namespace inarow::client
