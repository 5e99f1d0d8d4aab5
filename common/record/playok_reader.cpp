#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "common/record/formats.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

constexpr std::string_view word_ends = " ,;";

/// Tags in brackets, then numbered turns that may wrap anywhere, and a result.
class PlayOkParser {
 public:
  PlayOkParser(TextInput& input, const Ruleset& assumed)
      : input_(input),
        assumed_(assumed),
        board_(is_gomoku(assumed) ? assumed : Ruleset::parse("gomoku").value()),
        game_{.line = input.line_number(),
              .width = board_.rules().width(),
              .height = board_.rules().height()} {}

  Read<ReadGame> parse() {
    while (input_.skip_to_content() && starts_playok(input_.rest())) read_tag();
    while (input_.skip_to_content() && !starts_playok(input_.rest()) && read_word()) {
    }
    // The tags name the players as they sat down, before any choice of colours.
    if (exchanged_) game_.players.exchange();
    auto read = game_.replay(assumed_);
    if (read && !read->game.over() && result_) add_result(*read, *result_);
    return read;
  }

 private:
  void read_tag() {
    const std::string_view tag = input_.rest().substr(0, input_.rest().find("\"]"));
    const std::size_t quote = tag.find('"');
    const std::string name = ascii_lower(trimmed(tag.substr(1, quote - 1)));
    const std::string_view value = quote == tag.npos ? "" : tag.substr(quote + 1);
    if (name == "black") game_.players.a = player_name(value);
    if (name == "white") game_.players.b = player_name(value);
    input_.skip(std::min(tag.size() + 2, input_.rest().size()));
  }

  /// Returns whether the game goes on after it.
  bool read_word() {
    const std::string_view rest = input_.rest();
    std::string_view word = rest.substr(0, rest.find_first_of(word_ends));
    // A number may run into its move, as in `1.h8`.
    const std::size_t digits = word.find_first_not_of("0123456789");
    const bool is_number = digits > 0 && digits != word.npos && word[digits] == '.';
    if (is_number) word = word.substr(0, word.find_first_not_of('.', digits));
    input_.skip(std::max<std::size_t>(word.size(), 1));
    // The score is in the order of the tags.
    if (word == "1-0" || word == "0-1")
      result_ = win_for((word == "1-0") != exchanged_ ? Side::a : Side::b);
    if (word == "1/2-1/2" || word == "½-½") result_ = Result::draw;
    if (result_ || word == "*") return false;
    const std::string lower = ascii_lower(word);
    if (lower == "black" || lower == "white") {
      choose(word, lower == "black");
    } else if (!is_number && !word.empty() && word != "--") {
      game_.add({input_.line_number(), std::string(word), parse_cell(word, board_)});
    }
    return true;
  }

  /// After three stones it is the second player who chooses, and after five the opener.
  void choose(std::string_view word, bool takes_black) {
    const std::size_t stones = game_.moves.size();
    if ((stones != 3 && stones != 5) || game_.opening) {
      return game_.add(
          {input_.line_number(), std::string(word),
           failure(in_quotes(word) +
                   " chooses a colour, which is done once, after three stones or five")});
    }
    game_.opening = Rule::swap2;
    if (stones == 5) game_.chosen += " two";
    if (takes_black) game_.chosen += " swap";
    exchanged_ = takes_black == (stones == 3);
  }

  TextInput& input_;
  const Ruleset& assumed_;
  /// Empty: it gives the cells their names.
  Game board_;
  WrittenGomoku game_;
  bool exchanged_ = false;
  std::optional<Result> result_;
};

}  // namespace

bool starts_playok(std::string_view line) {
  if (!line.starts_with('[')) return false;
  const auto name_end = std::find_if_not(line.begin() + 1, line.end(), is_letter) - line.begin();
  return name_end > 2 && first_mark(line.substr(name_end)) == '"';
}

Read<ReadGame> read_playok(TextInput& input, const Ruleset& assumed) {
  return PlayOkParser(input, assumed).parse();
}

}  // namespace inarow
