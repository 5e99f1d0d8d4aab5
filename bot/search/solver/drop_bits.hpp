#pragma once

#include <cstdint>

/// Connect Four on one machine word: a byte for each column, its lowest bit at the bottom. The top
/// bit of a byte is never a cell, so no line can wrap into the next column.
///
/// Nothing here branches, so that the compiler can work on all of a position's moves at once.
namespace inarow::search::drop {

using Bits = std::uint64_t;

inline constexpr int columns = 8;
inline constexpr int most_rows = 7;
inline constexpr Bits first_column = 0xff;
inline constexpr Bits bottom_row = 0x0101010101010101;

// The distance in bits from a cell to its neighbour along a line.
inline constexpr int up = 1;
inline constexpr int across = 8;
inline constexpr int falling = across - up;
inline constexpr int rising = across + up;

struct Layout {
  constexpr Layout(int board_width, int board_height)
      : width(board_width),
        height(board_height),
        cells((bottom_row >> (across * (columns - width))) * ((Bits{1} << height) - 1)),
        top_parity(cells & (bottom_row * (height % 2 == 0 ? 0xaa : 0x55))) {}

  int width;
  int height;
  Bits cells;
  /// The top row, and every second row below it.
  Bits top_parity;
};

constexpr Bits all_if(bool condition) { return condition ? ~Bits{0} : 0; }
constexpr Bits lowest_bit(Bits bits) { return bits & (~bits + 1); }

/// The cell where a disc would land in each column that is not full.
constexpr Bits landing_cells(const Layout& layout, Bits taken) {
  return (taken + bottom_row) & layout.cells;
}

/// Everything higher than some of `cells` in the same column, on the board or not.
constexpr Bits above(Bits cells) {
  const Bits capped = cells | (bottom_row << most_rows);
  return ~(capped ^ (capped - bottom_row));
}

/// All the bits of each column that has any of `cells`.
constexpr Bits columns_of(Bits cells) {
  const Bits tops = above(cells) & (bottom_row << most_rows);
  return tops | (tops - (tops >> most_rows));
}

constexpr Bits mirrored(const Layout& layout, Bits bits) {
  return __builtin_bswap64(bits) >> (across * (columns - layout.width));
}

/// The first cell of each run of four in one direction.
template <int Step>
constexpr Bits four_starts(Bits cells) {
  const Bits pairs = cells & (cells >> Step);
  return pairs & (pairs >> (2 * Step));
}

constexpr Bits four_starts(Bits cells) {
  return four_starts<up>(cells) | four_starts<across>(cells) | four_starts<falling>(cells) |
         four_starts<rising>(cells);
}

/// The cells that would make a four in one direction with three of `discs`.
template <int Step>
constexpr Bits gaps(Bits discs) {
  const Bits two_before = (discs << Step) & (discs << (2 * Step));
  const Bits two_after = (discs >> Step) & (discs >> (2 * Step));
  return (two_before & ((discs << (3 * Step)) | (discs >> Step))) |
         (two_after & ((discs >> (3 * Step)) | (discs << Step)));
}

constexpr Bits winning_cells(Bits discs, Bits free) {
  const Bits on_a_stack = (discs << 1U) & (discs << 2U) & (discs << 3U);
  return free & (on_a_stack | gaps<across>(discs) | gaps<falling>(discs) | gaps<rising>(discs));
}

/// The moves after which the opponent, who wins on any of `threats`, cannot win at once.
constexpr Bits safe_moves(Bits landing, Bits threats) {
  const Bits urgent = landing & threats;
  const Bits choice = urgent | (landing & all_if(urgent == 0));
  return choice & ~(threats >> up) & all_if(urgent == lowest_bit(urgent));
}

/// The first cell of each run of four that holds two or more of `discs` and is otherwise `free`.
template <int Step>
constexpr Bits half_built(Bits discs, Bits free) {
  const Bits either = discs | (discs >> Step);
  const Bits both = discs & (discs >> Step);
  const Bits two = both | (both >> (2 * Step)) | (either & (either >> (2 * Step)));
  return two & four_starts<Step>(discs | free);
}

}  // namespace inarow::search::drop
