#pragma once

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "common/protocol/requests.hpp"
#include "server/admin/verbs.hpp"
#include "server/core/core.hpp"
#include "server/store/archive.hpp"
#include "server/store/store.hpp"
#include "tests/support/games.hpp"
#include "tests/support/test_database.hpp"

namespace inarow::server {

using namespace std::chrono_literals;

Settings settings_of(const char* game = "tictactoe", const char* clock = "none", bool rated = true);
v1::ClientMessage hello(const std::string& name, const std::string& token = "the usual long token");

inline constexpr const char* house_secret = "the secret of the house";
v1::ClientMessage house_hello(const std::string& secret = house_secret);

/// The core on a real database, with a hand on the clock. Each call runs to its end: writes are
/// committed, queries answered and messages delivered.
class Rig : public testing::Test, private Environment {
 protected:
  using Id = ConnectionId;

  /// A game between ann (A) and bo (B).
  struct Pair {
    Id a;
    Id b;
    GameId game;
  };

  /// Starts the server, or starts it again as after a crash, with `options`.
  void restart();
  Id connect(const Origin& origin = {"192.0.2.1"});
  Id sign_in(const std::string& name);
  /// Signs the house's `computer-max` in.
  Id open_house();
  void disconnect(Id id);
  void pass(Millis time);

  /// As the gateway does once the connection has read what it was sent, if the core waits for that.
  bool read_on(Id id);

  /// Answers those that have waited for `holds_queries`.
  void release_queries();

  /// Returns its id. The reply may still be to come.
  std::uint32_t send(Id id, v1::ClientMessage request);
  /// Returns the reply. A seek without an id is given one.
  v1::ServerMessage ask(Id id, v1::ClientMessage request);
  /// `ok`, or the name of the error's code. A refusal must have a reason and write nothing.
  std::string outcome(Id id, v1::ClientMessage request);

  Parsed<Report> order(const OrderWords& words);

  Pair start(const Settings& settings = settings_of());
  GameId pair(Id first, Id second, const Settings& settings = settings_of());
  /// Plays typed moves for whoever's turn it is.
  void play(const Pair& pair, const std::string& moves);
  std::string try_move(Id id, const GameId& game, Cell cell);
  v1::Game look(const GameId& game);
  /// "A line", or "in play".
  std::string ending(const GameId& game);

  /// The latest event of that kind that the connection has had, or an empty message.
  v1::ServerMessage last(Id id, v1::ServerMessage::BodyCase kind);
  v1::Game last_game(Id id) { return last(id, v1::ServerMessage::kGame).game(); }
  v1::Offer last_offer(Id id) { return last(id, v1::ServerMessage::kOffered).offered().offer(); }

  Core& core();
  std::int64_t unix_ms() override { return 1'800'000'000'000 + between({}, now_).count(); }

  CoreOptions options{.registration = {.house_secret = house_secret}};
  test::TempFolder folder;
  test::TestDatabase database{folder / "inarow.db"};
  std::map<Id, std::vector<v1::ServerMessage>> inbox;
  std::map<Id, Refusal> dismissed;
  /// How long each commit takes.
  Millis commit_time{};
  bool holds_queries = false;

 private:
  std::uint64_t random_bits() override { return random_(); }
  Answer answer_to(const Query& query);
  void settle();

  std::mt19937_64 random_{1};
  Instant now_ = Instant() + 1h;
  std::unique_ptr<Archive> archive_;
  std::unique_ptr<Core> core_;
  std::uint64_t last_id_ = 0;
  std::size_t writes_ = 0;
  std::set<Id> awaited_;
  std::vector<Query> held_;
};

}  // namespace inarow::server
