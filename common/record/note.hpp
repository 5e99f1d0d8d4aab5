#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>

namespace inarow {

/// What a program said of its own move.
struct Note {
  /// Of that move, from 1.
  int ply = 0;
  /// On the program's own scale.
  std::optional<double> score;
  /// Safe to print.
  std::string comment;

  bool is_empty() const { return !score && comment.empty(); }
};

/// From the fields of those names that have the right type. A long comment is cut.
Note read_note(const nlohmann::ordered_json& object);

nlohmann::ordered_json write_note(const Note& note);

}  // namespace inarow
