#include "common/io/address/subnet.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <algorithm>

#include "common/text/unicode.hpp"

namespace inarow {

Parsed<Subnet> Subnet::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::string address(text.substr(0, slash));
  const bool ipv6 = address.find(':') != std::string::npos;
  const int width = ipv6 ? 128 : 32;
  const auto bits = slash == std::string_view::npos
                        ? Parsed<std::int64_t>(width)
                        : parse_integer(text.substr(slash + 1), 0, width);
  Subnet network;
  const std::string full = ipv6 ? address : "::ffff:" + address;
  if (!bits || inet_pton(AF_INET6, full.c_str(), network.bytes_.data()) != 1) {
    return tl::unexpected(in_quotes(text) + " is not a network such as 10.0.0.0/8 or ::1/128");
  }
  return network.cut_to(128 - width + static_cast<int>(*bits));
}

Subnet Subnet::cut_to(int prefix_bits) const {
  Subnet wider = *this;
  wider.prefix_bits_ = prefix_bits;
  for (int byte = prefix_bits / 8; byte < 16; ++byte) {
    wider.bytes_[byte] &=
        static_cast<unsigned char>(0xFF00U >> std::max(0, prefix_bits - 8 * byte));
  }
  return wider;
}

bool Subnet::is_ipv4() const {
  static const Subnet all = parse("0.0.0.0/0").value();
  return prefix_bits_ >= all.prefix_bits_ && all.contains(*this);
}

std::string Subnet::text() const {
  const bool ipv4 = is_ipv4();
  std::array<char, INET6_ADDRSTRLEN> address{};
  inet_ntop(ipv4 ? AF_INET : AF_INET6, &bytes_[ipv4 ? 12 : 0], address.data(), address.size());
  if (prefix_bits_ == 128) return address.data();
  return address.data() + ("/" + std::to_string(prefix_bits_ - (ipv4 ? 96 : 0)));
}

bool Subnet::overlaps(const Subnet& other) const {
  // The /64 of ::1 also spans the IPv6 form of every IPv4 address.
  return is_ipv4() == other.is_ipv4() && (contains(other) || other.contains(*this));
}

bool Subnet::contains(const Subnet& address) const {
  return address.cut_to(prefix_bits_).bytes_ == bytes_;
}

bool Subnet::is_loopback(const std::string& host) {
  const auto address = parse(host);
  return address && (parse("127.0.0.0/8")->contains(*address) || parse("::1")->contains(*address));
}

bool Subnet::is_among(const std::string& host, std::span<const Subnet> ranges) {
  const auto address = parse(host.substr(0, host.find('%')));
  return address &&
         std::ranges::any_of(ranges, [&](const Subnet& range) { return range.contains(*address); });
}

Origin Subnet::origin_of(const std::string& peer, std::span<const Subnet> trusted) {
  const auto address = parse(peer.substr(0, peer.find('%')));
  if (!address) return {peer, false};
  return {address->cut_to(address->is_ipv4() ? 128 : 64).text(), is_among(peer, trusted)};
}

}  // namespace inarow
