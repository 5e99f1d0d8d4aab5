#pragma once

#include <cstddef>

/// What a game file may hold. With these, no input takes more than a fixed amount of memory.
namespace inarow::file_limits {

inline constexpr std::size_t line_bytes = std::size_t{1} << 20;
/// A record or a move list that spans lines.
inline constexpr std::size_t entry_bytes = line_bytes;
inline constexpr int bracket_depth = 32;
/// Some SGF editors open a variation for every move, and a game has up to 400.
inline constexpr int variation_depth = 1000;
/// In all the variations of a game that is studied.
inline constexpr std::size_t tree_moves = 200'000;
/// The comments, labels, marks and other values of one game.
inline constexpr std::size_t tree_properties = 1'000'000;
/// One SGF game, or a RenLib library.
inline constexpr std::size_t tree_bytes = std::size_t{16} << 20;
/// RenjuNet's XML, which is read whole.
inline constexpr std::size_t database_bytes = std::size_t{128} << 20;
/// In characters. A longer name is cut.
inline constexpr std::size_t name_length = 100;

}  // namespace inarow::file_limits
