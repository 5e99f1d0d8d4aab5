#pragma once

#include <cstdint>
#include <string>

namespace inarow {

/// ISO 8601 in UTC, to the millisecond: `2024-02-29T13:05:09.250Z`.
std::string format_timestamp(std::int64_t unix_ms);

/// For people: `2024-02-29 13:05 UTC`.
std::string format_minute(std::int64_t unix_ms);

}  // namespace inarow
