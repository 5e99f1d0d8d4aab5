#include "common/io/proxy_header.hpp"

#include <gtest/gtest.h>

namespace inarow {
namespace {

using namespace std::string_literals;

const std::string version_two = "\r\n\r\n\0\r\nQUIT\n"s;

TEST(ProxyHeaders, NameTheClientHoweverTheyAreCutUp) {
  const std::vector<std::pair<std::string, std::string>> headers{
      {"PROXY TCP4 192.0.2.7 10.0.0.1 56324 7878\r\n", "192.0.2.7"},
      {"PROXY TCP6 2001:DB8::7 ::1 56324 7878\r\n", "2001:db8::7"},
      {"PROXY TCP6 ::ffff:192.0.2.7 ::1 56324 7878\r\n", "192.0.2.7"},
      {"PROXY UNKNOWN\r\n", ""},
      {version_two + "\x21\x11\0\x0F\xC0\0\x02\x07\x0A\0\0\x01portTLV"s, "192.0.2.7"},
      {version_two + "\x21\x21\0\x24\x20\x01\x0D\xB8"s + std::string(32, '\0'), "2001:db8::"},
      {version_two + "\x20\0\0\0"s, ""}};
  for (const auto& [bytes, client] : headers) {
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      EXPECT_EQ(ProxyHeader::parse(bytes.substr(0, size)).status, ProxyHeader::Status::incomplete);
    }
    const ProxyHeader header = ProxyHeader::parse(bytes + "hello");
    EXPECT_EQ(header.status, ProxyHeader::Status::read);
    EXPECT_EQ(header.size, bytes.size());
    EXPECT_EQ(header.client, client);
  }
}

TEST(ProxyHeaders, AreNotFoundInOtherTraffic) {
  for (const char* bytes : {"POST / HTTP/1.1", "\x16\x03\x01", "\r\n\x0B"}) {
    const ProxyHeader header = ProxyHeader::parse(bytes);
    EXPECT_EQ(header.status, ProxyHeader::Status::read);
    EXPECT_EQ(header.size, 0U);
  }
}

TEST(ProxyHeaders, ThatAreMalformedAreRefused) {
  for (const std::string& bytes :
       {"PROXY TCP4 example.org 10.0.0.1 1 2\r\n"s, "PROXY UDP4 192.0.2.7 10.0.0.1 1 2\r\n"s,
        "PROXY \r\n"s, "PROXY " + std::string(101, 'x'), version_two + "\x31\x11\0\0"s,
        version_two + "\x21\x11\0\x04mere"s}) {
    EXPECT_EQ(ProxyHeader::parse(bytes).status, ProxyHeader::Status::malformed) << bytes;
  }
}

}  // namespace
}  // namespace inarow
