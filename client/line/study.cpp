#include "client/line/study.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "bot/coach/course.hpp"
#include "client/home/choices.hpp"
#include "client/line/board_text.hpp"
#include "client/line/prompt.hpp"
#include "common/cli/command_line.hpp"
#include "common/rules/notation.hpp"

namespace inarow::client {
namespace {

void print_players(const PastGame& past) {
  const Ruleset& rules = past.game.rules();
  cli::print_line(fmt::format("{} against {}: {} ({}).", past.name(Side::a), past.name(Side::b),
                              rules.name(), rules.describe()));
}

/// Returns false if the user quits.
bool run_drill(Course& course, LineInput& input) {
  cli::print_line(
      fmt::format("\n{}\n\n{}\n\n{}", course.title(), board_text(course.game()), course.task()));
  while (!course.solved()) {
    const auto word = next_word(input);
    if (!word) return false;
    if (word->empty()) continue;
    if (*word == "skip") break;
    const int plies = course.game().plies();
    if (*word == "hint") {
      cli::print_line(course.hint());
    } else if (const auto cell = parse_cell(*word, course.game())) {
      cli::print_line(course.attempt(*cell));
    } else {
      cli::print_line(cell.error() + "; or hint, skip or quit.");
    }
    if (course.game().plies() != plies) cli::print_line("\n" + board_text(course.game()) + "\n");
  }
  return true;
}

}  // namespace

std::string position_text(const PastGame& past, int ply) {
  std::string text = "The empty board.";
  if (ply > 0) {
    text = fmt::format("{}. {} plays {}.{}", ply, past.placer_name(ply),
                       move_text(past.game.moves()[ply - 1], past.game.rules()),
                       choices_after(past, ply));
  }
  text += "\n\n" + board_text(past.game.up_to(ply)) + "\n";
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
  for (int ply = 0; const auto word = next_word(input);) {
    if (word->empty()) {
      if (ply == past.game.plies()) return true;
      ++ply;
    } else if (*word == "b" || *word == "back") {
      ply = std::max(0, ply - 1);
    } else if (const auto number = to_int(*word)) {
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
  while (run_drill(course, input)) {
    if (attended) remember_progress(course);
    if (!course.advance()) return cli::print_line(course.result());
  }
}

}  // namespace inarow::client
