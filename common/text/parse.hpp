#pragma once

#include <tl/expected.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace inarow {

/// A value read from text, or a sentence that tells the writer what is wrong with it.
template <class T>
using Parsed = tl::expected<T, std::string>;

inline tl::unexpected<std::string> failure(std::string message) {
  return tl::unexpected(std::move(message));
}

using Millis = std::chrono::milliseconds;

std::string_view trimmed(std::string_view text);
std::string ascii_lower(std::string_view text);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// The whole of `text` as a decimal integer.
std::optional<int> to_int(std::string_view text);

/// The whole of `text` as a plain, unsigned decimal number such as `5` or `0.25`.
std::optional<double> to_decimal(std::string_view text);

Parsed<std::int64_t> parse_integer(std::string_view text, std::int64_t least, std::int64_t most);

/// `100ms`, `1.5s`, `5m`, `2h` or `30d`; a bare number is seconds.
Parsed<Millis> parse_duration(std::string_view text);

/// The shortest exact form that `parse_duration` reads back.
std::string format_duration(Millis duration);

/// In bytes. `64`, `64M`, `64MB` and `64MiB` are all mebibytes; likewise `2G`.
Parsed<std::size_t> parse_size(std::string_view text);

/// The value of an enumeration, given the names of all its values in order.
template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(Enum(found - names.begin()));
}

}  // namespace inarow
