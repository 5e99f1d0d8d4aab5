#include "bot/coach/coach.hpp"

namespace inarow {
namespace {

constexpr Millis time_for_a_position{1500};

}  // namespace

void Coach::hint(const Game& game, std::function<void(const Hint&)> on_hint) {
  ask(time_for_a_position, [this, game, tell = std::move(on_hint)](const search::Limits& limits) {
    search::Budget budget(limits);
    return [tell, found = analyst_.hint(game, budget)] { tell(found); };
  });
}

void Coach::values(const Game& game, std::function<void(const std::vector<CellValue>&)> on_values) {
  ask(time_for_a_position, [this, game, tell = std::move(on_values)](const search::Limits& limits) {
    search::Budget budget(limits);
    return [tell, found = analyst_.values(game, budget)] { tell(found); };
  });
}

void Coach::review(const PastGame& past, Millis time,
                   std::function<void(const MoveReview&)> on_move,
                   std::function<void(const Review&)> on_done) {
  auto progress = [this, cancelled = cancelled_, tell = std::move(on_move)](
                      const MoveReview& move) { deliver(cancelled, [tell, move] { tell(move); }); };
  ask(time, [past, progress, tell = std::move(on_done)](const search::Limits& limits) {
    return [tell, found = review_game(past, limits, progress)] { tell(found); };
  });
}

void Coach::cancel() {
  *cancelled_ = true;
  cancelled_ = std::make_shared<std::atomic<bool>>();
  unanswered_ = 0;
}

void Coach::ask(Millis time, std::function<Task(const search::Limits&)> work) {
  ++unanswered_;
  thread_.post([this, time, cancelled = cancelled_, job = std::move(work)] {
    if (*cancelled) return;
    Task answer;
    try {
      answer = job({.time = time, .cancelled = cancelled.get()});
    } catch (const std::exception&) {
      answer = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    deliver(cancelled, [this, answer] {
      --unanswered_;
      answer();
    });
  });
}

void Coach::deliver(const Flag& cancelled, Task task) {
  loop_.post([cancelled, answer = std::move(task)] {
    if (!*cancelled) answer();
  });
}

}  // namespace inarow
