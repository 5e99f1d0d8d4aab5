#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "bot/analysis/survey.hpp"
#include "bot/coach/attempt.hpp"
#include "bot/coach/hint.hpp"
#include "bot/coach/review.hpp"
#include "common/io/event_loop.hpp"

namespace inarow {

/// What a person waits for a hint, or for the verdict on an attempt.
inline constexpr Millis time_for_a_position{1500};

/// Analysis on a thread of its own, so that the loop never waits for it. Questions are answered in
/// order, on the loop, and never once they are cancelled or the coach is gone.
class Coach {
 public:
  /// Stands for one question.
  using Ticket = std::shared_ptr<std::atomic<bool>>;

  explicit Coach(EventLoop& loop) : loop_(loop) {}
  ~Coach() { cancel(); }
  Coach(const Coach&) = delete;
  Coach& operator=(const Coach&) = delete;

  /// Runs `work(analyst, budget)` on the thread, and gives its result to `on_answer`.
  template <class Work, class OnAnswer>
  Ticket ask(Millis time, Work work, OnAnswer on_answer) {
    return start(time,
                 [this, work = std::move(work), on_answer = std::move(on_answer)](
                     search::Budget& budget, const Ticket& /*ticket*/) -> Task {
                   return [on_answer, found = work(analyst_, budget)] { on_answer(found); };
                 });
  }

  Ticket hint(const Game& game, std::function<void(const Hint&)> on_hint);
  Ticket attempt(const Game& game, Cell cell, Aim aim, const std::optional<MoveReview>& finding,
                 std::function<void(const Attempt&)> on_attempt);
  /// `on_survey` hears of each round. During the last, the coach is no longer busy with it.
  void survey(const Game& game, int count, Millis time,
              std::function<void(const Survey&)> on_survey);
  Ticket review(const PastGame& past, Millis time, ReviewProgress on_progress,
                std::function<void(const Review&)> on_done);

  void cancel(const Ticket& ticket);
  void cancel();
  bool busy() const { return !open_.empty(); }

 private:
  /// Runs on the thread, and returns what to run on the loop.
  using Job = std::function<Task(search::Budget&, const Ticket&)>;

  Ticket start(Millis time, Job job);
  void deliver(const Ticket& ticket, Task task);

  EventLoop& loop_;
  std::vector<Ticket> open_;
  /// Only the thread uses it.
  Analyst analyst_;
  Workers thread_{1};
};

}  // namespace inarow
