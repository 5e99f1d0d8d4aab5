#include "client/line/analysis.hpp"

#include <fmt/format.h>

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
    "here), main, delete, save FILE, play LEVEL, or quit.";

class LineAnalysis {
 public:
  LineAnalysis(AnalysisBoard board, LineInput& input) : board_(std::move(board)), input_(input) {}

  void run() {
    cli::print_line(analysis_help);
    show(time_for_a_position);
    while (const auto line = input_.prompt()) {
      if (line->empty()) continue;
      const std::size_t space = std::min(line->find(' '), line->size());
      const auto done =
          obey(ascii_lower(line->substr(0, space)), trimmed(std::string_view(*line).substr(space)));
      if (!done) cli::print_line(done.error() + ".");
    }
  }

 private:
  const Game& game() const { return board_.game(); }

  Parsed<void> obey(const std::string& word, std::string_view rest) {
    if (word == "help" || word == "?")
      return failure(std::string(analysis_help.substr(0, analysis_help.size() - 1)));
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

  void show(Millis time) {
    cli::print_line("\n" + board_text(game()) + "\n");
    if (const std::string branches = board_.branches_text(); !branches.empty())
      cli::print_line(branches);
    for (const std::string& note : board_.notes()) cli::print_line(note);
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
};

}  // namespace

void run_line_analysis(AnalysisBoard board, LineInput& input) {
  LineAnalysis(std::move(board), input).run();
}

}  // namespace inarow::client
