#pragma once

#include <string>
#include <string_view>

namespace inarow {

/// `text` without letter case and accents, in any script, so that "muller" finds "Müller".
std::string search_key(std::string_view text);

}  // namespace inarow
