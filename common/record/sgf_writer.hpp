#pragma once

#include <string>

#include "common/record/record.hpp"
#include "common/record/variations.hpp"
#include "common/text/parse.hpp"

namespace inarow {

/// The name of a node whose move was set.
inline constexpr std::string_view set_move_note = "opening move";
/// In RU, before the name of rules that SGF has no number for.
inline constexpr std::string_view own_rules_prefix = "inarow ";

/// Two letters, such as `hh`.
std::string sgf_point(Cell cell);

/// The value of RE, such as `B+R`.
std::string sgf_result(const Ending& ending);

/// The game in the Smart Game Format, on one line without the line break. SGF knows only five in a
/// row without gravity; another program would misread any other game, so that is refused.
Parsed<std::string> to_sgf(const Record& record);

/// A whole file, with all the properties of the tree. Any other game than five in a row is marked
/// GM[0], which other programs refuse.
std::string to_sgf(const Variations& tree);

}  // namespace inarow
