#include "common/rules/ruleset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/unicode.hpp"

namespace inarow {
namespace {

// In the order of Ruleset::preset_names.
constexpr std::array<std::string_view, Ruleset::preset_names.size()> preset_forms{
    "3x3x3", "7x7x4", "7x6x4+gravity", "15x15x5", "15x15x5+exact"};

/// Removes and returns what stands before the first `separator`, or all of `text`.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), head.size() + 1));
  return head;
}

}  // namespace

Parsed<Ruleset> Ruleset::make(int width, int height, int k, bool gravity, bool exact) {
  if (std::min(width, height) < min_side || std::max(width, height) > max_side) {
    return tl::unexpected(fmt::format("a {}x{} board is impossible: each side must be {} to {}",
                                      width, height, min_side, max_side));
  }
  if (k < min_side || k > std::max(width, height)) {
    return tl::unexpected(fmt::format("{} in a row is impossible on {}x{}: K must be {} to {}", k,
                                      width, height, min_side, std::max(width, height)));
  }
  Ruleset rules;
  rules.width_ = static_cast<std::uint8_t>(width);
  rules.height_ = static_cast<std::uint8_t>(height);
  rules.k_ = static_cast<std::uint8_t>(k);
  rules.gravity_ = gravity;
  rules.exact_ = exact;
  return rules;
}

Parsed<Ruleset> Ruleset::parse(std::string_view text) {
  const std::string lower = ascii_lower(trimmed(text));
  std::string_view rest = lower;
  for (std::size_t i = 0; i < preset_names.size(); ++i) {
    if (lower == preset_names[i]) rest = preset_forms[i];
  }
  std::string_view size = take_until(rest, '+');
  const auto width = to_int(take_until(size, 'x'));
  const auto height = to_int(take_until(size, 'x'));
  const auto k = to_int(size);
  bool known = width && height && k && !lower.ends_with('+');
  bool gravity = false;
  bool exact = false;
  while (known && !rest.empty()) {
    const std::string_view option = take_until(rest, '+');
    bool& chosen = option == "gravity" ? gravity : exact;
    known = !chosen && (option == "gravity" || option == "exact");
    chosen = true;
  }
  if (!known) {
    return tl::unexpected(
        fmt::format("unknown game {}: use tictactoe, four, connect4, gomoku, gomoku-exact or "
                    "WxHxK[+gravity][+exact]",
                    in_quotes(text)));
  }
  return make(*width, *height, *k, gravity, exact);
}

std::string Ruleset::name() const {
  std::string form = fmt::format("{}x{}x{}{}{}", width(), height(), k(), gravity_ ? "+gravity" : "",
                                 exact_ ? "+exact" : "");
  for (std::size_t i = 0; i < preset_forms.size(); ++i) {
    if (form == preset_forms[i]) return std::string(preset_names[i]);
  }
  return form;
}

std::string Ruleset::describe() const {
  return fmt::format("{}x{}, {}{} in a row{}", width(), height(), exact_ ? "exactly " : "", k(),
                     gravity_ ? ", discs drop" : "");
}

}  // namespace inarow
