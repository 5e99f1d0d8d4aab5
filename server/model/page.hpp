#pragma once

#include <algorithm>

#include "common/protocol/wire.hpp"

namespace inarow::server {

inline int page_size(const v1::Page& page) {
  constexpr int usual = 50;
  if (page.size() == 0) return usual;
  return static_cast<int>(std::min<std::uint32_t>(page.size(), max_page_size));
}

inline tl::unexpected<Refusal> bad_cursor() {
  return bad_request("the cursor is not the `next` of an earlier page");
}

/// The cursor of a list that goes by numbers, or `start` for its first page.
inline Parsed<std::int64_t> number_at(const v1::Page& page, std::int64_t start) {
  return page.cursor().empty() ? start : parse_integer(page.cursor(), 0, INT64_MAX);
}

}  // namespace inarow::server
