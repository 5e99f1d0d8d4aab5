#pragma once

#include <optional>

#include "common/rules/ruleset.hpp"

/// The number by which Gomocup's protocol, and SGF after it, name the rules of five in a row: the
/// sum of 1 for exactly five, 4 for Renju and 8 for Caro.
namespace inarow {

inline constexpr int gomoku_k = 5;

/// Whether such a number, with a size, can stand for these rules.
inline bool is_gomoku(const Ruleset& rules) { return rules.k() == gomoku_k && !rules.gravity(); }

inline int gomocup_rule(const Ruleset& rules) {
  return (rules.exact() ? 1 : 0) + (rules.renju() ? 4 : 0) + (rules.caro() ? 8 : 0);
}

inline std::optional<Variant> from_gomocup_rule(int number) {
  switch (number) {
    case 0: return Variant{};
    case 1: return Variant{Rule::exact};
    // Some managers add 1 to Renju, for black's exact five.
    case 4:
    case 5: return Variant{Rule::renju};
    case 8: return Variant{Rule::caro};
    case 9: return Variant{Rule::exact, Rule::caro};
    default: return std::nullopt;
  }
}

}  // namespace inarow
