#pragma once

#include <nlohmann/json.hpp>
#include <unistd.h>

#include <array>
#include <string>

#include "common/cli/sign_in_link.hpp"
#include "common/io/address/page_link.hpp"
#include "server/admin/verbs.hpp"

namespace inarow::server {

/// The link that the order `link` has made, given the server's report. A page that is served on
/// all interfaces gets this machine's name.
inline cli::SignInLink link_made_by(const OrderWords& order, const nlohmann::json& report) {
  auto page = PageLink::parse(report.value("page", ""));
  if (std::array<char, 256> host{};
      page && page->site.is_wildcard() && gethostname(host.data(), host.size() - 1) == 0) {
    page->site.host = host.data();
  }
  return {page ? page->text() : "", order.target, order.text};
}

}  // namespace inarow::server
