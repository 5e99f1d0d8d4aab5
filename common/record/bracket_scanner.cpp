#include "common/record/bracket_scanner.hpp"

#include <fmt/format.h>

#include "common/record/limits.hpp"
#include "common/text/parse.hpp"

namespace inarow {
namespace {

/// The length of the JSON string that `text` starts with; all of it if the string never ends.
std::size_t string_length(std::string_view text) {
  for (std::size_t i = 1; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text[i] == '"') return i + 1;
  }
  return text.size();
}

}  // namespace

Read<Entry> BracketScanner::take(TextInput& input) {
  scan_ = {};
  if (!in_array() || input.skip_to_content()) {
    scan_.entry.line = input.line_number();
    scan_.indent = input.indent();
    do {
      if (auto scanned = scan_line(input); !scanned) return tl::unexpected(scanned.error());
    } while (!scan_.complete && continues_on_next_line(input));
  }
  if (!scan_.complete && scan_.depth > 0) {
    return give_up(scan_.entry.line, "the game is cut short: a bracket is never closed",
                   {ReadFault::cut_short});
  }
  if (!scan_.complete && in_array()) {
    return give_up(*array_line_, "the array of games is cut short: a comma or a ] is missing",
                   {ReadFault::cut_short});
  }
  scan_.entry.text = std::string(trimmed(scan_.entry.text));
  return std::move(scan_.entry);
}

Read<void> BracketScanner::scan_line(TextInput& input) {
  while (!scan_.complete && !input.rest().empty()) {
    const std::string_view rest = input.rest();
    if (starts_comment(rest)) {
      input.skip_rest();
    } else if (rest.starts_with("/*")) {
      const std::size_t end = rest.find("*/", 2);
      input.skip(end == rest.npos ? rest.size() : end + 2);
      if (end == rest.npos)
        return give_up(input.line_number(), "a /* comment must end on its line", {.text = "/*"});
      scan_.entry.text += ' ';
    } else if (in_array() && scan_.depth == 0 && is_one_of(rest.front(), ",]")) {
      if (rest.front() == ']') array_line_.reset();
      input.skip(1);
      scan_.complete = true;
    } else {
      const std::size_t length = rest.front() == '"' ? string_length(rest) : 1;
      scan_.entry.text += rest.substr(0, length);
      input.skip(length);
      if (rest.front() != ' ') add_mark(rest.front(), input);
    }
    if (scan_.depth > file_limits::bracket_depth) {
      input.skip_rest();
      return give_up(
          input.line_number(),
          fmt::format("brackets nest deeper than the limit of {}", file_limits::bracket_depth),
          {ReadFault::too_large});
    }
  }
  if (scan_.entry.text.size() <= file_limits::entry_bytes) return {};
  array_line_.reset();
  return too_long(scan_.entry);
}

void BracketScanner::add_mark(char mark, const TextInput& input) {
  scan_.last_mark = mark;
  if (is_opener(mark)) ++scan_.depth;
  // The bracket of a move number such as `1)` closes nothing.
  if (is_closer(mark) && scan_.depth > 0) --scan_.depth;
  if (scan_.opening.size() < 3) scan_.opening += mark;
  if (scan_.opening.size() == 2) scan_.second_line = input.line_number();
  if (in_array()) return;
  if (scan_.opening == "[[[" || scan_.opening == "[{\"") {
    // The first bracket holds games, not moves.
    array_line_ = scan_.entry.line;
    std::string& text = scan_.entry.text;
    text.erase(0, text.find(scan_.opening[1], text.find('[') + 1));
    scan_.entry.line = scan_.second_line;
    --scan_.depth;
  } else if (scan_.opening.starts_with("{\"") && scan_.depth == 0) {
    scan_.complete = true;
  }
}

bool BracketScanner::continues_on_next_line(TextInput& input) {
  const std::int64_t last_line = input.line_number();
  const bool open = scan_.depth > 0 || in_array();
  if (!open || !input.skip_to_content() || !continues_brackets(input)) return false;
  scan_.entry.extend(input.line_number() - last_line);
  return true;
}

// Tells the next line of a pretty-printed or wrapped game from the game after a truncated one,
// which must not be swallowed with it.
bool BracketScanner::continues_brackets(const TextInput& input) const {
  const char first = input.rest().front();
  const char second = first_mark(input.rest().substr(1));
  if (input.indent() > scan_.indent || is_closer(first) || first == ',') return true;
  if (scan_.last_mark == 0) return true;
  if (!is_opener(scan_.last_mark) && !is_one_of(scan_.last_mark, ",:")) return false;
  if (scan_.opening == "[" && is_opener(first)) return true;
  if (is_digit(first)) return scan_.depth > 1 || scan_.last_mark == ':';
  if (first == '[') return scan_.last_mark == ':' || !is_one_of(second, "[]");
  return first == '"' || (is_opener(first) && is_digit(second));
}

tl::unexpected<ReadError> BracketScanner::give_up(std::int64_t line, std::string message,
                                                  ReadFault fault) {
  array_line_.reset();
  return error_at(line, std::move(message), std::move(fault));
}

}  // namespace inarow
