#pragma once

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <map>

#include "tests/e2e/programs.hpp"
#include "tests/e2e/raw_socket.hpp"

namespace inarow::test {

/// Two bots play on while a test does its worst, and all that they saw must then be stored.
class UnderPlay : public Programs {
 protected:
  struct Seen {
    Json moves = Json::array();
    Json end;
  };

  /// A longer run sets that variable.
  static int times_asked(const char* variable, int usual) {
    const char* const asked = std::getenv(variable);
    return asked != nullptr ? std::stoi(asked) : usual;
  }

  void start_bots() {
    for (const char* name : {"one", "two"}) {
      bots.push_back(&start_bot(name, {"--level", "random", "--parallel", "8"}));
    }
  }

  /// Adds a client's events to `games`, checking that each came once and in order.
  static void read_events(const std::string& output, std::map<std::string, Seen>& games) {
    for (const Json& event : objects_of(output)) {
      const std::string id = event.at("id");
      ASSERT_EQ(event.at("event") == "start", !games.contains(id)) << event;
      Seen& game = games[id];
      ASSERT_TRUE(game.end.is_null()) << event;
      if (event.at("event") == "end") game.end = event;
      if (event.at("event") != "move") continue;
      game.moves.push_back(event.at("cell"));
      ASSERT_EQ(event.at("ply"), game.moves.size());
    }
  }

  /// Stops the bots, and returns what each saw.
  std::vector<std::map<std::string, Seen>> stop_bots() {
    std::vector<std::map<std::string, Seen>> seen(bots.size());
    for (Process* bot : bots) bot->signal(SIGTERM);
    for (std::size_t i = 0; i < bots.size(); ++i) {
      EXPECT_EQ(bots[i]->wait(), 0) << bots[i]->errors();
      read_events(bots[i]->output(), seen[i]);
    }
    return seen;
  }

  void expect_all_to_be_there(const std::vector<std::map<std::string, Seen>>& seen) {
    std::map<std::string, Seen> stored;
    for (const Json& game : expect_scores_to_be_the_sum_of_the_games({address})) {
      EXPECT_TRUE(stored.emplace(game.at("id"), Seen{game.at("moves"), game}).second);
    }
    std::size_t moves = 0;
    for (const auto& games : seen) {
      for (const auto& [id, game] : games) {
        if (!stored.contains(id)) read_unfinished(id, game, stored);
        const Seen& kept = stored.at(id);
        ASSERT_LE(game.moves.size(), kept.moves.size()) << id;
        EXPECT_TRUE(std::equal(game.moves.begin(), game.moves.end(), kept.moves.begin())) << id;
        moves += game.moves.size();
        if (game.end.is_null()) continue;
        EXPECT_EQ(game.end.at("result"), kept.end.at("result"));
        EXPECT_THAT(game.end.at("reason"), testing::AnyOf("line", "full"));
      }
    }
    EXPECT_GT(moves, 0U);
    std::cout << moves << " moves seen in " << stored.size() << " games\n";
  }

  void read_unfinished(const std::string& id, const Seen& game,
                       std::map<std::string, Seen>& stored) {
    ASSERT_TRUE(game.end.is_null()) << id << " has lost its result";
    Process& watcher = start({"inarow", "watch", address, id, "--json"});
    // Presence is told after the moves, and with the bots gone there is some to tell.
    watcher.await("away");
    read_events(watcher.output().substr(0, watcher.output().rfind('\n')), stored);
    watcher.signal(SIGTERM);
  }

  std::vector<Process*> bots;
};

}  // namespace inarow::test
