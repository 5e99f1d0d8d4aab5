#pragma once

#include <string>

#include "bot/coach/attempt.hpp"
#include "bot/coach/hint.hpp"

namespace inarow {

/// How never to lose at tic-tac-toe: a row of short drills, each played out against the solver.
/// Only the positions are written down. Every answer and every reason is worked out as it is
/// needed, which on this board takes no time.
class Course {
 public:
  static int size();

  /// `unaided` of the drills before that one have been solved without a slip or a hint.
  explicit Course(int index = 0, int unaided = 0) : unaided_(unaided) { start(index); }

  /// From 0.
  int index() const { return index_; }
  int unaided() const { return unaided_; }
  const Game& game() const { return game_; }
  Side pupil() const { return pupil_; }
  Value goal() const { return goal_; }
  std::string title() const;
  /// "You are O. Hold the draw."
  std::string task() const;
  bool solved() const { return game_.over(); }

  /// Plays `cell` and the reply to it, unless it is illegal or a mistake.
  Attempt judge(Cell cell);
  Hint advise();
  // The same, in the coach's words.
  std::string attempt(Cell cell) { return judge(cell).text; }
  std::string hint() { return hint_text(advise(), game_.rules()); }
  /// Goes to the next drill, and returns false if there is none.
  bool advance();

  /// "You solved 7 of 9 drills without a slip or a hint."
  std::string result() const;

 private:
  void start(int index);
  Hint best_in(const Game& game);
  std::string comment_on(const Attempt& attempt) const;

  Analyst analyst_;
  int index_ = 0;
  Game game_;
  Side pupil_ = Side::a;
  Value goal_ = Value::draw;
  bool helped_ = false;
  int unaided_;
};

}  // namespace inarow
