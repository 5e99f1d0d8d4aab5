#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/rules/side.hpp"
#include "common/rules/variant.hpp"
#include "common/text/parse.hpp"

namespace inarow {

/// A place on the board, or off it. Row 0 is at the top.
struct Cell {
  int row = 0;
  int col = 0;

  auto operator<=>(const Cell&) const = default;
};

/// The board and what wins on it. Every value of this type can be played.
class Ruleset {
 public:
  static constexpr int min_side = 3;
  static constexpr int max_side = 20;
  static constexpr int max_cells = max_side * max_side;
  static constexpr std::array<std::string_view, 7> preset_names{
      "tictactoe", "four", "connect4", "gomoku", "gomoku-exact", "renju", "caro"};
  /// What `parse` takes, for help and errors.
  static std::string forms();

  /// Tic-tac-toe.
  Ruleset() = default;

  static Parsed<Ruleset> make(int width, int height, int k, Variant variant = {});

  /// One of `forms`, in any letter case.
  static Parsed<Ruleset> parse(std::string_view text);

  int width() const { return width_; }
  int height() const { return height_; }
  int k() const { return k_; }
  int cells() const { return width_ * height_; }
  Variant variant() const { return variant_; }
  bool has(Rule rule) const { return variant_.has(rule); }
  bool gravity() const { return has(Rule::gravity); }
  bool exact() const { return has(Rule::exact); }
  bool renju() const { return has(Rule::renju); }
  bool caro() const { return has(Rule::caro); }
  bool has_opening() const { return variant_.opening().has_value(); }
  /// Whether a line longer than k fails to win for that side.
  bool exact_for(Side side) const { return exact() || (renju() && side == Side::a); }

  /// Renju on 15x15, for which its opening rules and the names of its openings are made.
  bool is_standard_renju() const { return renju() && width_ == 15 && height_ == 15; }

  Ruleset without_opening() const;

  /// Where a side is even, the cell below or to the right of the middle.
  Cell centre() const { return {height_ / 2, width_ / 2}; }

  bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < height_ && cell.col >= 0 && cell.col < width_;
  }

  /// The preset's name if there is one, else the spelled-out form; then any opening rule.
  std::string name() const;

  /// The rules in a player's words: "7x6, 4 in a row, discs drop".
  std::string describe() const;

  auto operator<=>(const Ruleset&) const = default;

 private:
  std::uint8_t width_ = 3;
  std::uint8_t height_ = 3;
  std::uint8_t k_ = 3;
  Variant variant_;
};

}  // namespace inarow
