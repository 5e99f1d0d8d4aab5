#pragma once

#include <cstdint>
#include <vector>

#include "bot/search/board/line_board.hpp"

namespace inarow::search {

/// A line's weight doubles with each mark, up to this for a complete one.
inline constexpr int complete_line = 1 << Ruleset::max_side;

inline int line_weight(const LineBoard& board, Side side, int line) {
  return complete_line >> board.need(side, line);
}

/// Shows, without searching, that a defender can block all of an attacker's lines, whoever is to
/// move. There must be no gravity. It combines two strategies:
///
/// - If two free squares lie on exactly the same lines, the defender answers one with the other,
///   and those lines can be forgotten. That may make twins of other squares.
/// - If the remaining lines weigh less than half a complete one, the defender keeps it so by always
///   taking the square of most weight (Erdos and Selfridge, 1973).
class Blockade {
 public:
  explicit Blockade(const Ruleset& rules) : spans_(rules.cells()) {}

  /// `lines` are the attacker's, in ascending order. Those that get paired off are removed.
  bool holds(const LineBoard& board, Side attacker, std::vector<int>& lines);

 private:
  /// The first and last of the lines through a square. Two squares that share both share all the
  /// lines between, since lines are numbered by direction and then by position.
  struct Span {
    int first = -1;
    int last = -1;

    bool operator==(const Span&) const = default;
  };

  bool pair_off(const LineBoard& board, std::vector<int>& lines);

  std::vector<Span> spans_;
};

}  // namespace inarow::search
