#include <fmt/format.h>

#include <algorithm>

#include "common/record/formats.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view pair_separators = " \n,;\"'";
constexpr std::u32string_view move_separators = U" \n,;\"'`|/->–—→‘’“”，；、";
constexpr std::string_view pair_help = "write [[row,col],...] from 0";

bool all_digits(std::string_view text) {
  return text.find_first_not_of(digits) == std::string_view::npos;
}

char closer_of(char opener) { return opener == '(' ? ')' : opener == '[' ? ']' : '}'; }

/// Removes and returns the next run of characters that are not `separators`.
std::string_view take_field(std::string_view& text, std::string_view separators) {
  text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  const std::string_view field = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(field.size());
  return field;
}

/// `text` without a closing result, as chess players write it, or a sentence's full stop.
std::string_view without_ending(std::string_view text) {
  for (const std::string_view result : {" 1-0", " 0-1", " 1/2-1/2", " ½-½", " *"}) {
    if (text.ends_with(result)) return text.substr(0, text.size() - result.size());
  }
  if (text.size() > 1 && text.find('.') == text.size() - 1) text.remove_suffix(1);
  return text;
}

/// `1,2 3,1` may be four typed moves, or two cells as row,col or x,y, from 0 or from 1.
bool is_bare_pairs(std::string_view text) {
  int pairs = 0;
  for (std::string_view field; !(field = take_field(text, " \n;")).empty();) {
    if (field.ends_with('.')) continue;
    const bool pair = to_int(take_field(field, ",")) && to_int(take_field(field, ","));
    if (!pair || field.size() > 1) return false;
    ++pairs;
  }
  return pairs > 1;
}

/// Spreadsheets and data frames turn 1 into 1.0.
std::optional<int> to_coordinate(std::string_view text) {
  if (text.ends_with(".0")) text.remove_suffix(2);
  return to_int(text);
}

class MoveListParser {
 public:
  MoveListParser(const Entry& entry, const Ruleset& rules)
      : rest_(without_ending(entry.text)), line_(entry.line), game_(rules) {}

  Read<Game> parse() && {
    const bool bracketed = is_opener(first_mark(rest_));
    return read_moves().map_error([&](ReadError error) {
      error.is_foreign = !bracketed && !has_seen_a_cell_;
      return error;
    });
  }

 private:
  Read<Game> read_moves() {
    if (is_bare_pairs(rest_)) {
      has_seen_a_cell_ = true;
      return refuse(
          fmt::format("pairs without brackets could be read several ways: {}, or put "
                      "the same separator between all moves",
                      pair_help));
    }
    skip_separators();
    if (at_outer_bracket()) {
      closer_ = closer_of(rest_.front());
      advance(1);
    }
    while (skip_separators() && !is_closer(rest_.front())) {
      auto read = read_move_number();
      if (read) read = is_opener(rest_.front()) ? read_pair() : read_word();
      if (!read) return tl::unexpected(std::move(read.error()));
    }
    if (closer_ != 0) {
      if (!rest_.starts_with(closer_)) return refuse("the brackets do not match");
      advance(1);
    } else if (game_.plies() == 0 && rest_.empty()) {
      return refuse("there are no moves: write [] for the empty board");
    }
    if (!skip_separators()) return std::move(game_);
    return error_at(line_, fmt::format("{} follows the end of the list", in_quotes(rest_)),
                    {.text = std::string(rest_)});
  }

  tl::unexpected<ReadError> refuse(std::string_view cause, std::string_view text = {}) const {
    return error_at(line_, fmt::format("move {}: {}", game_.plies() + 1, cause),
                    {.text = std::string(text), .ply = game_.plies() + 1});
  }

  std::string_view advance(std::size_t bytes) {
    const std::string_view passed = rest_.substr(0, bytes);
    line_ += std::ranges::count(passed, '\n');
    rest_.remove_prefix(passed.size());
    after_word_ = false;
    return passed;
  }

  /// The length in bytes of the separator that `text` starts with, or 0.
  static std::size_t separator_length(std::string_view text) {
    const std::size_t before = text.size();
    return move_separators.find(take_character(text)) == std::string_view::npos
               ? 0
               : before - text.size();
  }

  /// Returns whether anything is left.
  bool skip_separators() {
    while (!rest_.empty()) {
      // The dash separates in `4-1`, and is a sign in `4 -1`.
      const bool sign = !after_word_ && rest_.size() > 1 && rest_[0] == '-' && is_digit(rest_[1]);
      const std::size_t length = sign ? 0 : separator_length(rest_);
      if (length == 0) return true;
      advance(length);
    }
    return false;
  }

  /// Whether a bracket stands here that holds the whole list, and not the first pair.
  bool at_outer_bracket() const {
    if (rest_.empty() || !is_opener(rest_.front())) return false;
    std::string_view inside = rest_.substr(1);
    const char first = first_mark(take_field(inside, pair_separators));
    return !is_digit(first) && first != '-';
  }

  /// Passes `3.`, `3)` or `3:` if it stands here. It may count single moves or rounds of two. One
  /// that fits neither shows that moves are missing, or that it was no move number.
  Read<void> read_move_number() {
    const std::size_t length = rest_.find_first_not_of(digits);
    if (length == 0 || length == std::string_view::npos ||
        rest_.substr(length).find_first_of(".):") != 0)
      return {};
    const std::string_view label = advance(rest_.find_first_not_of('.', length + 1));
    const int number = to_int(label.substr(0, length)).value_or(0);
    const int plies = game_.plies();
    const bool fits_round = number == plies / 2 + 1 && (plies % 2 == 1) == label.ends_with("..");
    const bool fits_move = number == plies + 1 && !label.ends_with("..");
    if (!(fits_move || fits_round) || (plies > 0 && !numbered_)) {
      return refuse(fmt::format("the move number {} is out of sequence", in_quotes(label)), label);
    }
    numbered_ = true;
    if (skip_separators()) return {};
    return refuse(fmt::format("no move follows the number {}", in_quotes(label)), label);
  }

  Read<void> read_pair() {
    const std::int64_t line = line_;
    const std::string_view text = advance(std::min(rest_.find_first_of("])}"), rest_.size()) + 1);
    std::string_view inside = text.substr(1, text.size() - 2);
    const auto row = to_coordinate(take_field(inside, pair_separators));
    const auto col = to_coordinate(take_field(inside, pair_separators));
    if (!row || !col || !take_field(inside, pair_separators).empty() ||
        !text.ends_with(closer_of(text.front()))) {
      return refuse(fmt::format("{} is not a cell: {}, or typed moves without brackets",
                                in_quotes(text), pair_help),
                    text);
    }
    const std::string spelling = fmt::format("[{},{}]", *row, *col);
    if (closer_ == 0 && !numbered_ && game_.plies() == 0 && !skip_separators()) {
      return refuse(fmt::format("{0} could be one move or two: write [{0}] for one", spelling),
                    spelling);
    }
    return play_written(game_, {line, spelling, Cell{*row, *col}});
  }

  std::string_view take_word() {
    std::size_t length = 1;
    while (length < rest_.size() && !is_opener(rest_[length]) && !is_closer(rest_[length]) &&
           separator_length(rest_.substr(length)) == 0) {
      ++length;
    }
    std::string_view word = advance(length);
    after_word_ = true;
    while (word.size() > 1 && (word.ends_with('!') || word.ends_with('?'))) word.remove_suffix(1);
    return word;
  }

  Read<void> read_choice(ChoiceKind kind) {
    const std::string_view argument = takes_argument(kind) && skip_separators() ? take_word() : "";
    const auto choice = parse_choice(kind, argument, game_.rules());
    if (!choice) return refuse(choice.error(), to_string(kind));
    const auto made = game_.act(*choice);
    if (made) return {};
    return refuse(explain(made.error(), *choice, game_), choice_text(*choice, game_.rules()));
  }

  Read<void> read_word() {
    const std::string_view word = take_word();
    if (const auto kind = choice_named(word); kind && game_.rules().has_opening())
      return read_choice(*kind);
    if (!all_digits(word)) return play_cells(word);
    if (closer_ != 0) {
      return refuse(fmt::format("a lone number in brackets could count from 0 or 1: {}", pair_help),
                    word);
    }
    return word.size() > 1 && moves_are_digits() ? play_digits(word) : play(word);
  }

  bool moves_are_digits() const {
    const Ruleset& rules = game_.rules();
    return rules.gravity() ? rules.width() <= 9 : rules.cells() == 9;
  }

  /// `4453`. Solvers' test sets put a score after such a run, which must not be taken for moves.
  Read<void> play_digits(std::string_view run) {
    has_seen_a_cell_ = true;
    if (game_.plies() > 0 || skip_separators()) {
      return refuse(fmt::format("{} is not one move, and moves run together must stand alone. "
                                "Remove any score beside them, as with cut -d' ' -f1",
                                in_quotes(run)),
                    run);
    }
    for (std::size_t i = 0; i < run.size(); ++i) {
      if (auto played = play(run.substr(i, 1)); !played) return played;
    }
    return {};
  }

  /// `b2`, or cells run together, as in `h8i9h10` or with any punctuation between them.
  Read<void> play_cells(std::string_view word) {
    for (;;) {
      const std::size_t end = word.find_first_not_of(digits, 1);
      std::size_t next = end;
      while (next < word.size() && !is_letter(word[next]) && !is_digit(word[next])) ++next;
      const bool more =
          end > 1 && next < word.size() && is_letter(word[next]) && is_digit(word.back());
      if (!more || !is_letter(word.front())) return play(word);
      if (auto played = play(word.substr(0, end)); !played) return played;
      word.remove_prefix(next);
    }
  }

  Read<void> play(std::string_view typed) {
    const WrittenMove move{line_, std::string(typed), parse_cell(typed, game_)};
    has_seen_a_cell_ = has_seen_a_cell_ || move.cell;
    return play_written(game_, move);
  }

  std::string_view rest_;
  std::int64_t line_;
  Game game_;
  /// The bracket that ends the list, if one opened it.
  char closer_ = 0;
  bool numbered_ = false;
  bool after_word_ = false;
  bool has_seen_a_cell_ = false;
};

}  // namespace

bool starts_with_move_number(std::string_view line, int number) {
  const std::string label = std::to_string(number);
  return line.starts_with(label + '.') || line.starts_with(label + ')');
}

bool starts_column(std::string_view line) {
  if (!starts_with_move_number(line, 1) || line.find_first_of(".)", 2) != line.npos) return false;
  line.remove_prefix(2);
  take_field(line, " ");
  take_field(line, " ");
  return take_field(line, " ").empty();
}

Read<ReadGame> read_move_list(const Entry& entry, const Ruleset& rules) {
  Read<Game> game = MoveListParser(entry, rules).parse();
  if (!game) return tl::unexpected(std::move(game.error()));
  return ReadGame{std::move(*game), entry.line};
}

}  // namespace inarow
