#include <fmt/format.h>

#include <algorithm>

#include "common/record/entry.hpp"
#include "common/record/formats.hpp"
#include "common/record/limits.hpp"
#include "common/record/written_game.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// No name or value that matters is longer. Comments may be, and are not needed.
constexpr std::size_t kept_bytes = 4 * file_limits::name_length;

// The bits of RU, as in the Gomocup protocol.
constexpr int rule_exact = 1;
constexpr int rule_continuous = 2;
constexpr int rule_renju = 4;
constexpr int rule_caro = 8;

/// A property's name in lower case. Old files spell names out around their capitals: `SiZe`.
std::string property_name(std::string written) {
  const auto is_lower = [](char c) { return c >= 'a'; };
  if (written.size() > 2 && !std::ranges::all_of(written, is_lower)) {
    std::erase_if(written, is_lower);
  }
  return ascii_lower(written);
}

/// Whether `line` opens a game and not a variation. A value cannot hold it, for the bare `]`.
bool starts_root(std::string_view line) {
  if (!starts_sgf(line)) return false;
  const std::string start = ascii_lower(line.substr(0, kept_bytes));
  return start.find("gm[4]") != std::string::npos || start.find("ff[4]") != std::string::npos;
}

/// Makes a game of the main line's properties.
class SgfGame {
 public:
  explicit SgfGame(std::int64_t line) { game_.line = line; }

  Parsed<void> set(std::string_view name, std::string_view value, std::int64_t line) {
    if (name == "b" || name == "w") add_move(name == "b" ? Side::a : Side::b, value, line);
    if (name == "pb") game_.players.a = player_name(value);
    if (name == "pw") game_.players.b = player_name(value);
    if (name == "gm") return set_kind(value);
    if (name == "sz") return set_size(value);
    if (name == "ru") return set_rule(value);
    if (name == "ab" || name == "aw" || name == "ae") {
      return tl::unexpected(
          std::string("stones are set up with AB, AW or AE, so the order of moves is unknown"));
    }
    return {};
  }

  Read<ReadGame> finish(const Ruleset& assumed) {
    if ((!has_kind_ || !has_size_) && !is_gomoku(assumed)) {
      return error_at(game_.line, fmt::format("the game has no {}: add it, or use --game gomoku",
                                              has_kind_ ? "size, such as SZ[15]" : "GM[4]"));
    }
    if (!has_size_) {
      game_.width = assumed.width();
      game_.height = assumed.height();
    }
    return game_.replay(assumed);
  }

 private:
  void add_move(Side side, std::string_view value, std::int64_t line) {
    const std::string text = fmt::format("{}[{}]", side == Side::a ? 'B' : 'W', value);
    const std::string point = ascii_lower(value);
    Parsed<Cell> cell;
    if (side != side_after(static_cast<int>(game_.moves.size()))) {
      cell = tl::unexpected(in_quotes(text) + " is out of turn: Black starts, and sides alternate");
    } else if (point.empty()) {
      cell = tl::unexpected(in_quotes(text) + " is a pass, which the rules do not allow");
    } else if (point.size() != 2 || !std::ranges::all_of(point, is_letter)) {
      cell = tl::unexpected(in_quotes(text) + " is not a move: write two letters, as in B[hh]");
    } else {
      cell = Cell{point[1] - 'a', point[0] - 'a'};
    }
    game_.add({line, text, cell});
  }

  Parsed<void> set_kind(std::string_view value) {
    has_kind_ = value == "4";
    if (has_kind_) return {};
    return tl::unexpected(fmt::format("GM is {}, {}: five in a row is GM[4]", in_quotes(value),
                                      value == "1" ? "a game of Go" : "another game"));
  }

  Parsed<void> set_size(std::string_view value) {
    const std::size_t colon = value.find(':');
    const auto width = to_int(trimmed(value.substr(0, colon)));
    const auto height =
        colon == std::string_view::npos ? width : to_int(trimmed(value.substr(colon + 1)));
    if (!width || !height) {
      return tl::unexpected(fmt::format("SZ is {}: write SZ[15] or SZ[15:10]", in_quotes(value)));
    }
    if (has_size_ && (game_.width != *width || game_.height != *height)) {
      return tl::unexpected(std::string("SZ gives the board a second size"));
    }
    has_size_ = true;
    game_.width = *width;
    game_.height = *height;
    return {};
  }

  Parsed<void> set_rule(std::string_view value) {
    const std::string name = ascii_lower(value);
    if (name.empty()) return {};
    int bits = to_int(name).value_or(-1);
    if (name == "freestyle") bits = 0;
    if (name == "standard") bits = rule_exact;
    if (name == "renju") bits = rule_renju;
    if (name == "caro") bits = rule_caro;
    if (bits < 0 || bits >= 2 * rule_caro) {
      return tl::unexpected(
          fmt::format("unknown rules {}: write RU[0] if five or more win, RU[1] if exactly five do",
                      in_quotes(value)));
    }
    if ((bits & rule_renju) != 0) return tl::unexpected(lacking_rules("renju"));
    if ((bits & rule_caro) != 0) return tl::unexpected(lacking_rules("caro"));
    if ((bits & rule_continuous) != 0) return tl::unexpected(lacking_rules("continuous"));
    const bool exact = bits == rule_exact;
    if (game_.exact == !exact) return tl::unexpected(std::string("RU gives a second set of rules"));
    game_.exact = exact;
    return {};
  }

  WrittenGomoku game_;
  bool has_kind_ = false;
  bool has_size_ = false;
};

/// Walks a game tree without building it. The main line takes the first branch at every fork, so
/// it is simply everything before the first closing parenthesis.
class SgfParser {
 public:
  explicit SgfParser(TextInput& input)
      : input_(input), first_line_(input.line_number()), game_(first_line_) {}

  Read<ReadGame> parse(const Ruleset& assumed) {
    do {
      const std::optional<char> next = take();
      if (!next) return error_at(first_line_, "the game is cut short: a bracket is never closed");
      read(*next);
      if (depth_ > file_limits::variation_depth) {
        input_.skip_rest();
        return error_at(input_.line_number(),
                        fmt::format("variations nest deeper than the limit of {}",
                                    file_limits::variation_depth));
      }
    } while (depth_ > 0);
    if (error_) return tl::unexpected(*error_);
    return game_.finish(assumed);
  }

 private:
  /// The next character, with LF for a line's end; nothing where the input ends or a game starts.
  std::optional<char> take() {
    if (cut_short_) return std::nullopt;
    if (input_.rest().empty()) {
      cut_short_ = !input_.next_line() || starts_root(trimmed(input_.rest()));
      return '\n';
    }
    const char next = input_.rest().front();
    input_.skip(1);
    return next;
  }

  void fail(std::int64_t line, std::string message) {
    if (!error_) error_ = ReadError{line, std::move(message)};
  }

  void read(char next) {
    if (next == ' ' || next == '\n') return;
    if (next == '#' || (next == '/' && input_.rest().starts_with('/'))) {
      input_.skip_rest();
    } else if (is_letter(next)) {
      if (has_value_) name_.clear();
      has_value_ = false;
      if (name_.size() < kept_bytes) name_ += next;
    } else if (next == '[') {
      read_value();
    } else {
      read_punctuation(next);
    }
  }

  void read_punctuation(char next) {
    if (!name_.empty() && !has_value_) {
      fail(input_.line_number(), fmt::format("{} has no value in brackets", in_quotes(name_)));
    }
    name_.clear();
    if (next == '(') {
      ++depth_;
    } else if (next == ')') {
      --depth_;
      on_main_line_ = false;
    } else if (next != ';' && !error_) {
      const std::string stray = next + std::string(input_.rest().substr(0, kept_bytes));
      fail(input_.line_number(), fmt::format("{} is not SGF", in_quotes(stray)));
    }
  }

  void read_value() {
    const std::int64_t line = input_.line_number();
    std::string value;
    for (auto next = take(); next && *next != ']'; next = take()) {
      const bool escaped = *next == '\\';
      if (escaped) next = take();
      const bool soft_break = escaped && next == '\n';
      if (next && !soft_break && value.size() < kept_bytes) value += *next;
    }
    has_value_ = true;
    if (name_.empty()) fail(line, fmt::format("the value {} has no property", in_quotes(value)));
    if (!on_main_line_ || error_) return;
    if (auto set = game_.set(property_name(name_), trimmed(value), line); !set) {
      fail(line, std::move(set.error()));
    }
  }

  TextInput& input_;
  std::int64_t first_line_;
  SgfGame game_;
  /// The property being read, which may have several values.
  std::string name_;
  bool has_value_ = false;
  int depth_ = 0;
  bool on_main_line_ = true;
  bool cut_short_ = false;
  std::optional<ReadError> error_;
};

}  // namespace

bool starts_sgf(std::string_view line) {
  if (!line.starts_with('(')) return false;
  const char second = first_mark(line.substr(1));
  return second == ';' || second == '\0';
}

Read<ReadGame> read_sgf(TextInput& input, const Ruleset& assumed) {
  return SgfParser(input).parse(assumed);
}

}  // namespace inarow
