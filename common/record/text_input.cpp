#include "common/record/text_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/record/limits.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();

/// Web pages bring these.
constexpr char32_t zero_width_space = 0x200B;

bool is_space(char32_t character) {
  constexpr std::u32string_view spaces = U"\t\v\f\x1A\u00A0\u202F\u3000";
  return spaces.find(character) != std::u32string_view::npos ||
         (character >= 0x2000 && character <= 0x200A);
}

void make_spaces_plain(std::string& line) {
  if (std::ranges::all_of(line, [](char c) { return c >= ' ' && c <= '~'; })) return;
  std::string plain;
  for (std::string_view rest = line; !rest.empty();) {
    const char32_t character = take_character(rest);
    if (character != zero_width_space)
      append_character(plain, is_space(character) ? U' ' : character);
  }
  line = std::move(plain);
}

}  // namespace

bool TextInput::next_line() {
  line_.clear();
  position_ = 0;
  if (refusal_ || ended_) return false;
  // The tail of a refused line is dropped only now, so that the refusal did not wait for it.
  if (in_refused_line_) {
    int unit = next_unit();
    while (unit != end_of_input && unit != '\n' && unit != '\r') unit = next_unit();
    after_cr_ = unit == '\r';
    in_refused_line_ = false;
  }
  ++line_number_;
  if (!fill_line()) return false;
  make_spaces_plain(line_);
  indent_ = std::min(line_.find_first_not_of(' '), line_.size());
  return true;
}

bool TextInput::skip_to_content() {
  do {
    position_ = std::min(line_.find_first_not_of(' ', position_), line_.size());
    const std::string_view text = rest();
    const bool fence = text.starts_with("```") && text.find('`', 3) == std::string_view::npos;
    if (!text.empty() && !fence && !starts_comment(text)) return true;
  } while (next_line());
  return false;
}

std::optional<ReadError> TextInput::take_refusal() { return std::exchange(refusal_, std::nullopt); }

int TextInput::next_unit() {
  // A terminal would wait for a second end of input if it were asked again.
  while (taken_ == decoded_.size() && !drained_) {
    drained_ = bytes_->sgetc() == end_of_input;
    std::string piece(drained_ ? 0 : std::clamp<std::streamsize>(bytes_->in_avail(), 1, 4096),
                      '\0');
    piece.resize(bytes_->sgetn(piece.data(), std::ssize(piece)));
    decoded_ = decoder_.decode(piece, drained_);
    taken_ = 0;
  }
  ended_ = taken_ == decoded_.size();
  return ended_ ? end_of_input : static_cast<unsigned char>(decoded_[taken_++]);
}

bool TextInput::fill_line() {
  int unit = next_unit();
  // Looking for the LF of a CR LF any earlier would hold up a line that ends in CR alone.
  if (after_cr_ && unit == '\n') unit = next_unit();
  for (; unit != end_of_input && unit != '\n' && unit != '\r'; unit = next_unit()) {
    if (unit == 0 && line_number_ == 1) {
      ended_ = true;
      return refuse("this is not a text file: save the games as UTF-8", ReadFault::not_text);
    }
    line_ += static_cast<char>(unit);
    if (line_.size() > file_limits::line_bytes) {
      in_refused_line_ = true;
      return refuse(
          fmt::format("the line is longer than the limit of {} bytes", file_limits::line_bytes),
          ReadFault::too_large);
    }
  }
  after_cr_ = unit == '\r';
  return !ended_ || !line_.empty();
}

bool TextInput::refuse(std::string message, ReadFault::Kind kind) {
  refusal_ = ReadError{line_number_, std::move(message), {kind}};
  line_.clear();
  return false;
}

}  // namespace inarow
