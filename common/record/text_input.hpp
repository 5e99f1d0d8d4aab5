#pragma once

#include <cstdint>
#include <functional>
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

  /// Moves past every kind of space in the current line.
  void skip_spaces();

  /// From the bracket at the cursor until `end_tree`, the text is in that encoding, unless a
  /// byte-order mark has said otherwise, and its spaces stay as they are. False if it cannot be.
  bool begin_tree(const std::string& encoding);
  void end_tree() { in_tree_ = false; }
  /// A tree without an encoding has had bytes that are not UTF-8. They are given as in `%BA`.
  bool has_stray_bytes() const { return has_stray_bytes_; }

  /// Shows `is_enough` the text from the cursor on, of which only the ASCII can be relied on, and
  /// more of it until it says so or has seen 64 KiB. The cursor stays.
  void look_ahead(const std::function<bool(std::string_view)>& is_enough);

  /// Before the first line: whether these are the first bytes.
  bool starts_with(std::string_view bytes);
  /// The bytes from the start of the current line to the end of the input, unless they are more
  /// than `limit`.
  Read<std::string> take_all(std::size_t limit);

  /// From 1.
  std::int64_t line_number() const { return line_number_; }
  /// The number of spaces that the current line starts with.
  std::size_t indent() const { return indent_; }

  /// Why the last line was refused, if it was. Reading then carries on after it.
  std::optional<ReadError> take_refusal();

 private:
  /// The next byte of the text, or the end of the input.
  int next_unit();
  /// Adds to `ahead_`. False at the end of the input.
  bool fetch();
  bool fill_line();
  std::size_t line_limit() const;
  void decode_line();
  bool refuse(std::string message, ReadFault::Kind kind);

  std::streambuf* bytes_;
  /// For a stream that starts with a byte-order mark. Any other is decoded a line at a time.
  std::optional<TextDecoder> marked_;
  TextDecoder utf8_ = TextDecoder::of("utf-8").value();
  std::optional<TextDecoder> declared_;
  std::string encoding_;
  std::string ahead_;
  std::size_t taken_ = 0;
  std::string line_bytes_;
  std::string line_;
  bool in_tree_ = false;
  bool is_tree_line_ = false;
  bool has_stray_bytes_ = false;
  /// How often the current line has been decoded again.
  int decodings_ = 0;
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
