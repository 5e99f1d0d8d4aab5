#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/rating/glicko2.hpp"
#include "common/record/note.hpp"
#include "common/rules/act.hpp"
#include "common/rules/ending.hpp"
#include "common/rules/ruleset.hpp"
#include "common/rules/time_control.hpp"

namespace inarow {

/// A finished game, as it is stored and exported.
struct Record {
  std::string id;
  Ruleset rules;
  TimeControl clock;
  /// By the colours that they ended up with.
  BySide<std::string> players;
  std::vector<Cell> moves;
  std::vector<OpeningChoice> chosen;
  /// The side that the player who placed the first stone ended up with.
  Side opener = Side::a;
  /// The time that each move took.
  std::vector<Millis> times;
  /// How many of the first moves were set, as by a tournament's opening, and not the players' own.
  int opening_plies = 0;
  Ending ending;
  /// Only for a rated game that counted.
  std::optional<BySide<RatingChange>> ratings;
  std::int64_t started_unix_ms = 0;
  std::int64_t ended_unix_ms = 0;
  std::vector<Note> notes;
  /// The id of its tournament, or empty, and the round there, from 1.
  std::string tournament;
  std::uint32_t round = 0;
};

/// One line of JSON, without the line break. docs/reference/formats.md lists the fields.
std::string to_json_line(const Record& record);

}  // namespace inarow
