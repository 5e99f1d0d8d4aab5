#pragma once

#include <string>
#include <string_view>

namespace inarow::server {

/// Equal for names that a reader could take for each other, such as `Alice` and `AIice`, by
/// Unicode's table of confusable characters (UTS 39).
std::string look_of(std::string_view name);

/// Whether a name passes for one of the server's own, as `admin` and `computer-11` do.
bool looks_official(std::string_view name);

}  // namespace inarow::server
