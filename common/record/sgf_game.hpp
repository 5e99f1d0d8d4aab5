#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/record/written_game.hpp"

namespace inarow {

/// The cell that two letters such as `hh` name, on a board that is large enough.
std::optional<Cell> sgf_cell(std::string_view point);

/// Makes a game of the properties of an SGF tree's main line.
class SgfGame {
 public:
  SgfGame(std::int64_t line, const Ruleset& assumed) : assumed_(assumed) { game_.line = line; }

  void add(WrittenMove move) { game_.add(std::move(move)); }
  /// `name` is in capitals.
  Parsed<void> set(std::string_view name, std::string_view value);
  /// Adds a point, or a rectangle such as `aa:cb`, to the stones that stand before the first move.
  Parsed<void> set_up(Side side, std::string_view points);
  int stones_set_up() const { return static_cast<int>(stones_.a.size() + stones_.b.size()); }

  /// `tree` and `root` are as the file has them, without the stones that are set up.
  Read<ReadGame> finish(std::vector<TreeMove> tree, Properties root);

 private:
  Parsed<void> set_size(std::string_view value);
  Parsed<void> set_rule(std::string_view value);
  void set_opening(std::string_view value);
  Read<void> check_kind() const;
  Read<std::vector<WrittenMove>> stones_as_moves() const;

  Ruleset assumed_;
  WrittenGomoku game_;
  BySide<std::vector<Cell>> stones_;
  std::string id_;
  std::optional<Ending> ending_;
  /// The values of GM and PL.
  std::string kind_;
  std::string to_play_;
  bool has_size_ = false;
};

}  // namespace inarow
