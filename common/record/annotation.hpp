#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/record/read_game.hpp"

/// The SGF properties that people read and write, as plain values. Their texts are UTF-8, just as
/// the file has them, so they are not safe to print. Writing changes only the properties whose
/// values differ from what was read.
namespace inarow {

struct CellMark {
  enum Kind : std::uint8_t { label, triangle, square, circle, cross };
  static constexpr std::array<std::string_view, 5> kind_names{"label", "triangle", "square",
                                                              "circle", "cross"};

  Cell cell;
  Kind kind = label;
  /// Of a label.
  std::string text;

  auto operator<=>(const CellMark&) const = default;
};

/// What is said of one position.
struct Annotation {
  /// Several comments are joined, with a blank line between them.
  std::string comment;
  /// They are read in order of their cells, and only those on the board.
  std::vector<CellMark> marks;

  bool operator==(const Annotation&) const = default;
};

/// `preface` and `own` are as in `TreeMove`.
Annotation annotation_in(const Properties& preface, const Properties& own, const Ruleset& rules);
void write_annotation(const Annotation& wanted, Properties& preface, Properties& own,
                      const Ruleset& rules);

/// What the root says of the whole game.
struct GameDetails {
  BySide<std::string> players;
  std::string date;
  std::string event;
  /// As SGF has it, such as `B+R`.
  std::string result;

  bool operator==(const GameDetails&) const = default;
};

GameDetails details_in(const Properties& root);

}  // namespace inarow
