#pragma once

#include <istream>
#include <optional>

#include "common/record/bracket_scanner.hpp"
#include "common/record/read_game.hpp"
#include "common/record/text_input.hpp"

namespace inarow {

/// Reads records, move lists, .psq and SGF, in any mixture, telling them apart by their content.
/// It holds one game at a time and waits for no more input than that game needs, so it suits both
/// huge files and pipes. docs/formats.md describes what it takes.
class GameReader {
 public:
  /// `rules` apply where the input has none of its own. `stream` must outlive the reader.
  GameReader(std::istream& stream, const Ruleset& rules) : input_(stream), rules_(rules) {}

  /// The next game, or the reason why it is not one; nothing at the end of the input.
  /// Reading can go on after an error.
  std::optional<Read<ReadGame>> next();

 private:
  std::optional<Read<ReadGame>> read_by_format();
  Read<ReadGame> read_column(Entry column);

  TextInput input_;
  BracketScanner brackets_;
  Ruleset rules_;
};

}  // namespace inarow
