#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace inarow {

/// On one line, without a line break. Bytes that are not UTF-8 become U+FFFD.
template <class Json>
std::string json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace inarow
