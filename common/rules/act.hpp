#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/rules/ruleset.hpp"

namespace inarow {

/// What an opening rule lets a player do in place of a move.
enum class OpeningChoice : std::uint8_t {
  /// Take the colour of the last stone. To play a cell instead is to take the other one.
  swap,
  /// Place the next two stones, and let the opponent choose.
  two,
  /// Never an act. In a list of the choices made, it marks one that was passed over for a stone.
  stay,
};

/// These names are typed, stored and printed for scripts: they never change.
inline constexpr std::array<std::string_view, 3> choice_names{"swap", "two", "stay"};

constexpr std::string_view to_string(OpeningChoice choice) {
  return choice_names[static_cast<std::size_t>(choice)];
}

/// One thing that a player does.
using Act = std::variant<Cell, OpeningChoice>;

std::vector<std::string> words_of(std::span<const OpeningChoice> choices);

/// The choices that `text` names, whatever stands between the words. Nothing if it has another
/// word.
std::optional<std::vector<OpeningChoice>> choices_in(std::string_view text);

}  // namespace inarow
