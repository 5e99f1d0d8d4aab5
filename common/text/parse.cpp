#include "common/text/parse.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "common/text/unicode.hpp"

namespace inarow {
namespace {

struct Unit {
  std::string_view suffix;
  std::int64_t size_ms;
};
constexpr std::array<Unit, 5> units{
    {{"d", 86'400'000}, {"h", 3'600'000}, {"m", 60'000}, {"s", 1000}, {"ms", 1}}};
constexpr double longest_ms = 365.0 * 86'400'000;

template <class Integer>
std::optional<Integer> whole_number(std::string_view text) {
  Integer value{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n\f\v";
  const auto first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::optional<int> to_int(std::string_view text) { return whole_number<int>(text); }

// Its digits as a whole number, since libc++ before version 20 has no from_chars for a double.
std::optional<double> to_decimal(std::string_view text) {
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
  const auto digits =
      whole_number<std::uint64_t>(std::string(text.substr(0, point)).append(fraction));
  if (!digits || text.size() > 18) return std::nullopt;
  return static_cast<double>(*digits) / std::pow(10.0, static_cast<double>(fraction.size()));
}

Parsed<std::int64_t> parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
  const auto value = whole_number<std::int64_t>(text);
  if (value && *value >= least && *value <= most) return *value;
  return tl::unexpected(
      fmt::format("{} is not a whole number from {} to {}", in_quotes(text), least, most));
}

Parsed<Millis> parse_duration(std::string_view text) {
  const std::string lower = ascii_lower(trimmed(text));
  const std::size_t split = std::min(lower.find_first_not_of("0123456789."), lower.size());
  const std::string suffix = split == lower.size() ? "s" : lower.substr(split);
  if (const auto count = to_decimal(lower.substr(0, split))) {
    for (const Unit& unit : units) {
      const double total_ms = *count * static_cast<double>(unit.size_ms);
      if (suffix == unit.suffix && total_ms <= longest_ms) return Millis{std::llround(total_ms)};
    }
  }
  return tl::unexpected(
      fmt::format("{} is not a time of up to a year, such as 100ms, 2s or 5m", in_quotes(text)));
}

Parsed<std::size_t> parse_size(std::string_view text) {
  constexpr std::size_t most_mebibytes = std::size_t{1} << 20U;
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::string unit = ascii_lower(text.substr(digits));
  const bool mega = unit.empty() || unit == "m" || unit == "mb" || unit == "mib";
  const bool giga = unit == "g" || unit == "gb" || unit == "gib";
  const std::size_t mebibytes =
      static_cast<std::size_t>(to_int(text.substr(0, digits)).value_or(0)) * (giga ? 1024 : 1);
  if (!(mega || giga) || mebibytes == 0 || mebibytes > most_mebibytes) {
    return failure("expected a size from 1M to 1024G, such as 256M");
  }
  return mebibytes << 20U;
}

std::string format_duration(Millis duration) {
  for (const Unit& unit : units) {
    if (duration.count() >= unit.size_ms && duration.count() % unit.size_ms == 0) {
      return fmt::format("{}{}", duration.count() / unit.size_ms, unit.suffix);
    }
  }
  return "0s";
}

}  // namespace inarow
