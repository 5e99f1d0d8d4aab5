#pragma once

#include <istream>
#include <memory>
#include <optional>

#include "common/record/bracket_scanner.hpp"
#include "common/record/formats.hpp"
#include "common/record/read_game.hpp"
#include "common/record/text_input.hpp"

namespace inarow {

/// Reads games of all the formats, in any mixture, telling them apart by their first lines.
/// It holds one game at a time and waits for no more input than that game needs, so it suits both
/// huge files and pipes. docs/reference/formats.md describes what it takes.
class GameReader {
 public:
  /// `rules` apply where the input has none of its own. `stream` must outlive the reader.
  /// The file's `extension` picks the two formats whose first line says too little. An
  /// `encoding` takes the place of UTF-8 for a RenLib library, and for SGF that declares none.
  GameReader(std::istream& stream, const Ruleset& rules, std::string_view extension = {},
             std::string_view encoding = {})
      : input_(stream), rules_(rules), extension_(ascii_lower(extension)), encoding_(encoding) {}

  /// The next game, or the reason why it is not one; nothing at the end of the input.
  /// Reading can go on after an error.
  std::optional<Read<ReadGame>> next();

 private:
  std::optional<Read<ReadGame>> read_by_format();
  Read<ReadGame> read_column(Entry column);

  TextInput input_;
  BracketScanner brackets_;
  /// Set once the input has turned out to be a database, which is read whole.
  std::unique_ptr<GameSource> database_;
  Ruleset rules_;
  std::string extension_;
  std::string encoding_;
  bool at_start_ = true;
};

}  // namespace inarow
