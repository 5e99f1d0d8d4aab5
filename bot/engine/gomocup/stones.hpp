#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/rules/game.hpp"

namespace inarow::engine::gomocup {

/// Reads `x,y`: the column, then the row.
Parsed<Cell> parse_point(std::string_view text);
std::string point_name(Cell cell);

/// A position as the protocol has it: whose stones are where, with no colours and in any order.
class Stones {
 public:
  enum class Owner : std::uint8_t { engine, opponent };

  Parsed<void> add(Cell cell, Owner owner, const Ruleset& rules);
  /// Adds a line of `BOARD`: `x,y,1` for the engine's stone or `x,y,2` for the opponent's.
  Parsed<void> add(std::string_view line, const Ruleset& rules);
  Parsed<void> remove(Cell cell);
  bool empty() const { return stones_.empty(); }
  /// In the order that they were added.
  std::vector<Cell> cells() const;

  /// A game that leads to these stones with the engine to move, or why there is none.
  Parsed<Game> to_game(const Ruleset& rules) const;

  /// The cells that Renju forbids black, who has the first stone. None if white is to move.
  std::vector<Cell> forbidden(const Ruleset& rules) const;

 private:
  struct Stone {
    Cell cell;
    Owner owner;
  };

  std::vector<Cell> cells_of(Owner owner) const;

  std::vector<Stone> stones_;
};

}  // namespace inarow::engine::gomocup
