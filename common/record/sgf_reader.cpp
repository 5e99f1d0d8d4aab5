#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "common/record/entry.hpp"
#include "common/record/formats.hpp"
#include "common/record/limits.hpp"
#include "common/record/sgf_writer.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// No name or value that matters is longer. Comments may be, and are not needed.
constexpr std::size_t kept_bytes = 4 * file_limits::name_length;

/// The rules of the board that a text such as `Renju (RIF)` names, if it names any.
std::optional<Variant> variant_named_in(const std::string& text, const Ruleset& assumed) {
  const auto says = [&text](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](auto word) { return text.find(word) != text.npos; });
  };
  if (says({"renju", "yamaguchi", "soosyrv", "taraguchi"}) || text == "rif")
    return Variant{Rule::renju};
  // Whether six win under Caro differs from one league to another.
  if (says({"caro"}))
    return Variant{Rule::caro}.with(Rule::exact, !assumed.caro() || assumed.exact());
  if (says({"freestyle", "free-style", "free style"})) return Variant{};
  if (says({"standard", "exact"})) return Variant{Rule::exact};
  return std::nullopt;
}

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

/// `B[hh]` or `W[hh]`, as the move after `plies` others.
WrittenMove sgf_move(Side side, int plies, std::string_view value, std::int64_t line) {
  const std::string text = fmt::format("{}[{}]", side == Side::a ? 'B' : 'W', value);
  const std::string point = ascii_lower(value);
  Parsed<Cell> cell;
  if (side != side_after(plies)) {
    cell = tl::unexpected(in_quotes(text) + " is out of turn: Black starts, and sides alternate");
  } else if (point.empty()) {
    cell = tl::unexpected(in_quotes(text) + " is a pass, which the rules do not allow");
  } else if (point.size() != 2 || !std::ranges::all_of(point, is_letter)) {
    cell = tl::unexpected(in_quotes(text) + " is not a move: write two letters, as in B[hh]");
  } else {
    cell = Cell{point[1] - 'a', point[0] - 'a'};
  }
  return {line, text, cell, side != side_after(plies) || point.empty()};
}

/// Makes a game of the main line's properties.
class SgfGame {
 public:
  SgfGame(std::int64_t line, const Ruleset& assumed) : assumed_(assumed) { game_.line = line; }

  void add(WrittenMove move) { game_.add(std::move(move)); }

  Parsed<void> set(std::string_view name, std::string_view value) {
    // The first is c-gomoku-cli's mark of a set move, and the second ours.
    if ((name == "c" || name == "n") && value == set_move_note) {
      game_.set_plies = static_cast<int>(game_.moves.size());
    }
    if (name == "gn") id_ = player_name(value);
    if (name == "pb") game_.players.a = player_name(value);
    if (name == "pw") game_.players.b = player_name(value);
    if (name == "on") set_opening(value);
    if (name == "gm") return set_kind(value);
    if (name == "sz") return set_size(value);
    if (name == "ru") return set_rule(value);
    if (name == "ab" || name == "aw" || name == "ae") {
      return tl::unexpected(
          std::string("stones are set up with AB, AW or AE, so the order of moves is unknown"));
    }
    return {};
  }

  Read<ReadGame> finish() {
    if (is_other_game_ && !game_.named_rules) {
      return error_at(game_.line, "GM is '0', another game: five in a row is GM[4]",
                      {ReadFault::unsupported, "GM[0]"});
    }
    if ((!has_kind_ || !has_size_) && !game_.named_rules && !is_gomoku(assumed_)) {
      return error_at(game_.line,
                      fmt::format("the game has no {}: add it, or use --game gomoku",
                                  has_kind_ ? "size, such as SZ[15]" : "GM[4]"),
                      {ReadFault::unsupported});
    }
    if (!has_size_) {
      game_.width = assumed_.width();
      game_.height = assumed_.height();
    }
    auto read = game_.replay(assumed_);
    if (read) read->id = id_;
    return read;
  }

 private:
  Parsed<void> set_kind(std::string_view value) {
    has_kind_ = value == "4";
    is_other_game_ = value == "0";
    // KataGomo grew out of a program for Go, and still marks its games so.
    if (has_kind_ || is_other_game_ || (value == "1" && is_gomoku(assumed_))) return {};
    if (value == "1")
      return failure("GM is 1, a game of Go. If it is five in a row, say which with --game");
    return failure(fmt::format("GM is {}, another game: five in a row is GM[4]", in_quotes(value)));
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

  /// Gomocup's number, or any text. What the text does not say is left open.
  Parsed<void> set_rule(std::string_view value) {
    const std::string text = ascii_lower(value);
    if (text.starts_with(own_rules_prefix)) {
      return Ruleset::parse(text.substr(own_rules_prefix.size())).map([this](const Ruleset& rules) {
        game_.named_rules = rules;
      });
    }
    const auto number = to_int(text);
    const auto variant = number ? from_gomocup_rule(*number) : variant_named_in(text, assumed_);
    if (number && !variant) {
      return failure(fmt::format(
          "RU is {}, {}: write 0 (freestyle), 1 (exactly five), 4 (Renju), or 8 or 9 (Caro)",
          *number, (*number & 2) != 0 ? "for continuous play" : "which names no rules"));
    }
    if (text.find("swap2") != text.npos) game_.opening = Rule::swap2;
    if (!variant) return {};
    if (game_.variant && game_.variant != variant) return failure("RU gives a second set of rules");
    game_.variant = variant;
    return {};
  }

  /// As `to_sgf` writes it: the rule, and then the choices. Other programs name a pattern here.
  void set_opening(std::string_view value) {
    std::istringstream words(ascii_lower(value));
    std::string first;
    std::string second;
    words >> first >> second;
    const auto rule = named<Rule>(rule_names, first);
    if (std::ranges::count(opening_rules, rule) == 0 || !(second.empty() || choice_named(second)))
      return;
    game_.opening = rule;
    game_.chosen = trimmed(value).substr(first.size());
  }

  const Ruleset& assumed_;
  WrittenGomoku game_;
  std::string id_;
  bool has_kind_ = false;
  bool is_other_game_ = false;
  bool has_size_ = false;
};

/// Walks a game tree. The main line takes the first branch at every fork, so it is simply
/// everything before the first closing parenthesis. Of the other branches only the moves are kept.
class SgfParser {
 public:
  SgfParser(TextInput& input, const Ruleset& assumed)
      : input_(input), first_line_(input.line_number()), game_(first_line_, assumed) {}

  Read<ReadGame> parse() {
    do {
      const std::optional<char> next = take();
      if (!next)
        return error_at(first_line_, "the game is cut short: a bracket is never closed",
                        {ReadFault::cut_short});
      read(*next);
      if (std::ssize(forks_) > file_limits::variation_depth) {
        input_.skip_rest();
        return error_at(input_.line_number(),
                        fmt::format("variations nest deeper than the limit of {}",
                                    file_limits::variation_depth),
                        {ReadFault::too_large});
      }
    } while (!forks_.empty());
    if (error_) return tl::unexpected(*error_);
    auto read = game_.finish();
    if (read && std::ssize(tree_) > read->game.plies()) read->tree = std::move(tree_);
    return read;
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

  void fail(std::int64_t line, std::string message, ReadFault fault) {
    if (!error_) error_ = ReadError{line, std::move(message), std::move(fault)};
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
      fail(input_.line_number(), fmt::format("{} has no value in brackets", in_quotes(name_)),
           {.text = name_});
    }
    name_.clear();
    if (next == '(') {
      forks_.push_back(place_);
    } else if (next == ')') {
      place_ = forks_.back();
      forks_.pop_back();
      on_main_line_ = false;
    } else if (next != ';' && !error_) {
      const std::string stray = next + std::string(input_.rest().substr(0, kept_bytes));
      fail(input_.line_number(), fmt::format("{} is not SGF", in_quotes(stray)), {.text = stray});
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
    if (name_.empty())
      fail(line, fmt::format("the value {} has no property", in_quotes(value)), {.text = value});
    if (error_) return;
    const std::string name = property_name(name_);
    if (name == "b" || name == "w") {
      add_move(sgf_move(name == "b" ? Side::a : Side::b, place_.plies, trimmed(value), line));
    } else if (on_main_line_) {
      if (auto set = game_.set(name, trimmed(value)); !set)
        fail(line, std::move(set.error()), {ReadFault::unsupported, name_ + '[' + value + ']'});
    }
  }

  void add_move(WrittenMove move) {
    if (on_main_line_) game_.add(move);
    // One too many is enough for the variations to be refused.
    if (tree_.size() > file_limits::tree_moves) return;
    tree_.push_back({place_.last_move, std::move(move)});
    place_ = {static_cast<int>(tree_.size()), place_.plies + 1};
  }

  struct Place {
    /// As `TreeMove::parent`.
    int last_move = 0;
    int plies = 0;
  };

  TextInput& input_;
  std::int64_t first_line_;
  SgfGame game_;
  /// The property being read, which may have several values.
  std::string name_;
  bool has_value_ = false;
  std::vector<TreeMove> tree_;
  Place place_;
  /// Where each open parenthesis stands.
  std::vector<Place> forks_;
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
  return SgfParser(input, assumed).parse();
}

}  // namespace inarow
