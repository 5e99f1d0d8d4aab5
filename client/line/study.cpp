#include "client/line/study.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "bot/coach/coach.hpp"
#include "bot/coach/course.hpp"
#include "bot/coach/review_text.hpp"
#include "client/home/choices.hpp"
#include "client/line/board_text.hpp"
#include "client/model/opening_words.hpp"
#include "common/cli/command_line.hpp"
#include "common/rules/notation.hpp"

namespace inarow::client {
namespace {

void print_players(const PastGame& past) {
  const Ruleset& rules = past.game.rules();
  cli::print_line(fmt::format("{} against {}: {} ({}).", past.name(Side::a), past.name(Side::b),
                              rules.name(), rules.describe()));
}

/// Plays out a `Course`'s drill, or an exercise. Returns false if the user quits.
template <class Practice>
bool practise(Practice& practice, LineInput& input) {
  const Game& game = practice.game();
  cli::print_line(
      fmt::format("\n{}\n\n{}\n\n{}", practice.title(), board_text(game), practice.task()));
  while (!practice.solved()) {
    const auto line = input.prompt();
    if (!line) return false;
    const std::string word = ascii_lower(*line);
    if (word.empty()) continue;
    if (word == "skip") break;
    const int plies = game.plies();
    if (word == "hint") {
      cli::print_line(practice.hint());
    } else if (const auto cell = parse_cell(word, game)) {
      cli::print_line(practice.attempt(*cell));
    } else {
      cli::print_line(cell.error() + "; or hint, skip or quit.");
    }
    if (game.plies() != plies) cli::print_line("\n" + board_text(game) + "\n");
  }
  return true;
}

struct CoachedExercise {
  Exercise exercise;
  Analyst& analyst;
  bool hinted = false;

  const Game& game() const { return exercise.game; }
  const std::string& title() const { return exercise.title; }
  const std::string& task() const { return exercise.task; }
  bool solved() const { return exercise.solved; }

  std::string hint() {
    const std::vector<Cell>& solution = exercise.solution;
    if (std::exchange(hinted, true) && solution.size() > 1)
      return fmt::format("The whole win: {}.", line_text(solution, game().rules()));
    search::Budget budget({.time = time_for_a_position});
    const Cell cell = solution.empty() ? hint_for(analyst, game(), budget).move : solution.front();
    return fmt::format("Try {}.", move_text(cell, game().rules()));
  }

  std::string attempt(Cell cell) {
    if (const auto cause = game().check(cell)) return explain(*cause, cell, game()) + ".";
    search::Budget budget({.time = time_for_a_position});
    const Attempt judged =
        judge_attempt(analyst, game(), cell, exercise.aim, budget, exercise.finding);
    exercise.apply(cell, judged);
    std::string text = judged.text;
    for (const std::string& row : punishment_rows(judged, game().rules())) text += "\n" + row;
    return text;
  }
};

}  // namespace

std::string position_text(const PastGame& past, int ply) {
  std::string text = "The empty board.";
  if (ply > 0) {
    const std::string deed = ply <= past.set_plies
                                 ? fmt::format("{} is set at", mark_of(side_after(ply - 1)))
                                 : past.placer_name(ply) + " plays";
    text = fmt::format("{}. {} {}.{}", ply, deed,
                       move_text(past.game.moves()[ply - 1], past.game.rules()),
                       choices_after(past, ply));
    if (const std::string note = note_text(past, ply); !note.empty()) text += "\n   " + note;
  }
  text += "\n\n" + board_text(with_choices_at(past.game, ply)) + "\n";
  return ply == past.game.plies() ? text + "\n" + ending_text(past) : text;
}

void print_replay(const PastGame& past) {
  print_players(past);
  for (int ply = std::min(1, past.game.plies()); ply <= past.game.plies(); ++ply) {
    cli::print_line(position_text(past, ply));
  }
}

bool step_through(const PastGame& past, LineInput& input) {
  constexpr std::string_view help = "Press Enter to go on, or type back, a move's number, or quit.";
  print_players(past);
  cli::print_line(help);
  for (int ply = 0; const auto line = input.prompt();) {
    const std::string word = ascii_lower(*line);
    if (word.empty()) {
      if (ply == past.game.plies()) return true;
      ++ply;
    } else if (word == "b" || word == "back") {
      ply = std::max(0, ply - 1);
    } else if (const auto number = to_int(word)) {
      ply = std::clamp(*number, 0, past.game.plies());
    } else {
      cli::print_line(help);
      continue;
    }
    cli::print_line(position_text(past, ply));
  }
  return false;
}

void run_line_course(LineInput& input) {
  // A script always gets the same drills.
  const bool attended = isatty(STDIN_FILENO) != 0;
  Course course = attended ? course_so_far() : Course();
  cli::print_line("How never to lose at tic-tac-toe. Play each position out.");
  cli::print_line("Type " + move_help({}) + "; or hint, skip or quit.");
  while (practise(course, input)) {
    if (attended) remember_progress(course);
    if (!course.advance()) return cli::print_line(course.result());
  }
}

void run_line_exercises(const ExerciseMaker& make, LineInput& input) {
  Analyst analyst;
  search::Budget budget({.time = time_to_make_exercises});
  const Exercises all = make(analyst, budget);
  if (all.empty()) return cli::print_line("There is nothing to practise.");
  cli::print_line("Type " + move_help(all.front().game.rules()) + "; or hint, skip or quit.");
  for (const Exercise& exercise : all) {
    CoachedExercise coached{exercise, analyst};
    if (!practise(coached, input)) return;
    exercise.put_away();
  }
  cli::print_line("That was the last one.");
}

}  // namespace inarow::client
