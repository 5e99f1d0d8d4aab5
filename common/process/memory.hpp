#pragma once

#include <array>
#include <cstddef>

#include "common/process/family.hpp"

namespace inarow {

/// The only folders that a program in the sandbox can write to. They are in memory.
inline constexpr std::array<const char*, 2> scratch_folders{"/tmp", "/dev/shm"};

/// Whether the sandbox that the first of `family` has made holds over `most_bytes` of memory: in
/// its processes, in its scratch folders, and in the kernel on its behalf. What the kernel gives no
/// size for is charged generously.
bool holds_more_than(const Family& family, std::size_t most_bytes);

}  // namespace inarow
