#pragma once

#include <csignal>

#include "common/io/address/address.hpp"
#include "tests/e2e/programs.hpp"

namespace inarow::test {

using testing::AllOf;
using testing::ContainsRegex;
using testing::MatchesRegex;
using testing::Not;

/// The real programs, with the server on TLS unless a test sets another `address`.
class Operated : public Programs {
 protected:
  Operated() { address = "tls://127.0.0.1:0"; }

  Address served() const { return Address::parse(address).value(); }

  static bool is_private_file(const std::string& path) {
    using std::filesystem::perms;
    return std::filesystem::status(path).permissions() == (perms::owner_read | perms::owner_write);
  }

  static bool has_ipv6() {
    return contents_of("/proc/net/if_inet6").find(std::string(31, '0') + "1") != std::string::npos;
  }
};

}  // namespace inarow::test
