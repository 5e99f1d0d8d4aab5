#pragma once

#include <cstdint>
#include <string_view>

#include "common/text/parse.hpp"

namespace inarow::client {

/// A date and a time in ISO 8601, which is local unless it has a zone, or else a TIME from now.
/// The result is never 0, which would mean no start time.
Parsed<std::int64_t> parse_start_time(std::string_view text, std::int64_t now_unix_ms);

}  // namespace inarow::client
