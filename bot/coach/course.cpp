#include "bot/coach/course.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "bot/coach/past_game.hpp"
#include "bot/search/board/tactics.hpp"
#include "common/rules/notation.hpp"

namespace inarow {
namespace {

struct Drill {
  std::string_view title;
  /// Cells 1 to 9, in reading order.
  std::string_view moves;
};

/// In the order of the protocol's `Lesson.Topic`.
constexpr std::array<Drill, 9> drills{{
    {"Win or block?", "1425"},
    {"Two threats at once", "5219"},
    {"X opens in the centre", "5"},
    {"X opens in a corner", "1"},
    {"X takes opposite corners", "159"},
    {"X lines up behind you", "519"},
    {"O answers the centre with an edge", "52"},
    {"O answers a corner with an edge", "12"},
    {"A whole game", ""},
}};

}  // namespace

int Course::size() { return static_cast<int>(drills.size()); }

void Course::start(int index) {
  index_ = index;
  game_ = Game();
  for (const char digit : drills.at(index).moves) {
    game_ = search::after(game_, parse_cell({&digit, 1}, game_).value());
  }
  pupil_ = game_.to_move();
  goal_ = best_in(game_).outlook.value;
  helped_ = false;
}

Hint Course::best_in(const Game& game) {
  search::Budget budget({});
  return hint_for(analyst_, game, budget);
}

std::string Course::title() const {
  return fmt::format("Drill {} of {}: {}", index_ + 1, size(), drills.at(index_).title);
}

std::string Course::task() const {
  return fmt::format("You are {}. {}", mark_of(pupil_),
                     goal_ == Value::win ? "Find the win." : "Hold the draw.");
}

Attempt Course::judge(Cell cell) {
  Attempt attempt{{.ply = game_.plies() + 1, .cell = cell}};
  if (const auto cause = game_.check(cell)) {
    attempt.reject(Attempt::Fault::illegal);
    attempt.text = explain(*cause, cell, game_) + ".";
    return attempt;
  }
  search::Budget budget({});
  std::vector<Cell> good = analyst_.as_good(game_, best_in(game_), budget);
  const Game next = search::after(game_, cell);
  const Hint reply = next.over() ? Hint{{{}, Outlook::of(search::Proof(next))}} : best_in(next);
  attempt.after = reply.outlook.for_opponent();
  if (std::erase(good, cell) == 0) {
    helped_ = true;
    attempt.reject();
    attempt.punishment = {reply.move};
    attempt.motive = reply.motive;
  } else {
    attempt.motive = motive_of(game_, cell);
    attempt.also_good = good;
    if (!next.over()) attempt.reply = reply.move;
    game_ = attempt.reply ? search::after(next, reply.move) : next;
    attempt.solved = solved();
    if (solved() && !helped_) ++unaided_;
  }
  attempt.text = comment_on(attempt);
  return attempt;
}

std::string Course::comment_on(const Attempt& attempt) const {
  const Ruleset& rules = game_.rules();
  const char opponent = mark_of(other(pupil_));
  if (!attempt.right) {
    return fmt::format("{} {}: {} answers {}, which {}. Try again.", cell_name(attempt.cell, rules),
                       attempt.fault == Attempt::Fault::loses ? "loses" : "only draws", opponent,
                       cell_name(attempt.punishment.front(), rules),
                       motive_text(attempt.motive.value()));
  }
  std::string text = praise_text(attempt, rules);
  if (attempt.reply) {
    text += attempt.also_good.empty()
                ? " Nothing else works."
                : fmt::format(" Also good: {}.", alternatives_text(attempt.also_good, rules));
    text += fmt::format(" {} plays {}.", opponent, cell_name(*attempt.reply, rules));
  }
  if (!attempt.solved) return text;
  return text + (goal_ == Value::win ? " Solved." : " A draw: solved.");
}

Hint Course::advise() {
  helped_ = true;
  return best_in(game_);
}

bool Course::advance() {
  if (index_ + 1 == size()) return false;
  start(index_ + 1);
  return true;
}

std::string Course::result() const {
  return fmt::format(
      "You solved {} of {} drills without a slip or a hint. Now try: inarow play --level max",
      unaided_, size());
}

}  // namespace inarow
