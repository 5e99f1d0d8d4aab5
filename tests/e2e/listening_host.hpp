#pragma once

#include <string>

namespace inarow::test {

/// Another loopback address, from number 1 up, on which a port that is held on 127.0.0.1 is free.
///
/// No test may connect from one of these. A connection keeps its own port on its own address for a
/// minute after it closes, and Linux may meanwhile hand out the same number on 127.0.0.1.
inline std::string listening_host(int number) { return "127.0.2." + std::to_string(number); }

}  // namespace inarow::test
