#include "common/record/text_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/record/formats.hpp"
#include "common/record/limits.hpp"
#include "common/text/parse.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

constexpr int end_of_input = std::char_traits<char>::eof();

/// Web pages bring these.
constexpr char32_t zero_width_space = 0x200B;

constexpr std::size_t piece_bytes = 4096;

bool is_space(char32_t character) {
  constexpr std::u32string_view spaces = U"\t\v\f\x1A\u00A0\u202F\u3000";
  return spaces.find(character) != std::u32string_view::npos ||
         (character >= 0x2000 && character <= 0x200A);
}

/// Programs cut text off within a character, whose first half must not swallow the bracket. But in
/// Shift-JIS and GBK the same byte may be a true second half. So this gives the next `]` that can
/// only close a value: one before a move, or one that ends a label, before any other value.
std::size_t bytes_before_value_end(std::string_view bytes) {
  for (std::size_t last = 0, at = 0; (at = bytes.find(']', at + 1)) != bytes.npos; last = at) {
    const std::string_view value = bytes.substr(last, at - last);
    const std::size_t open = value.find('[');
    const bool is_label = open != value.npos && value.find(':', open) == open + 3;
    const std::size_t name = std::min(bytes.find_first_not_of("(); ", at + 1), bytes.size());
    const std::string_view next = bytes.substr(name);
    const std::size_t end = next.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (is_label && (next.empty() || (end != next.npos && next[end] == '['))) return at;
    if (name > at + 1 && (next.starts_with("B[") || next.starts_with("W[")) && next.size() > 4 &&
        next[4] == ']')
      return at;
  }
  return bytes.npos;
}

/// Writes each byte that is not UTF-8 as in `%BA`, so that saving the text does not lose it.
std::string with_stray_bytes_spelt(std::string_view bytes) {
  std::string text;
  for (bool after_stray = false; !bytes.empty();) {
    const std::string_view before = bytes;
    const bool is_invalid = take_character(bytes) == U'\uFFFD' && !before.starts_with("\uFFFD");
    // In Shift-JIS and GBK a backslash may be the second half of a character.
    const bool is_half =
        after_stray && before.front() == '\\' && !bytes.empty() && !is_one_of(bytes.front(), "\\]");
    for (const char c : before.substr(0, before.size() - bytes.size())) {
      text += is_invalid || is_half ? fmt::format("%{:02X}", static_cast<unsigned char>(c))
                                    : std::string(1, c);
    }
    after_stray = is_invalid;
  }
  return text;
}

void make_spaces_plain(std::string& line) {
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
  line_bytes_.clear();
  position_ = 0;
  decodings_ = 0;
  if (refusal_ || ended_) return false;
  // The tail of a refused line is dropped only now, so that the refusal did not wait for it.
  if (in_refused_line_) {
    int unit = next_unit();
    while (unit != end_of_input && unit != '\n' && unit != '\r') unit = next_unit();
    after_cr_ = unit == '\r';
    in_refused_line_ = false;
  }
  if (++line_number_ == 1 &&
      (starts_with("\xFF\xFE") || starts_with("\xFE\xFF") || starts_with("\xEF\xBB\xBF"))) {
    ahead_ = marked_.emplace().decode(ahead_, drained_);
  }
  if (!fill_line()) return false;
  decode_line();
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

void TextInput::skip_spaces() {
  for (std::string_view text = rest(); !text.empty(); position_ = line_.size() - text.size()) {
    const char32_t character = take_character(text);
    if (character != ' ' && character != zero_width_space && !is_space(character)) return;
  }
}

bool TextInput::begin_tree(const std::string& encoding) {
  in_tree_ = true;
  const bool changes = !marked_ && encoding != encoding_;
  if (changes || !is_tree_line_) {
    // Files get joined without a line break, but each change costs a pass over the line.
    constexpr int most_decodings = 16;
    if (++decodings_ > most_decodings) return false;
    if (changes) declared_ = TextDecoder::of(encoding_ = encoding);
    // No encoding uses the byte of a parenthesis within another character.
    std::size_t start = line_bytes_.find('(');
    for (auto passed = std::ranges::count(std::string_view(line_).substr(0, position_), '(');
         passed > 0 && start != std::string::npos; --passed) {
      start = line_bytes_.find('(', start + 1);
    }
    if (start == std::string::npos) return false;
    line_bytes_.erase(0, start);
    position_ = 0;
    decode_line();
  }
  return marked_ || declared_ || encoding.empty();
}

void TextInput::look_ahead(const std::function<bool(std::string_view)>& is_enough) {
  constexpr std::size_t most = 16 * piece_bytes;
  if (is_enough(rest().substr(0, most)) || rest().size() >= most) return;
  for (std::size_t wanted = 64; wanted <= most;) {
    if (is_enough(std::string(rest()) + '\n' + ahead_.substr(taken_, wanted))) return;
    if (ahead_.size() - taken_ > wanted) {
      wanted *= 2;
    } else if (!fetch()) {
      return;
    }
  }
}

bool TextInput::starts_with(std::string_view bytes) {
  while (ahead_.size() < bytes.size() && bytes.starts_with(ahead_) && fetch()) {
  }
  return ahead_.starts_with(bytes);
}

Read<std::string> TextInput::take_all(std::size_t limit) {
  std::string all = std::exchange(line_bytes_, {});
  if (line_number_ > 0 && !ended_) all += after_cr_ ? '\r' : '\n';
  line_ = std::string();
  position_ = 0;
  ended_ = true;
  do {
    all.append(ahead_, std::exchange(taken_, ahead_.size()));
  } while (all.size() <= limit && fetch());
  if (all.size() <= limit) return all;
  return error_at(1, fmt::format("the file is longer than the limit of {} bytes", limit),
                  {ReadFault::too_large});
}

bool TextInput::fetch() {
  // A terminal would wait for a second end of input if it were asked again.
  if (drained_) return false;
  drained_ = bytes_->sgetc() == end_of_input;
  std::string piece(drained_ ? 0 : std::clamp<std::streamsize>(bytes_->in_avail(), 1, piece_bytes),
                    '\0');
  piece.resize(bytes_->sgetn(piece.data(), std::ssize(piece)));
  ahead_.erase(0, std::exchange(taken_, 0));
  ahead_ += marked_ ? marked_->decode(piece, drained_) : piece;
  return true;
}

int TextInput::next_unit() {
  while (taken_ == ahead_.size() && fetch()) {
  }
  ended_ = taken_ == ahead_.size();
  return ended_ ? end_of_input : static_cast<unsigned char>(ahead_[taken_++]);
}

std::size_t TextInput::line_limit() const {
  const std::string_view start = trimmed(std::string_view(line_bytes_).substr(0, piece_bytes));
  if (in_tree_ || starts_sgf(start)) return file_limits::tree_bytes;
  return starts_rif(start) ? file_limits::database_bytes : file_limits::line_bytes;
}

void TextInput::decode_line() {
  is_tree_line_ = in_tree_;
  if (std::ranges::all_of(line_bytes_, [](char c) { return c >= ' ' && c <= '~'; })) {
    line_ = line_bytes_;
    return;
  }
  TextDecoder& decoder = in_tree_ && declared_ ? *declared_ : utf8_;
  const bool keeps_bytes = in_tree_ && (encoding_.empty() || encoding_ == "utf-8");
  const std::string bytes = keeps_bytes ? with_stray_bytes_spelt(line_bytes_) : line_bytes_;
  if (encoding_.empty() && bytes != line_bytes_) has_stray_bytes_ = true;
  line_.clear();
  for (std::string_view left = bytes; !left.empty();) {
    std::string_view part = left.substr(0, bytes_before_value_end(left));
    left.remove_prefix(part.size());
    for (; part.size() > piece_bytes; part.remove_prefix(piece_bytes))
      line_ += decoder.decode(part.substr(0, piece_bytes));
    line_ += decoder.decode(part, true);
  }
  if (!in_tree_) make_spaces_plain(line_);
}

bool TextInput::fill_line() {
  int unit = next_unit();
  // Looking for the LF of a CR LF any earlier would hold up a line that ends in CR alone.
  if (after_cr_ && unit == '\n') unit = next_unit();
  std::size_t limit = file_limits::line_bytes;
  for (; unit != end_of_input && unit != '\n' && unit != '\r'; unit = next_unit()) {
    if (unit == 0 && line_number_ == 1) {
      ended_ = true;
      return refuse("this is not a text file: save the games as UTF-8", ReadFault::not_text);
    }
    line_bytes_ += static_cast<char>(unit);
    if (line_bytes_.size() > limit) limit = line_limit();
    if (line_bytes_.size() > limit) {
      in_refused_line_ = true;
      return refuse(fmt::format("the line is longer than the limit of {} bytes", limit),
                    ReadFault::too_large);
    }
  }
  after_cr_ = unit == '\r';
  return !ended_ || !line_bytes_.empty();
}

bool TextInput::refuse(std::string message, ReadFault::Kind kind) {
  refusal_ = ReadError{line_number_, std::move(message), {kind}};
  line_.clear();
  return false;
}

}  // namespace inarow
