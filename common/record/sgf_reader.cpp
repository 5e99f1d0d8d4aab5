#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/record/entry.hpp"
#include "common/record/formats.hpp"
#include "common/record/limits.hpp"
#include "common/record/sgf_game.hpp"
#include "common/record/variations.hpp"
#include "common/text/parse.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// No name of a property is longer, and nor is what shows where a game starts.
constexpr std::size_t kept_bytes = 400;

/// A property's name in capitals. Old files spell names out around their capitals: `SiZe`.
std::string property_name(std::string written) {
  const auto is_lower = [](char c) { return c >= 'a'; };
  if (written.size() > 2 && !std::ranges::all_of(written, is_lower)) {
    std::erase_if(written, is_lower);
  }
  for (char& c : written) c = is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
  return written;
}

/// Whether `line` opens a game and not a variation. A value cannot hold it, for the bare `]`.
bool starts_root(std::string_view line) {
  if (!starts_sgf(line)) return false;
  std::string start = ascii_lower(line.substr(0, kept_bytes));
  std::erase(start, ' ');
  std::ranges::replace(start, ';', ']');
  return start.find("]gm[4]") != std::string::npos || start.find("]ff[4]") != std::string::npos;
}

/// The value of CA in the first node of `text`, or an empty one; nothing if the node is not over.
/// It is found before the text is decoded, when a backslash may be half of a character.
std::optional<std::string> encoding_in_root(std::string_view text) {
  std::string name;
  for (std::size_t at = std::min(text.find(';'), text.size()) + 1; at < text.size(); ++at) {
    if (is_one_of(text[at], ";()")) return "";
    if (is_letter(text[at])) name += text[at];
    if (static_cast<unsigned char>(text[at]) > '~' || text[at] == ']') name.clear();
    if (text[at] != '[') continue;
    const std::size_t start = at + 1;
    for (; at < text.size() && text[at] != ']'; ++at) {
      if (text[at] == '\\' && static_cast<unsigned char>(text[at - 1]) <= '~') ++at;
    }
    if (at < text.size() && property_name(std::exchange(name, {})) == "CA")
      return ascii_lower(trimmed(text.substr(start, at - start)));
  }
  return std::nullopt;
}

/// `B[hh]` or `W[hh]`, as the move after `plies` others.
WrittenMove sgf_move(Side side, int plies, std::string_view value, std::int64_t line) {
  const std::string text = fmt::format("{}[{}]", side == Side::a ? 'B' : 'W', value);
  const auto point = sgf_cell(value);
  Parsed<Cell> cell;
  if (side != side_after(plies)) {
    cell = tl::unexpected(in_quotes(text) + " is out of turn: Black starts, and sides alternate");
  } else if (value.empty()) {
    cell = tl::unexpected(in_quotes(text) + " is a pass, which the rules do not allow");
  } else if (!point) {
    cell = tl::unexpected(in_quotes(text) + " is not a move: write two letters, as in B[hh]");
  } else {
    cell = *point;
  }
  return {line, text, cell, side != side_after(plies) || value.empty()};
}

/// Walks a game tree. The main line takes the first branch at every fork, so it is simply
/// everything before the first closing parenthesis.
class SgfParser {
 public:
  SgfParser(TextInput& input, const Ruleset& assumed)
      : input_(input), first_line_(input.line_number()), game_(first_line_, assumed) {}

  Read<ReadGame> parse(const std::string& assumed_encoding) {
    input_.look_ahead([this](std::string_view text) {
      const auto found = encoding_in_root(text);
      encoding_ = found.value_or("");
      return found.has_value();
    });
    is_assumed_ = encoding_.empty() && !assumed_encoding.empty();
    if (is_assumed_) encoding_ = ascii_lower(assumed_encoding);
    is_decoded_ = input_.begin_tree(encoding_);
    const Read<void> walked = walk();
    input_.end_tree();
    input_.skip_spaces();
    if (!walked) return tl::unexpected(walked.error());
    if (error_) return tl::unexpected(*error_);
    auto read = game_.finish(std::move(tree_), std::move(root_));
    if (read) read->has_undecoded_text = has_undecoded_text_ || input_.has_stray_bytes();
    return read;
  }

 private:
  Read<void> walk() {
    do {
      const std::optional<char> next = take();
      if (next) read(*next);
      if (const std::string limit = limit_passed(); !limit.empty()) {
        input_.skip_rest();
        return error_at(input_.line_number(), limit, {ReadFault::too_large});
      }
      if (!next)
        return error_at(first_line_, "the game is cut short: a bracket is never closed",
                        {ReadFault::cut_short});
      input_.skip_spaces();
    } while (!forks_.empty());
    return {};
  }

  std::string limit_passed() const {
    using namespace file_limits;
    if (std::ssize(forks_) > variation_depth)
      return fmt::format("variations nest deeper than the limit of {}", variation_depth);
    if (bytes_ > tree_bytes)
      return fmt::format("the game is longer than the limit of {} bytes", tree_bytes);
    if (values_ > tree_properties)
      return fmt::format("the game has more than the limit of {} properties", tree_properties);
    return {};
  }

  /// The next character, with LF for a line's end; nothing where the input ends or a game starts.
  std::optional<char> take() {
    if (cut_short_ || ++bytes_ > file_limits::tree_bytes) return std::nullopt;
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
    end_node();
    if (next == '(') {
      opens_variation_ = !forks_.empty();
      forks_.push_back(place_);
    } else if (next == ')') {
      append_nodes(properties_here(), preface_);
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
      if (next && !soft_break) value += *next;
    }
    has_value_ = true;
    if (is_assumed_ && value.find("\uFFFD") != std::string::npos) has_undecoded_text_ = true;
    if (name_.empty())
      fail(line, fmt::format("the value {} has no property", in_quotes(value)), {.text = value});
    if (!is_decoded_ &&
        std::ranges::any_of(value, [](char c) { return static_cast<unsigned char>(c) > '~'; })) {
      fail(line,
           fmt::format("the text cannot be read as CA has it, in {}: save it as UTF-8",
                       in_quotes(encoding_)),
           {ReadFault::unsupported, "CA[" + encoding_ + ']'});
    }
    if (error_) return;
    if (auto added = add_value(property_name(name_), value, line); !added)
      fail(line, std::move(added.error()), {ReadFault::unsupported, name_ + '[' + value + ']'});
  }

  Parsed<void> add_value(const std::string& name, const std::string& value, std::int64_t line) {
    const Side side = name.ends_with('B') ? Side::a : Side::b;
    if (name == "B" || name == "W") {
      add_move(sgf_move(side, game_.stones_set_up() + place_.plies, trimmed(value), line));
      return {};
    }
    if (name == "AB" || name == "AW" || name == "AE") {
      if (name != "AE" && tree_.empty() && forks_.size() == 1)
        return game_.set_up(side, trimmed(value));
      const auto refusal =
          failure("stones can be set up only with AB and AW, before any move or variation");
      if (on_main_line_) return refusal;
      add_move({line, name + '[' + value + ']', refusal});
      return {};
    }
    ++values_;
    // The writer gives these anew.
    if (name != "FF" && name != "GM" && name != "CA" && name != "SZ" && (name != "RU" || in_root_))
      node_.push_back({name, value});
    return on_main_line_ ? game_.set(name, trimmed(value)) : Parsed<void>();
  }

  void add_move(WrittenMove move) {
    if (node_has_move_) end_node();
    node_has_move_ = true;
    if (on_main_line_) game_.add(move);
    ++place_.plies;
    // One too many is enough for the variations to be refused.
    if (tree_.size() > file_limits::tree_moves) return;
    tree_.push_back({place_.last_move, std::move(move), {}, std::exchange(preface_, {})});
    place_.last_move = static_cast<int>(tree_.size());
    opens_variation_ = false;
  }

  Properties& properties_here() {
    return place_.last_move == 0 ? root_ : tree_[place_.last_move - 1].properties;
  }

  void end_node() {
    const bool has_move = std::exchange(node_has_move_, false);
    if (in_root_ && has_begun_) {
      in_root_ = false;
      root_ = std::exchange(node_, {});
    } else if (has_move) {
      properties_here() = std::exchange(node_, {});
    } else {
      append_nodes(opens_variation_ ? preface_ : properties_here(), node_);
    }
    has_begun_ = !forks_.empty();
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
  Properties root_;
  /// Of the node being read, and of those before it that wait for their variation's first move.
  Properties node_;
  Properties preface_;
  bool node_has_move_ = false;
  bool opens_variation_ = false;
  /// The root is the node after the first semicolon.
  bool has_begun_ = false;
  bool in_root_ = true;
  std::string encoding_;
  bool is_assumed_ = false;
  bool is_decoded_ = true;
  bool has_undecoded_text_ = false;
  std::size_t bytes_ = 0;
  std::size_t values_ = 0;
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

Read<ReadGame> read_sgf(TextInput& input, const Ruleset& assumed, const std::string& encoding) {
  return SgfParser(input, assumed).parse(encoding);
}

}  // namespace inarow
