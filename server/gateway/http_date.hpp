#pragma once

#include <fmt/chrono.h>

#include <ctime>
#include <string>

namespace inarow::server {

/// The header line that a server with a clock owes its answers (RFC 9110, 6.6.1).
inline std::string http_date_line() {
  return fmt::format("Date: {:%a, %d %b %Y %T} GMT\r\n", fmt::gmtime(std::time(nullptr)));
}

}  // namespace inarow::server
