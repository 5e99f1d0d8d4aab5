#pragma once

#include <cstdint>

namespace inarow {

/// Raises the process's limit on descriptors as far as it may go, and returns it.
std::int64_t raise_descriptor_limit();

}  // namespace inarow
