#pragma once

#include <algorithm>
#include <chrono>

#include "common/text/parse.hpp"

namespace inarow {

/// A moment on a clock that never jumps. State machines take it as an argument.
using Instant = std::chrono::steady_clock::time_point;

inline constexpr Instant never = Instant::max();

/// The date, for records. It can jump, so no clock or deadline depends on it.
inline std::int64_t unix_ms_now() {
  return std::chrono::floor<Millis>(std::chrono::system_clock::now().time_since_epoch()).count();
}

/// Whole milliseconds from `from` to `to`, and never less than none.
inline Millis between(Instant from, Instant to) {
  return to <= from ? Millis::zero() : std::chrono::floor<Millis>(to - from);
}

}  // namespace inarow
