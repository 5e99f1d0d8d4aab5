#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "bot/search/gomoku/profile.hpp"

/// Everything learnt by self-play, as a list of rows that the trainer writes, and how it is laid
/// out. docs/develop/gomoku.md describes the network that they make.
namespace inarow::search::gomoku::weights {

inline constexpr int lanes = 32;

template <class Number>
struct alignas(64) RowOf : std::array<Number, lanes> {};
using Row = RowOf<std::int16_t>;

/// The stored value of 1.0.
inline constexpr int unit = 8192;

/// The rules that have weights of their own, on top of the plain ones. Renju's are by the mover.
enum class Regime : std::uint8_t { plain, renju_x, renju_o, caro };
inline constexpr int regime_count = 4;

/// How often the cells send messages and listen to them.
inline constexpr int rounds = 2;
/// How many cells along a line a cell hears from, each way.
inline constexpr int earshot = 4;
/// Messages are clipped to lie between 0 and this.
inline constexpr int message_ceiling = 4;
/// Likewise what a cell or a layer puts out.
inline constexpr int ceiling = 8;
/// The sum of the cells is divided by this.
inline constexpr int pool_divisor = 16;

// Most profiles are too rare to be learnt one by one. The row of a profile is therefore the sum of
// those of its parts: each shape, each pair of shapes, and the strongest three together.
inline constexpr int pair_count = shape_count * (shape_count + 1) / 2;
inline constexpr int short_part_count = shape_count + pair_count;
inline constexpr int part_count = short_part_count + pair_count * (shape_count + 2) / 3;

/// What a profile adds to: its cell's own state, or the message that the cell sends.
enum class Use : std::uint8_t { state, message };

// Where each block of rows starts. `whose` is 0 for the mover and 1 for the other side.
inline constexpr int parts = 0;                                  // [use][whose][part]
inline constexpr int regime_parts = parts + 2 * 2 * part_count;  // [regime - 1][use][whose][short]
inline constexpr int gates = regime_parts + (regime_count - 1) * 2 * 2 * short_part_count;
inline constexpr int distances = gates + rounds * shape_count * shape_count;  // [round][earshot]
inline constexpr int silence = distances + rounds * earshot;                  // [round]
inline constexpr int relay_bias = silence + rounds;
inline constexpr int relay = relay_bias + 1;  // [input]
// The first layer is two rows wide.
inline constexpr int first_bias = relay + lanes;                      // [regime][half]
inline constexpr int first_from_sum = first_bias + regime_count * 2;  // [half][input]
inline constexpr int first_from_peak = first_from_sum + 2 * lanes;    // [half][input]
inline constexpr int second_bias = first_from_peak + 2 * lanes;
inline constexpr int second = second_bias + 1;  // [input]
inline constexpr int output = second + 2 * lanes;
inline constexpr int doubt = output + 1;
inline constexpr int taste_bias = doubt + 1;
inline constexpr int taste = taste_bias + 1;  // [input]
inline constexpr int row_count = taste + 2 * lanes;

/// The row for a line in which the two sides would make these shapes.
constexpr int gate(int round, Shape movers, Shape waiters) {
  return gates + (round * shape_count + static_cast<int>(movers)) * shape_count +
         static_cast<int>(waiters);
}

/// The numbers of the rows that add up to what the mover knows of a profile.
std::vector<int> parts_of(Regime regime, Use use, int whose, int profile_index);

/// The file is a line with its version, then each row's numbers, the low byte first.
/// Throws if the version or the size is another.
std::vector<Row> from_file(std::string_view bytes);

/// Those of the file that is built in.
const std::vector<Row>& learnt();

}  // namespace inarow::search::gomoku::weights
