#include "common/rules/time_control.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/text/unicode.hpp"

namespace inarow {
namespace {

constexpr double minute_ms = 60'000;
constexpr double second_ms = 1000;

/// `unit_ms` is for a number that has no unit of its own.
std::optional<Millis> time_in(std::string_view text, double unit_ms) {
  if (const auto count = to_decimal(text))
    return Millis{std::llround(std::min(*count * unit_ms, 1e15))};
  const auto time = parse_duration(text);
  return time && is_letter(text.back()) ? std::optional(*time) : std::nullopt;
}

/// Six decimals of a minute tell every millisecond apart.
std::string in_units(Millis time, double unit_ms) {
  std::string text = fmt::format("{:.6f}", static_cast<double>(time.count()) / unit_ms);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace

Parsed<TimeControl> TimeControl::parse(std::string_view text) {
  const std::string lower = ascii_lower(trimmed(text));
  if (lower == "none") return TimeControl{};
  std::optional<TimeControl> clock;
  if (lower.ends_with("/move")) {
    if (const auto time = parse_duration(lower.substr(0, lower.rfind('/')))) {
      clock = TimeControl{.per_move = *time};
    }
  } else if (const auto plus = lower.find('+'); plus != std::string::npos) {
    const auto base = time_in(lower.substr(0, plus), minute_ms);
    const auto increment = time_in(lower.substr(plus + 1), second_ms);
    if (base && increment) clock = TimeControl{*base, *increment};
  }
  if (clock && clock->timed()) return clock->checked();
  return tl::unexpected(
      fmt::format("{} is not a clock: use 5+3 (minutes above 0, then seconds added a move), "
                  "10s+0.1s, 2s/move or none",
                  in_quotes(text)));
}

Parsed<TimeControl> TimeControl::checked() const {
  if (*this == TimeControl{}) return *this;
  if (per_move != Millis::zero() && (base != Millis::zero() || increment != Millis::zero())) {
    return tl::unexpected(std::string("a clock has a base time or a time for each move, not both"));
  }
  if (initial() < shortest || std::max(base, increment) > longest || per_move > longest_move) {
    return tl::unexpected(fmt::format("a clock's time must be from {} to {}, or to {} a move",
                                      format_duration(shortest), format_duration(longest),
                                      format_duration(longest_move)));
  }
  return *this;
}

std::string TimeControl::name() const {
  if (!timed()) return "none";
  if (per_move > Millis::zero()) return format_duration(per_move) + "/move";
  return fmt::format("{}+{}", in_units(base, minute_ms), in_units(increment, second_ms));
}

}  // namespace inarow
