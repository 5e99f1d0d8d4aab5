#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/sim/machine.hpp"

namespace inarow::sim {

/// What the actors have in common.
struct Stage {
  World& world;
  Disk& disk;
  /// As a list of addresses has them.
  std::vector<Machine*> machines;
  std::vector<Settings> menu;
  std::vector<std::string> names;
  /// Invitations that have been passed round.
  std::vector<std::string> codes;
  /// Those that have led to a game, by player.
  std::map<std::string, std::vector<std::string>> series;
  /// In a club, the actors do little else.
  bool is_club = false;
  std::size_t most_tournaments = 2;
  std::vector<std::string> tournaments;
  /// The game or tournament that began last.
  std::string latest_id;
  /// From then on, a client may be sent away or kept out.
  bool operator_has_acted = false;
  struct Takebacks {
    std::size_t asked = 0;
    std::set<std::uint32_t> offered;
  };
  /// By game and name.
  std::map<std::string, Takebacks> takebacks;
  /// While false, nobody starts anything new.
  bool open = true;
};

}  // namespace inarow::sim
