#pragma once

#include <string_view>

#include "common/record/entry.hpp"
#include "common/record/read_game.hpp"

// Defined in record.cpp, so that only one file pays for compiling the JSON library.
namespace inarow {

/// Whether `text` is a JSON object, and not pairs in braces as C++ and Java write them.
bool starts_record(std::string_view text);

/// Reads the game of any JSON object that has `moves`. It is for files that people edit: it
/// needs no other field, and passes over those that do not bear on the game.
Read<ReadGame> read_record(const Entry& entry, const Ruleset& assumed);

}  // namespace inarow
