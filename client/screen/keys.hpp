#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inarow::client {

/// A character, or one of the values in `key`.
using Key = char32_t;

namespace key {
inline constexpr Key tab = U'\t';
inline constexpr Key enter = U'\n';
inline constexpr Key escape = U'\x1b';
inline constexpr Key backspace = U'\x7f';
// From Unicode's private area, so that a string can hold them.
inline constexpr Key up = U'\uE000';
inline constexpr Key down = U'\uE001';
inline constexpr Key left = U'\uE002';
inline constexpr Key right = U'\uE003';
inline constexpr Key home = U'\uE004';
inline constexpr Key end = U'\uE005';
inline constexpr Key page_up = U'\uE006';
inline constexpr Key page_down = U'\uE007';
}  // namespace key

/// Everything that a key, or a click on the list of keys, can ask for.
enum class Action : std::uint8_t {
  up,
  down,
  left,
  right,
  first,
  last,
  page_up,
  page_down,
  choose,
  back,
  help,
  bell,
  hint,
  values,
  swap,
  two,
  undo,
  draw,
  resign,
  abort,
  accept,
  decline,
  chat,
  rematch,
  play_on,
  review,
  lobby,
  next_list,
  seek,
  invite,
  challenge,
  leaderboard,
  history,
  next_mistake,
  previous_mistake,
  next_game,
  previous_game,
  skip,
  share,
  withdraw,
  computer,
  forget,
  analyse,
  retry,
  step_back,
  step_on,
  best,
  next_branch,
  remove,
  promote,
  numbers,
  save,
  qr_code,
};

struct Binding {
  Action action;
  /// Two actions may share a key if no screen has both at once.
  std::array<Key, 2> keys;
  std::string_view key_name;
  /// For the foot of the screen; empty for what goes without saying.
  std::string_view label;
  std::string_view help;
};

const Binding& binding_of(Action action);

/// An action that a screen has just now, listed in other words where the usual do not suit.
struct Choice {
  Action action;
  std::string_view label = binding_of(action).label;
  std::string_view key_name = binding_of(action).key_name;
};

using Choices = std::vector<Choice>;

/// What `pressed` asks for. A small letter that has no meaning of its own stands for its capital.
std::optional<Action> action_for(Key pressed, const Choices& choices);

/// As against a key that moves, ends or erases.
bool is_character(Key pressed);

/// Applies a character or a backspace to a line being typed, and returns whether it was one.
bool edit(std::string& line, Key pressed, std::size_t most_characters);

}  // namespace inarow::client
