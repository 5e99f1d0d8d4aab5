#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "common/rules/ruleset.hpp"

namespace inarow {

enum class ChoiceKind : std::uint8_t {
  /// Take the colour of the last stone. To go on instead is to take the other one.
  swap,
  /// Place the next two stones, and let the opponent choose.
  two,
  /// Never an act. In a list of the choices made, it marks one that was passed over.
  stay,
  /// Name how many fifth moves X must offer.
  count,
  /// Offer one fifth move.
  offer,
};

/// These names are typed, stored and printed for scripts: they never change.
inline constexpr std::array<std::string_view, 5> choice_names{"swap", "two", "stay", "count",
                                                              "offer"};

constexpr std::string_view to_string(ChoiceKind kind) {
  return choice_names[static_cast<std::size_t>(kind)];
}

/// What an opening rule lets a player do in place of a move.
struct OpeningChoice {
  constexpr OpeningChoice(ChoiceKind of_kind) : kind(of_kind) {}

  static constexpr OpeningChoice count_of(int offers) {
    OpeningChoice choice(ChoiceKind::count);
    choice.count = offers;
    return choice;
  }

  static constexpr OpeningChoice offer_of(Cell fifth) {
    OpeningChoice choice(ChoiceKind::offer);
    choice.cell = fifth;
    return choice;
  }

  bool operator==(const OpeningChoice&) const = default;

  ChoiceKind kind;
  int count = 0;
  /// Of an offer.
  Cell cell;
};

inline std::vector<Cell> offers_in(std::span<const OpeningChoice> choices) {
  std::vector<Cell> cells;
  for (const OpeningChoice& choice : choices) {
    if (choice.kind == ChoiceKind::offer) cells.push_back(choice.cell);
  }
  return cells;
}

/// One thing that a player does.
using Act = std::variant<Cell, OpeningChoice>;

}  // namespace inarow
