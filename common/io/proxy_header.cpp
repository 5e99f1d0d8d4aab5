#include "common/io/proxy_header.hpp"

#include <arpa/inet.h>

#include <array>
#include <sstream>

#include "common/io/address/subnet.hpp"

namespace inarow {
namespace {

constexpr std::string_view text_signature = "PROXY ";
constexpr std::string_view binary_signature{"\r\n\r\n\0\r\nQUIT\n", 12};

ProxyHeader header_with(std::size_t size, int family, const void* address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  inet_ntop(family, address, text.data(), text.size());
  return {ProxyHeader::Status::read, size, Subnet::parse(text.data())->text()};
}

/// "PROXY TCP4 client server port port", and CR LF.
ProxyHeader parse_text_header(std::string_view bytes) {
  using enum ProxyHeader::Status;
  constexpr std::size_t longest = 107;
  const std::size_t end = bytes.substr(0, longest).find("\r\n");
  if (end == bytes.npos) return {bytes.size() < longest ? incomplete : malformed};
  std::istringstream words(std::string(bytes.substr(0, end).substr(text_signature.size())));
  std::string kind;
  std::string client;
  words >> kind >> client;
  if (kind == "UNKNOWN") return {read, end + 2};
  const int family = kind == "TCP4" ? AF_INET : kind == "TCP6" ? AF_INET6 : AF_UNSPEC;
  in6_addr address{};
  if (inet_pton(family, client.c_str(), &address) != 1) return {malformed};
  return header_with(end + 2, family, &address);
}

/// The signature, a command, a family, the length of the rest, and the client's address first.
ProxyHeader parse_binary_header(std::string_view bytes) {
  using enum ProxyHeader::Status;
  constexpr std::size_t fixed = 16;
  constexpr int local = 0x20;
  constexpr int proxied = 0x21;
  if (bytes.size() < fixed) return {incomplete};
  const auto byte = [bytes](std::size_t index) { return static_cast<unsigned char>(bytes[index]); };
  if (byte(12) != local && byte(12) != proxied) return {malformed};
  const std::size_t size = fixed + (byte(14) << 8U | byte(15));
  if (bytes.size() < size) return {incomplete};
  const unsigned family = byte(13) >> 4U;
  if (byte(12) == local || (family != 1 && family != 2)) return {read, size};
  if (size - fixed < (family == 1 ? 12U : 36U)) return {malformed};
  return header_with(size, family == 1 ? AF_INET : AF_INET6, bytes.data() + fixed);
}

}  // namespace

ProxyHeader ProxyHeader::parse(std::string_view bytes) {
  if (bytes.starts_with(text_signature)) return parse_text_header(bytes);
  if (bytes.starts_with(binary_signature)) return parse_binary_header(bytes);
  const bool may_be_one = text_signature.starts_with(bytes) || binary_signature.starts_with(bytes);
  return {may_be_one ? Status::incomplete : Status::read};
}

}  // namespace inarow
