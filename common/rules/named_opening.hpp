#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/rules/game.hpp"

namespace inarow {

/// One of the 26 ways to place Renju's first three stones in the central squares.
struct NamedOpening {
  /// D1 to D13 where the second stone is beside the first, and I1 to I13 where it is diagonal.
  std::string code;
  std::string_view name;

  /// "D4 Kagetsu".
  std::string text() const { return code + ' ' + std::string(name); }
};

/// Nothing unless the game is Renju on 15x15, and its first three stones are one of them.
std::optional<NamedOpening> named_opening(const Game& game);

}  // namespace inarow
