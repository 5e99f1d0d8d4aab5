#pragma once

#include <optional>

#include "common/io/address/address.hpp"

namespace inarow {

/// A link to a server's web page, such as `https://example.org/course/`, or to an invitation there.
struct PageLink {
  /// With `tls` for HTTPS, and the invitation's code if there is one.
  Address site;
  /// Where the page starts. It has a slash at each end.
  std::string path = "/";

  static bool looks_like_one(std::string_view text);
  static Parsed<PageLink> parse(std::string_view text);

  /// The link to the invitation at `invitation`, given the `Welcome.page` of its server, if
  /// whoever can reach the one can reach the other.
  static std::optional<PageLink> to(const Address& invitation, std::string_view page);

  /// As the Host header has it.
  std::string authority() const;
  std::string text() const;
};

}  // namespace inarow
