#pragma once

#include <functional>
#include <string>

#include "common/record/reader.hpp"

namespace inarow {

/// Reads the games of the file at `path` (standard input for "" or "-") one at a time, under
/// `rules` unless the file has its own. A game that cannot be read is reported on standard error,
/// as "games.txt:3: move 4 (b2): the cell is taken", and goes to `on_error`; reading carries on.
/// A file of an unknown kind gets one such report in all.
/// Returns whether every game was good. Throws if the file cannot be read at all. The
/// `encoding` is as for `GameReader`.
bool for_each_game(const std::string& path, const Ruleset& rules,
                   const std::function<void(const ReadGame&)>& on_game,
                   const std::function<void(const ReadError&)>& on_error,
                   const std::string& encoding = {});

}  // namespace inarow
