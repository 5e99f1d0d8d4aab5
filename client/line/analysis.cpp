#include "client/line/analysis.hpp"

#include <fmt/format.h>

#include "bot/coach/coach.hpp"
#include "client/hosting/venue.hpp"
#include "client/line/board_text.hpp"
#include "client/line/line_mode.hpp"
#include "client/line/prompt.hpp"
#include "common/cli/command_line.hpp"
#include "common/rules/notation.hpp"

namespace inarow::client {
namespace {

constexpr int lines_printed = 4;
constexpr std::string_view analysis_help =
    "Type a move for either side; or back, on, go NUMBER, best, deeper, other (the next move tried "
    "here), main, delete, save FILE, play LEVEL, or quit.";

class LineAnalysis {
 public:
  LineAnalysis(AnalysisBoard board, LineInput& input) : board_(std::move(board)), input_(input) {}

  void run() {
    cli::print_line(analysis_help);
    show(time_for_a_position);
    while (const auto line = next_line(input_)) {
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
      const Venue venue = Venue::for_play(
          {{.rules = game().rules(), .start = game().moves()}, chosen, game().to_move()});
      run_line_mode(venue.plan(), input_, {});
      cli::print_line("Back at the analysis board.");
    });
  }

  void show(Millis time) {
    cli::print_line("\n" + board_text(game()) + "\n");
    if (const std::string branches = board_.branches_text(); !branches.empty())
      cli::print_line(branches);
    if (game().over()) return cli::print_line("The game is over. " + ending_text({game()}));
    cli::print_line(
        fmt::format("Move {}, {} to play:", game().plies() + 1, mark_of(game().to_move())));
    search::Budget budget({.time = time});
    std::vector<ValuedLine> lines = survey_of(analyst_, game(), lines_printed, budget).lines;
    best_ = lines.front().moves.front();
    lines.resize(std::min<std::size_t>(lines.size(), lines_printed));
    for (const ValuedLine& line : lines)
      cli::print_line("  " + survey_line_text(line, game().rules()));
  }

  AnalysisBoard board_;
  LineInput& input_;
  Analyst analyst_;
  Cell best_;
};

/// Returns false if the user quits.
bool run_exercise(Exercise exercise, Analyst& analyst, LineInput& input) {
  const Game& game = exercise.game;
  cli::print_line(fmt::format("\n{}\n\n{}\n\n{}", exercise.title, board_text(game), exercise.task));
  while (!exercise.solved) {
    const auto word = next_word(input);
    if (!word) return false;
    if (word->empty()) continue;
    if (*word == "skip") break;
    search::Budget budget({.time = time_for_a_position});
    if (*word == "hint") {
      const Cell cell =
          exercise.solution ? *exercise.solution : hint_for(analyst, game, budget).move;
      cli::print_line(fmt::format("Try {}.", move_text(cell, game.rules())));
    } else if (const auto cell = parse_cell(*word, game); !cell) {
      cli::print_line(cell.error() + "; or hint, skip or quit.");
    } else if (const auto cause = game.check(*cell)) {
      cli::print_line(explain(*cause, *cell, game.rules()) + ".");
    } else {
      const Attempt attempt = judge_attempt(analyst, game, *cell, exercise.aim, budget);
      exercise.apply(*cell, attempt);
      cli::print_line(attempt.text);
      if (attempt.right) cli::print_line("\n" + board_text(game) + "\n");
    }
  }
  exercise.put_away();
  return true;
}

}  // namespace

void run_line_analysis(AnalysisBoard board, LineInput& input) {
  LineAnalysis(std::move(board), input).run();
}

void run_line_exercises(const ExerciseMaker& make, LineInput& input) {
  Analyst analyst;
  search::Budget budget({.time = time_to_make_exercises});
  const Exercises all = make(analyst, budget);
  if (all.empty()) return cli::print_line("There is nothing to practise.");
  cli::print_line("Type " + move_help(all.front().game.rules()) + "; or hint, skip or quit.");
  for (const Exercise& exercise : all) {
    if (!run_exercise(exercise, analyst, input)) return;
  }
  cli::print_line("That was the last one.");
}

}  // namespace inarow::client
