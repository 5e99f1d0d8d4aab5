#pragma once

#include <string>

#include "common/text/parse.hpp"

namespace inarow {

/// The seccomp filter for a program in the sandbox, compiled as bubblewrap takes it. It lets
/// through what ordinary programs need, less the ways to hold memory that `holds_more_than` cannot
/// see. Any other call fails with ENOSYS, as on an old kernel, which libraries are prepared for.
Parsed<std::string> system_call_filter();

}  // namespace inarow
