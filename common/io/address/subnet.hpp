#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "common/text/parse.hpp"

namespace inarow {

/// Where a connection comes from.
struct Origin {
  /// What the limits count as one address, as a Subnet. Of an IPv6 one that is the /64.
  std::string address;
  /// Exempt from the limits per address and on rates.
  bool trusted = false;
  /// It may not sign in with a name.
  bool watch_only = false;
  /// It is encrypted, or stays on this machine.
  bool secure = false;
};

/// A range of IP addresses, such as `10.0.0.0/8`, `::1` or `fd00::/8`.
class Subnet {
 public:
  static Parsed<Subnet> parse(std::string_view text);

  /// The shortest form that `parse` reads back.
  std::string text() const;

  bool contains(const Subnet& address) const;
  /// Whether they have an address in common. IPv4 and IPv6 have none.
  bool overlaps(const Subnet& other) const;

  /// An entry of `ranges` that this overlaps, found without going through them.
  template <class Value>
  const Value* find_in(const std::map<Subnet, Value>& ranges) const {
    for (auto at = ranges.lower_bound(*this); at != ranges.end() && contains(at->first); ++at) {
      if (overlaps(at->first)) return &at->second;
    }
    for (int bits = 0; bits < prefix_bits_ && !ranges.empty(); ++bits) {
      const auto around = ranges.find(cut_to(bits));
      if (around != ranges.end() && overlaps(around->first)) return &around->second;
    }
    return nullptr;
  }

  auto operator<=>(const Subnet&) const = default;

  /// Whether `host` is an IP address in one of `ranges`.
  static bool is_among(const std::string& host, std::span<const Subnet> ranges);

  /// Whether `host` is an IP address that only this machine can reach.
  static bool is_loopback(const std::string& host);

  /// Who a peer counts as. An IPv6 user has a whole /64, so that is one address.
  static Origin origin_of(const std::string& peer, std::span<const Subnet> trusted);

 private:
  Subnet cut_to(int prefix_bits) const;
  bool is_ipv4() const;

  /// IPv4 is held in its IPv6 form, `::ffff:a.b.c.d`.
  std::array<unsigned char, 16> bytes_{};
  int prefix_bits_ = 128;
};

}  // namespace inarow
