#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "common/rules/ruleset.hpp"
#include "common/rules/side.hpp"

namespace inarow {

/// What an opening rule lets a player do in place of a move. To play a cell instead is to take O.
enum class OpeningChoice : std::uint8_t {
  /// Take X.
  swap,
  /// Place the next two stones, and let the opener choose.
  two,
};

/// These names are typed, stored and printed for scripts: they never change.
inline constexpr std::array<std::string_view, 2> choice_names{"swap", "two"};

constexpr std::string_view to_string(OpeningChoice choice) {
  return choice_names[static_cast<std::size_t>(choice)];
}

/// One thing that a player does.
using Act = std::variant<Cell, OpeningChoice>;

/// Who acts, and who has which colour. Stones always alternate, X first, but under an opening rule
/// one player places several, and the players may change colours. The opener counts as X until
/// then.
///
/// It holds only the choices made; `plies` is the number of stones on the board.
class OpeningState {
 public:
  explicit OpeningState(const Ruleset& rules);

  /// The side that the player who is to act now has.
  Side actor(int plies) const;
  /// The side that the player who placed the first stone now has.
  Side opener(int plies) const;
  /// The side that the player who placed stone number `ply`, from 0, now has.
  Side placer(int ply, int plies) const;

  /// How many stones are placed before anybody has a colour for good; 0 without an opening rule.
  int neutral_plies() const { return added_two_ ? first_choice_ + 2 : first_choice_; }
  bool settled(int plies) const { return first_choice_ == 0 || took_x_ || plies > neutral_plies(); }

  /// Those open to the actor.
  std::span<const OpeningChoice> choices(int plies) const;
  /// Those made, in order. The first is the second player's, and any other the opener's.
  std::span<const OpeningChoice> chosen() const;
  /// The number of stones that were on the board when `choice` was made.
  int ply_of(OpeningChoice choice) const {
    return choice == OpeningChoice::two ? first_choice_ : neutral_plies();
  }

  /// `choice` must be open.
  void choose(OpeningChoice choice) {
    (choice == OpeningChoice::two ? added_two_ : took_x_) = true;
  }
  /// Takes back the last choice, which must exist.
  void unchoose() { (took_x_ ? took_x_ : added_two_) = false; }

 private:
  /// The stones before the second player's choice; 0 if there is none.
  std::uint8_t first_choice_;
  bool may_add_two_;
  bool added_two_ = false;
  bool took_x_ = false;
};

}  // namespace inarow
