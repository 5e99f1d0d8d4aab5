#include "common/identity/secret.hpp"

#include <openssl/rand.h>
#include <openssl/sha.h>

#include <stdexcept>
#include <utility>

namespace inarow {

TokenHash hash_token(std::string_view token) {
  TokenHash hash{};
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), hash.data());
  return hash;
}

std::string digest_of(std::string_view bytes, int length) {
  std::uint64_t bits = 0;
  for (const unsigned char byte : hash_token(bytes)) bits = bits << 8U | byte;
  return base32(bits, length);
}

std::uint64_t secure_random() {
  // A call to the generator costs about the same for one number as for dozens.
  thread_local std::array<std::uint64_t, 32> stock{};
  thread_local std::size_t left = 0;
  if (left == 0) {
    if (RAND_bytes(reinterpret_cast<unsigned char*>(stock.data()), sizeof stock) != 1) {
      throw std::runtime_error("the system's random number generator failed");
    }
    left = stock.size();
  }
  return std::exchange(stock[--left], 0);
}

std::string base32(std::uint64_t bits, int length) {
  constexpr std::string_view alphabet = "0123456789abcdefghjkmnpqrstvwxyz";
  std::string text(length, '0');
  for (int i = length - 1; i >= 0; --i, bits /= 32) text[i] = alphabet[bits % 32];
  return text;
}

std::string make_token() {
  std::string token;
  for (int part = 0; part < 3; ++part) token += base32(secure_random(), 12);
  return token;
}

}  // namespace inarow
