#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "common/record/read_game.hpp"
#include "common/text/decoder.hpp"

namespace inarow {

/// A cursor in a stream of text that holds one line at a time. It hides how the text was saved:
/// lines may end in LF, CR LF or CR, and every kind of space is a plain one. It never waits for
/// anything beyond the end of its line.
class TextInput {
 public:
  explicit TextInput(std::istream& stream) : bytes_(stream.rdbuf()) {}

  /// Moves to the start of the next line. False at the end of the input, and from a line that is
  /// refused until `take_refusal` is called.
  bool next_line();

  /// Moves past spaces, blank lines, comments and Markdown's code fences. False as `next_line` is.
  bool skip_to_content();

  /// What is left of the current line. Valid until the cursor leaves the line.
  std::string_view rest() const { return std::string_view(line_).substr(position_); }
  void skip(std::size_t bytes) { position_ += bytes; }
  void skip_rest() { position_ = line_.size(); }

  /// From 1.
  std::int64_t line_number() const { return line_number_; }
  /// The number of spaces that the current line starts with.
  std::size_t indent() const { return indent_; }

  /// Why the last line was refused, if it was. Reading then carries on after it.
  std::optional<ReadError> take_refusal();

 private:
  /// The next byte of the text, or the end of the input.
  int next_unit();
  bool fill_line();
  bool refuse(std::string message, ReadFault::Kind kind);

  std::streambuf* bytes_;
  TextDecoder decoder_;
  std::string decoded_;
  std::size_t taken_ = 0;
  std::string line_;
  std::size_t position_ = 0;
  std::size_t indent_ = 0;
  std::int64_t line_number_ = 0;
  std::optional<ReadError> refusal_;
  bool after_cr_ = false;
  bool in_refused_line_ = false;
  bool ended_ = false;
  bool drained_ = false;
};

/// Whether `text` starts with a comment that runs to the end of the line.
constexpr bool starts_comment(std::string_view text) {
  return text.starts_with('#') || text.starts_with("//");
}

}  // namespace inarow
