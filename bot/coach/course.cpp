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

std::string Course::attempt(Cell cell) {
  const Ruleset rules = game_.rules();
  if (const auto cause = game_.check(cell)) return explain(*cause, cell, rules) + ".";
  const auto described = [&rules](Cell move, Motive motive) {
    return fmt::format("{}, which {}", cell_name(move, rules), motive_text(motive));
  };
  search::Budget budget({});
  std::vector<Cell> good = analyst_.as_good(game_, best_in(game_), budget);
  const Game next = search::after(game_, cell);
  const char opponent = mark_of(other(pupil_));
  if (std::erase(good, cell) == 0) {
    helped_ = true;
    const Hint reply = best_in(next);
    return fmt::format("{} {}: {} answers {}. Try again.", cell_name(cell, rules),
                       reply.outlook.value == Value::win ? "loses" : "only draws", opponent,
                       described(reply.move, reply.motive));
  }

  std::string text = fmt::format("Right: {}.", described(cell, motive_of(game_, cell)));
  game_ = next;
  if (!game_.over()) {
    text += good.empty() ? " Nothing else works."
                         : fmt::format(" Also good: {}.", choice_text(good, rules));
    const Cell reply = best_in(game_).move;
    game_ = search::after(game_, reply);
    text += fmt::format(" {} plays {}.", opponent, cell_name(reply, rules));
  }
  if (!solved()) return text;
  if (!helped_) ++unaided_;
  return text + (goal_ == Value::win ? " Solved." : " A draw: solved.");
}

std::string Course::hint() {
  helped_ = true;
  return hint_text(best_in(game_), game_.rules());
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
