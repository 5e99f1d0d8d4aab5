#include "client/line/analysis.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "bot/coach/coach.hpp"
#include "client/hosting/venue.hpp"
#include "client/line/board_text.hpp"
#include "client/line/line_mode.hpp"
#include "common/cli/command_line.hpp"
#include "common/rules/notation.hpp"

namespace inarow::client {
namespace {

constexpr std::string_view analysis_help =
    "Type a move for either side; or back, on, go NUMBER, best, deeper, other (the next move tried "
    "here), main, delete, comment TEXT, mark CELL TEXT, undo, redo, save FILE, play LEVEL, or "
    "quit.";

/// The first word in lower case, and the rest.
std::pair<std::string, std::string_view> word_and_rest(std::string_view line) {
  const std::size_t space = std::min(line.find(' '), line.size());
  return {ascii_lower(line.substr(0, space)), trimmed(line.substr(space))};
}

/// A file's games, a page at a time.
class LineGameList {
 public:
  void start(const StudyFile& file, std::optional<Game> position = {}) {
    position_ = std::move(position);
    shown_ = 0;
    more(file);
  }

  /// Returns whether the word was one of the list's.
  bool obey(StudyFile& file, const std::string& word, std::string_view rest) {
    if (word == "more") more(file);
    if (word != "games") return word == "more";
    if (!rest.empty()) file.set_filter(rest);
    start(file);
    return true;
  }

 private:
  void more(const StudyFile& file) {
    constexpr int games_a_page = 20;
    const auto page = file.games.list(file.filter, shown_, games_a_page, position_);
    cli::print_line(file.count_text(page.total, position_.has_value()));
    if (page.games.empty()) return;
    for (const std::string& line : game_table(page)) cli::print_line(line);
    shown_ += static_cast<int>(page.games.size());
    if (shown_ < page.total) cli::print_line("Type more for the next ones.");
  }

  std::optional<Game> position_;
  int shown_ = 0;
};

class LineAnalysis {
 public:
  LineAnalysis(AnalysisBoard board, LineInput& input) : board_(std::move(board)), input_(input) {}

  void run() {
    if (const auto file = board_.many_games(); file && !is_script_) list_.start(*file);
    print_help();
    begin();
    for (;;) {
      const auto line = input_.prompt();
      if (!line && (input_.exhausted() || may_discard("quit"))) break;
      if (!line || line->empty()) continue;
      const auto [word, rest] = word_and_rest(*line);
      if (word != warned_of_) warned_of_.clear();
      if (const auto done = obey(word, rest); !done) cli::print_line(done.error() + ".");
    }
    if (is_script_ || !input_.exhausted()) board_.let_go();
    if (board_.unsaved()) cli::print_line(board_.farewell());
  }

 private:
  const Game& game() const { return board_.game(); }

  void begin() {
    if (is_script_) board_.keep_no_draft();
    show(time_for_a_position);
  }

  void print_help() const {
    cli::print_line(analysis_help);
    if (board_.many_games()) {
      cli::print_line(
          fmt::format("For the file's games, type open NUMBER, here (those that reached the "
                      "position), or games {}.",
                      filter_forms));
    }
    if (board_.rules_are_assumed())
      cli::print_line("The rules, " + game().rules().name() +
                      ", are assumed. To change them, type rules GAME.");
    if (!is_script_ && Draft::abandoned())
      cli::print_line("Work that you left unsaved has been kept. Type recover to open it.");
  }

  /// Unsaved work is given up only for a command that is typed twice in a row.
  bool may_discard(const std::string& word) {
    if (is_script_ || !board_.unsaved() || std::exchange(warned_of_, word) == word) return true;
    cli::print_line(
        "Your changes are not saved. Type save FILE, or the same again to give them up.");
    return false;
  }

  Parsed<void> replace_board(const std::string& word, std::string_view rest) {
    if (!may_discard(word)) return {};
    warned_of_.clear();
    auto next = word == "open"    ? AnalysisBoard::of(board_.many_games(), to_int(rest).value_or(0))
                : word == "rules" ? board_.under(rest)
                                  : AnalysisBoard::recovered();
    if (!next) return failure(next.error());
    board_.let_go();
    board_ = std::move(*next);
    if (word == "rules") cli::print_line("The rules are now " + game().rules().name() + ".");
    begin();
    return {};
  }

  Parsed<void> obey(const std::string& word, std::string_view rest) {
    const auto file = board_.many_games();
    if (word == "help" || word == "?") {
      print_help();
      return {};
    }
    if (file && word == "here") list_.start(*file, game());
    if (file && (word == "here" || list_.obey(*file, word, rest))) return {};
    if ((file && word == "open") || word == "rules" || word == "recover")
      return replace_board(word, rest);
    if (word == "comment") return board_.comment(rest).map([this] { print_notes(); });
    if (word == "mark") {
      const auto parts = word_and_rest(rest);
      return parse_cell(parts.first, game())
          .and_then([&](Cell cell) { return board_.mark(cell, parts.second); })
          .map([this] { print_notes(); });
    }
    if (word == "save")
      return board_.save(rest).map(
          [](const auto& file) { cli::print_line("Saved as " + file + "."); });
    if (word == "deeper")
      return still_open(game()).map([this](const Game&) { show(usual_review_time); });
    return change(word, rest).map([this] { show(time_for_a_position); });
  }

  Parsed<void> change(const std::string& word, std::string_view rest) {
    if (word == "other") return board_.next_branch();
    if (word == "delete") return board_.remove();
    if (word == "undo") return board_.undo();
    if (word == "redo") return board_.redo();
    if (word == "play") return play_on(rest.empty() ? "max" : rest);
    if (word == "best") {
      return still_open(game()).and_then([this](const Game&) { return board_.play(best_); });
    }
    if (word == "count") return board_.list_fifth_moves(to_int(rest).value_or(0));
    if (word == "go") {
      return parse_integer(rest, 0, board_.whole_line().plies()).map([this](std::int64_t ply) {
        board_.go_to(static_cast<int>(ply));
      });
    }
    if (word == "back" || word == "on") {
      board_.go_to(game().plies() + (word == "on" ? 1 : -1));
    } else if (word == "main") {
      board_.promote();
    } else {
      return parse_cell(word, game())
          .map_error([](const std::string& error) { return error + "; or help"; })
          .and_then([this](Cell cell) { return board_.play(cell); });
    }
    return {};
  }

  Parsed<void> play_on(std::string_view level) {
    if (const auto open = still_open(game()); !open) return failure(open.error());
    return search::parse_level(level).map([this](search::Level chosen) {
      const Settings settings{.rules = game().rules(), .start = game().moves()};
      run_line_mode(plan_to_play({settings, chosen, game().to_move()}), input_, {});
      cli::print_line("Back at the analysis board.");
    });
  }

  void print_notes() const {
    for (const std::string& note : board_.notes()) cli::print_line(note);
  }

  void show(Millis time) {
    cli::print_line("\n" + board_text(game()) + "\n");
    if (const std::string branches = board_.branches_text(); !branches.empty())
      cli::print_line(branches);
    print_notes();
    if (const auto file = board_.many_games()) {
      const auto [tally, moves] = file->games.explore(game(), file->filter);
      cli::print_line(file->count_text(tally.games, true));
      for (const auto& move : moves) cli::print_line("  " + continuation_text(move, game()));
    }
    if (game().over()) return cli::print_line("The game is over. " + ending_text({game()}));
    cli::print_line(
        fmt::format("Move {}, {} to play:", game().plies() + 1, mark_of(game().to_move())));
    if (board_.at_fifth_move()) {
      cli::print_line(fmt::format(
          "The best fifth moves, without equivalent ones. For more or fewer, type count 1 to {}.",
          most_fifth_moves));
    }
    search::Budget budget({.time = time});
    std::vector<ValuedLine> lines =
        survey_of(analyst_, game(), board_.lines_wanted(), budget).lines;
    best_ = lines.front().moves.front();
    lines.resize(std::min<std::size_t>(lines.size(), board_.lines_wanted()));
    for (const ValuedLine& line : lines)
      cli::print_line("  " + survey_line_text(line, game().rules()));
  }

  AnalysisBoard board_;
  LineInput& input_;
  Analyst analyst_;
  Cell best_;
  LineGameList list_;
  std::string warned_of_;
  /// A script is its own copy of the work, and cannot be asked anything.
  bool is_script_ = isatty(STDIN_FILENO) == 0;
};

}  // namespace

void run_line_analysis(AnalysisBoard board, LineInput& input) {
  LineAnalysis(std::move(board), input).run();
}

std::vector<int> choose_games(StudyFile& file, LineInput& input) {
  LineGameList list;
  list.start(file);
  for (std::vector<int> numbers;;) {
    cli::print_line(fmt::format("Type a game's number, each for all of these, quit, or games {}.",
                                filter_forms));
    const auto line = input.prompt();
    if (!line) return {};
    const auto [word, rest] = word_and_rest(*line);
    if (const auto number = to_int(word); number && file.games.game(*number)) return {*number};
    if (list.obey(file, word, rest) || word != "each") continue;
    for (const auto& game : file.games.list(file.filter, 0, file.games.size()).games)
      numbers.push_back(game.number);
    if (!numbers.empty()) return numbers;
  }
}

}  // namespace inarow::client
