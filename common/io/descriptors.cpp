#include <sys/resource.h>

#include <algorithm>

#include "common/io/socket.hpp"

namespace inarow {

std::int64_t raise_descriptor_limit() {
  constexpr rlim_t plenty = 1U << 20U;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  // Some systems refuse less than their hard limit says, so halve the wish until it is granted.
  for (rlim_t wish = std::min(limit.rlim_max, plenty); wish > limit.rlim_cur; wish /= 2) {
    const rlimit raised{wish, limit.rlim_max};
    if (setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  }
  return static_cast<std::int64_t>(std::min(limit.rlim_cur, plenty));
}

}  // namespace inarow
