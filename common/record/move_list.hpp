#pragma once

#include "common/record/entry.hpp"
#include "common/record/read_game.hpp"

namespace inarow {

/// Reads `[row,col]` pairs or typed moves, with the separators, quotes and move numbers that people
/// put between them. A list that could mean two games is refused.
Read<ReadGame> read_move_list(const Entry& entry, const Ruleset& rules);

/// `1. b2` or `1. b2 a1`: too little for a game that was worth numbering, so more lines follow.
bool starts_column(std::string_view line);
bool starts_with_move_number(std::string_view line, int number);

}  // namespace inarow
