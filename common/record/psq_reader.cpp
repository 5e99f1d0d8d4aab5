#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "common/record/entry.hpp"
#include "common/record/formats.hpp"
#include "common/record/written_game.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

constexpr std::string_view magic = "piskvorky";
constexpr std::string_view separators = " ,;";

/// A number and then a comma start a move, but never a player's name.
bool starts_with_field(std::string_view line) {
  const std::size_t end = line.find_first_of(",;");
  return end != std::string_view::npos && to_int(trimmed(line.substr(0, end)));
}

/// After the header come the moves, then perhaps two names, an exit code and the Gomocup league.
class PsqParser {
 public:
  explicit PsqParser(TextInput& input) : input_(input) {}

  Read<ReadGame> parse(const Ruleset& assumed) {
    read_header();
    while (!has_league_ && input_.skip_to_content() && read_line(trimmed(input_.rest()))) {
      input_.skip_rest();
    }
    if (error_) return tl::unexpected(*error_);
    if (names_.size() == 2) {
      game_.players = {names_[first_player_].text, names_[1 - first_player_].text};
    }
    // Without any time on the clock, the zeros only say that none was kept.
    if (!has_thought_) game_.set_plies = 0;
    return game_.replay(assumed);
  }

 private:
  struct Name {
    std::int64_t line;
    std::string text;
  };

  void fail(std::string message) {
    if (!error_)
      error_ =
          ReadError{input_.line_number(), std::move(message), {.text = std::string(input_.rest())}};
  }

  /// `Piskvorky WxH, a:b, s`, where `s` says which of the two names moved first.
  void read_header() {
    game_.line = input_.line_number();
    const std::vector<int> numbers = numbers_of(input_.rest().substr(magic.size()), " ,;:xX");
    if (numbers.size() == 2 || numbers.size() == 5) {
      game_.width = numbers[0];
      game_.height = numbers[1];
      first_player_ = numbers.size() == 5 && numbers[4] == 1 ? 1 : 0;
    } else {
      fail(fmt::format("{} is not a header such as 'Piskvorky 15x15, 11:11, 0'",
                       in_quotes(input_.rest())));
    }
    input_.skip_rest();
  }

  /// Returns whether the line belongs to this game.
  bool read_line(std::string_view line) {
    if (starts_psq(line) || is_opener(line.front())) return false;
    const std::vector<int> numbers = numbers_of(line);
    const bool after_names = has_code_ || names_.size() == 2;
    if (after_names && numbers.empty()) return read_league(line);
    if (numbers.size() == 1 && (after_names || !starts_with_field(line))) {
      has_code_ = true;
    } else if (!numbers.empty() || starts_with_field(line)) {
      read_move(line, numbers);
    } else {
      const std::string_view name = line.substr(0, line.find_last_not_of(separators) + 1);
      if (!name.empty()) names_.push_back({input_.line_number(), player_name(name)});
    }
    return true;
  }

  void read_move(std::string_view line, const std::vector<int>& numbers) {
    // What looked like a name or the exit code was a damaged move.
    for (const Name& name : names_) add_unreadable(name.line, name.text);
    names_.clear();
    if (has_code_) fail("a move follows the number that ends the game's moves");
    // With a field left empty, the time would slip into its place.
    const bool has_gap =
        line.starts_with(',') || line.find(",,") < line.find_last_not_of(separators);
    if (has_gap || (numbers.size() != 2 && numbers.size() != 3)) {
      add_unreadable(input_.line_number(), line);
      return;
    }
    // Any cell before the first is as much off the board as the next, and must not overflow.
    const Cell cell{std::max(numbers[1], 0) - 1, std::max(numbers[0], 0) - 1};
    game_.add({input_.line_number(), fmt::format("{},{}", numbers[0], numbers[1]), cell});
    // Gomocup's manager places an opening's stones in no time.
    has_thought_ = has_thought_ || numbers.size() < 3 || numbers[2] != 0;
    if (!has_thought_) ++game_.set_plies;
  }

  void add_unreadable(std::int64_t line, std::string_view text) {
    game_.add({line, std::string(text),
               tl::unexpected(in_quotes(text) + " is not a move: write x,y,ms from 1")});
  }

  /// `2,Standard_1`: the only place where a .psq file names its rules. Returns whether it is that.
  bool read_league(std::string_view line) {
    const std::size_t start = line.find_first_not_of("0123456789 ,;");
    if (start == std::string_view::npos || numbers_of(line.substr(0, start)).size() != 1) {
      return false;
    }
    const std::string league = ascii_lower(line.substr(start));
    if (league.size() < 2 || !is_letter(league[0]) || !is_letter(league[1])) return false;
    if (league.starts_with("freestyle") || league.starts_with("fastgame"))
      game_.variant = Variant{};
    if (league.starts_with("standard")) game_.variant = Variant{Rule::exact};
    if (league.starts_with("renju")) game_.variant = Variant{Rule::renju};
    if (league.starts_with("caro")) game_.variant = Variant{Rule::exact, Rule::caro};
    has_league_ = true;
    return true;
  }

  TextInput& input_;
  WrittenGomoku game_;
  std::vector<Name> names_;
  int first_player_ = 0;
  bool has_thought_ = false;
  bool has_code_ = false;
  bool has_league_ = false;
  std::optional<ReadError> error_;
};

}  // namespace

bool starts_psq(std::string_view line) {
  // A program called piskvorky.exe may be among the players.
  return ascii_lower(line.substr(0, magic.size())) == magic &&
         line.substr(magic.size()).find_first_not_of(separators) != 0;
}

Read<ReadGame> read_psq(TextInput& input, const Ruleset& assumed) {
  return PsqParser(input).parse(assumed);
}

}  // namespace inarow
