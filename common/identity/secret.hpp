#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace inarow {

/// All that the server keeps of a token: its SHA-256. Tokens are random, so a slow hash would add
/// nothing.
using TokenHash = std::array<unsigned char, 32>;

TokenHash hash_token(std::string_view token);

/// Up to 12 characters that stand for `bytes`.
std::string digest_of(std::string_view bytes, int length = 10);

/// 180 random bits, as text.
std::string make_token();

/// 64 bits from the system's secure generator.
std::uint64_t secure_random();

/// The low `5 * length` bits of `bits`, as digits and small letters that sort as the number does.
/// The letters that are easily misread (i, l, o, u) are left out.
std::string base32(std::uint64_t bits, int length);

}  // namespace inarow
