#include "common/io/address/page_link.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/io/address/subnet.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

std::uint16_t usual_port(const Address& site) { return site.tls ? 443 : 80; }

bool is_this_machine(const std::string& host) {
  return host == "localhost" || Subnet::is_loopback(host);
}

}  // namespace

bool PageLink::looks_like_one(std::string_view text) {
  const std::string start = ascii_lower(trimmed(text).substr(0, 8));
  return start.starts_with("http://") || start == "https://";
}

Parsed<PageLink> PageLink::parse(std::string_view text) {
  const auto wrong = [text](std::string_view cause) {
    return failure(fmt::format("{} is not a link: {}", in_quotes(text), cause));
  };
  if (!looks_like_one(text)) return wrong("it must start with http:// or https://");
  std::string_view rest = trimmed(text);
  const bool secure = rest[4] != ':';
  rest = rest.substr(0, rest.find_first_of("?#")).substr(secure ? 8 : 7);
  const std::string_view authority = rest.substr(0, rest.find('/'));
  const auto site = Address::parse(authority);
  if (!site) return wrong("its host or port is mistyped");
  PageLink link{*site, std::string(rest.substr(authority.size()))};
  link.site.tls = secure;
  if (authority.find(':', authority.rfind(']') + 1) == authority.npos) {
    link.site.port = usual_port(link.site);
  }
  if (std::ranges::any_of(link.path, [](unsigned char c) { return c <= ' ' || c > '~'; })) {
    return wrong("it has a space or another character that links write with %");
  }
  if (!link.path.ends_with('/')) link.path += '/';
  constexpr std::string_view join = "/join/";
  if (const std::size_t at = link.path.rfind(join); at != std::string::npos) {
    const std::string code = link.path.substr(at + join.size());
    const auto invitation = Address::parse("host/" + code.substr(0, code.size() - 1));
    if (!invitation) return wrong("an invitation's code is letters and digits");
    link.site.code = invitation->code;
    link.path.resize(at + 1);
  }
  return link;
}

std::optional<PageLink> PageLink::to(const Address& invitation, std::string_view page) {
  auto link = parse(page);
  if (!link) return std::nullopt;
  std::string& host = link->site.host;
  // No link could follow a list from one of its hosts to the next.
  if (link->site.is_wildcard() && !invitation.others.empty()) return std::nullopt;
  if (link->site.is_wildcard()) host = invitation.host;
  if (is_this_machine(host) && !is_this_machine(invitation.host)) return std::nullopt;
  link->site.code = invitation.code;
  return *link;
}

std::string PageLink::authority() const {
  const std::string endpoint = site.endpoint();
  return site.port == usual_port(site) ? endpoint.substr(0, endpoint.rfind(':')) : endpoint;
}

std::string PageLink::text() const {
  return fmt::format("{}://{}{}{}{}", site.tls ? "https" : "http", authority(), path,
                     site.code.empty() ? "" : "join/", site.code);
}

}  // namespace inarow
