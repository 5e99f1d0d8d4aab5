#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "bot/coach/review.hpp"
#include "common/io/event_loop.hpp"

namespace inarow {

/// Analysis on a thread of its own, so that the loop never waits for it. Questions are answered in
/// order, on the loop, and never after `cancel` or once the coach is gone.
class Coach {
 public:
  explicit Coach(EventLoop& loop) : loop_(loop) {}
  ~Coach() { *cancelled_ = true; }
  Coach(const Coach&) = delete;
  Coach& operator=(const Coach&) = delete;

  void hint(const Game& game, std::function<void(const Hint&)> on_hint);
  void values(const Game& game, std::function<void(const std::vector<CellValue>&)> on_values);
  void review(const PastGame& past, Millis time, std::function<void(const MoveReview&)> on_move,
              std::function<void(const Review&)> on_done);

  void cancel();
  bool busy() const { return unanswered_ > 0; }

 private:
  using Flag = std::shared_ptr<std::atomic<bool>>;

  /// Runs `work` on the thread, and then the task that it returns on the loop.
  void ask(Millis time, std::function<Task(const search::Limits&)> work);
  void deliver(const Flag& cancelled, Task task);

  EventLoop& loop_;
  Flag cancelled_ = std::make_shared<std::atomic<bool>>();
  int unanswered_ = 0;
  /// Only the thread uses it.
  Analyst analyst_;
  Workers thread_{1};
};

}  // namespace inarow
