#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace inarow {

/// A colour, and the player who has it: A is X, the colour of the first stone, and B is O.
enum class Side : std::uint8_t { a, b };

inline constexpr std::array both_sides{Side::a, Side::b};

constexpr Side other(Side side) { return side == Side::a ? Side::b : Side::a; }
constexpr char mark_of(Side side) { return side == Side::a ? 'X' : 'O'; }

/// The colour of the stone that follows `plies` others.
constexpr Side side_after(int plies) { return plies % 2 == 0 ? Side::a : Side::b; }

/// One value for each side.
template <class T>
struct BySide {
  T a{};
  T b{};

  constexpr T& operator[](Side side) { return side == Side::a ? a : b; }
  constexpr const T& operator[](Side side) const { return side == Side::a ? a : b; }
  constexpr void exchange() { std::swap(a, b); }
  bool operator==(const BySide&) const = default;
};

}  // namespace inarow
