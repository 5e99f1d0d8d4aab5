#include "client/hosting/interfaces.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>

#include <algorithm>
#include <array>
#include <memory>

#include "common/io/address/subnet.hpp"

namespace inarow::client {
namespace {

bool within(const std::string& host, std::initializer_list<const char*> ranges) {
  const auto address = Subnet::parse(host.substr(0, host.find('%')));
  return address && std::ranges::any_of(ranges, [&](const char* range) {
           return Subnet::parse(range)->contains(*address);
         });
}

bool is_ipv6(const Address& address) { return address.host.find(':') != std::string::npos; }

}  // namespace

Reach reach_of(const std::string& host) {
  if (within(host, {"127.0.0.0/8", "::1"})) return Reach::this_machine;
  const bool local = within(host, {"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10",
                                   "169.254.0.0/16", "fc00::/7", "fe80::/10"});
  return local ? Reach::local_network : Reach::internet;
}

std::vector<Address> reachable_addresses(const Address& bound) {
  if (!bound.is_wildcard()) return {bound};
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) first = nullptr;
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);

  std::vector<Address> addresses;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || (entry->ifa_flags & IFF_RUNNING) == 0) continue;
    const int family = entry->ifa_addr->sa_family;
    if (family != AF_INET && (family != AF_INET6 || !is_ipv6(bound))) continue;
    std::array<char, 128> host{};
    const socklen_t size = family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
    if (getnameinfo(entry->ifa_addr, size, host.data(), host.size(), nullptr, 0, NI_NUMERICHOST) !=
        0) {
      continue;
    }
    // A link-local IPv6 address needs the name of an interface on the friend's machine.
    if (reach_of(host.data()) != Reach::this_machine && !within(host.data(), {"fe80::/10"})) {
      addresses.push_back(bound.with_host(host.data()));
    }
  }
  // IPv4 first, since every friend has it.
  std::ranges::stable_sort(addresses, {}, [](const Address& address) {
    return std::pair(is_ipv6(address), reach_of(address.host));
  });
  constexpr std::size_t most_shown = 4;
  if (addresses.size() > most_shown) addresses.resize(most_shown);
  if (addresses.empty()) addresses.push_back(bound.with_host("127.0.0.1"));
  return addresses;
}

}  // namespace inarow::client
