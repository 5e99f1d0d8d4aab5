#pragma once

#include "common/io/address/address.hpp"

namespace inarow {

/// An ADDRESS, or a link to a server's web page or to an invitation there. For a link it asks the
/// page where the server is, and throws if that fails.
Parsed<Address> find_server(std::string_view text);

}  // namespace inarow
