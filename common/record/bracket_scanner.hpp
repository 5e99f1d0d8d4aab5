#pragma once

#include <cstdint>
#include <optional>

#include "common/record/entry.hpp"
#include "common/record/read_game.hpp"
#include "common/record/text_input.hpp"

namespace inarow {

/// Takes a line, and the lines after it for as long as its brackets are open, without reading what
/// they hold. A JSON array of games is handed out an element at a time, so its size does not
/// matter.
class BracketScanner {
 public:
  /// Takes the entry at the cursor. Its text is empty if there is only a comment, or nothing.
  /// When a game is cut short, the cursor stops where the next one starts.
  Read<Entry> take(TextInput& input);

  /// Whether the cursor is between the elements of an array of games.
  bool in_array() const { return array_line_.has_value(); }

 private:
  Read<void> scan_line(TextInput& input);
  void add_mark(char mark, const TextInput& input);
  bool continues_brackets(const TextInput& input) const;
  bool continues_on_next_line(TextInput& input);
  tl::unexpected<ReadError> give_up(std::int64_t line, std::string message, ReadFault fault);

  /// What is known of the entry so far.
  struct Scan {
    Entry entry;
    /// Its first three and its last characters, spaces aside. A string counts as one quote.
    std::string opening;
    char last_mark = 0;
    int depth = 0;
    std::size_t indent = 0;
    /// The line of its second mark: where the first game starts if it turns out to be an array.
    std::int64_t second_line = 0;
    bool complete = false;
  };

  Scan scan_;
  std::optional<std::int64_t> array_line_;
};

}  // namespace inarow
