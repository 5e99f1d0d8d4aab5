#include "common/io/address/address.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/unicode.hpp"

namespace inarow {
namespace {

bool made_of(std::string_view text, std::string_view signs) {
  return !text.empty() && text.size() < 256 &&
         std::ranges::all_of(
             text,
             [signs](char c) {
               return is_letter(c) || is_digit(c) || signs.find(c) != std::string_view::npos;
             });
}

}  // namespace

Parsed<Address> Address::parse(std::string_view text) {
  const auto wrong = [text](std::string_view cause) {
    return tl::unexpected(fmt::format("{} is not an address: {}", in_quotes(text), cause));
  };
  std::string_view rest = trimmed(text);
  if (rest.find(',') != std::string_view::npos) return wrong("only one host can be given here");
  Address address;
  if (const auto scheme_end = rest.find("://"); scheme_end != std::string_view::npos) {
    address.tls = ascii_lower(rest.substr(0, scheme_end)) == "tls";
    if (!address.tls) return wrong("use host:port, or tls://host:port");
    rest.remove_prefix(scheme_end + 3);
  }
  if (const auto at = rest.find('@'); at != std::string_view::npos) {
    if (!address.tls) return wrong("a fingerprint needs tls:// in front of it");
    address.fingerprint = ascii_lower(rest.substr(0, at));
    if (at != fingerprint_length || !made_of(address.fingerprint, "")) {
      return wrong(fmt::format("a fingerprint is {} letters and digits", fingerprint_length));
    }
    rest.remove_prefix(at + 1);
  }
  if (const auto slash = rest.find('/'); slash != std::string_view::npos) {
    address.code = ascii_lower(rest.substr(slash + 1));
    if (!made_of(address.code, "")) return wrong("an invitation's code is letters and digits");
    rest = rest.substr(0, slash);
  }

  const bool bracketed = rest.starts_with('[');
  if (!bracketed && std::ranges::count(rest, ':') > 1) {
    return wrong("put an IPv6 address in brackets, as in [::1]:7878");
  }
  const std::size_t host_end = rest.find(bracketed ? ']' : ':');
  if (bracketed && host_end == std::string_view::npos) return wrong("the ] is missing");
  address.host = ascii_lower(bracketed ? rest.substr(1, host_end - 1) : rest.substr(0, host_end));
  if (!made_of(address.host, bracketed ? ":.%" : ".-_")) return wrong("use host or host:port");
  rest.remove_prefix(bracketed ? host_end + 1 : address.host.size());

  if (!rest.empty()) {
    const auto port = parse_integer(rest.substr(1), 0, 65535);
    if (rest.front() != ':' || !port) return wrong("a port is a number up to 65535");
    address.port = static_cast<std::uint16_t>(*port);
  }
  return address;
}

Parsed<Address> Address::parse_list(std::string_view text) {
  constexpr std::size_t most_hosts = 16;
  const auto wrong = [text](std::string_view cause) {
    return failure(fmt::format("{} is not a list of servers: {}", in_quotes(text), cause));
  };
  auto list = parse(text.substr(0, text.find(',')));
  for (std::string_view rest = text; list && rest.find(',') != rest.npos;) {
    rest.remove_prefix(rest.find(',') + 1);
    const std::string_view part = trimmed(rest.substr(0, rest.find(',')));
    if (part.empty()) return wrong("a host must follow each comma");
    auto next = parse(part);
    if (!next) return next;
    // The addresses that the servers print may have been put together whole.
    if (next->tls && (!list->tls || next->fingerprint != list->fingerprint)) {
      return wrong("give tls:// and the fingerprint once, in front of them all");
    }
    if (!list->code.empty()) return wrong("an invitation's code comes after the last");
    if (list->others.size() + 1 == most_hosts) return wrong("there can be 16");
    list->code = next->code;
    list->others.push_back({next->host, next->port});
  }
  return list;
}

std::vector<Address> Address::each() const {
  std::vector<Address> all{with_host(host)};
  for (const Host& other : others) all.push_back({other.name, other.port, code, tls, fingerprint});
  return all;
}

std::string Address::endpoint() const {
  const bool ipv6 = host.find(':') != std::string::npos;
  return fmt::format("{}:{}", ipv6 ? "[" + host + "]" : host, port);
}

std::string Address::server() const {
  std::string hosts = endpoint();
  for (const Host& other : others)
    hosts.append(",").append(Address{other.name, other.port}.endpoint());
  if (!tls) return hosts;
  return fmt::format("tls://{}{}{}", fingerprint, fingerprint.empty() ? "" : "@", hosts);
}

}  // namespace inarow
