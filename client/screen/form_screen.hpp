#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/screen/screen_stack.hpp"
#include "common/protocol/settings.hpp"
#include "common/rules/side.hpp"

namespace inarow::client {

/// One line of a form: a value chosen with the arrows, or typed.
struct Field {
  struct Option {
    std::string value;
    std::string meaning;
  };

  std::string label;
  /// The first is chosen to begin with. With none, the field is free text.
  std::vector<Option> options;
  /// What can be typed, if anything. Beside options, it must start with a digit.
  std::string typing_help;
  std::string value = options.empty() ? "" : options.front().value;
  /// It starts with `value`, whatever was chosen the last time.
  bool given = false;
  /// The meaning of a value that has none of its own, given it and those of all the fields.
  std::function<std::string(const std::string&, const std::vector<std::string>&)> explain;
  /// Options that depend on the values of all the fields. There must be at least one.
  std::function<std::vector<Option>(const std::vector<std::string>&)> options_for;
};

/// It offers `leading`, and then the presets.
Field game_field(std::vector<Ruleset> leading = {});
/// For a form whose first field is the game. `is_for_people` says from the values whether the
/// opponent is a person, to whom an opening rule may be suggested.
Field opening_field(std::function<bool(const std::vector<std::string>&)> is_for_people);
Field clock_field(const std::string& usual);
Field side_field();
Field series_field();

/// These read the values of those fields.
Parsed<Settings> parse_settings(std::string_view game, std::string_view opening,
                                std::string_view clock);
inline int parse_best_of(std::string_view series) {
  return to_int(series.substr(series.rfind(' ') + 1)).value_or(0);
}
inline Side parse_side(std::string_view side) { return side == "X" ? Side::a : Side::b; }

/// Gets the fields' values in order. It closes the form, or says what is wrong with them.
using Submit = std::function<Parsed<void>(const std::vector<std::string>&)>;

/// The forms of one `kind` start as the last one was sent.
std::unique_ptr<Screen> form_screen(ScreenStack& screens, std::string kind, std::string title,
                                    std::vector<Field> fields, Submit submit);

}  // namespace inarow::client
