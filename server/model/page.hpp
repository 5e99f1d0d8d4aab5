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
  return refuse(v1::ERROR_CODE_BAD_REQUEST, "the cursor is not the `next` of an earlier page");
}

}  // namespace inarow::server
