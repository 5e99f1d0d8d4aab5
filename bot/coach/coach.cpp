#include "bot/coach/coach.hpp"

namespace inarow {

using search::Budget;

Coach::Ticket Coach::hint(const Game& game, std::function<void(const Hint&)> on_hint) {
  return ask(
      time_for_a_position,
      [game](Analyst& analyst, Budget& budget) { return hint_for(analyst, game, budget); },
      std::move(on_hint));
}

Coach::Ticket Coach::attempt(const Game& game, Cell cell, Aim aim,
                             const std::optional<MoveReview>& finding,
                             std::function<void(const Attempt&)> on_attempt) {
  return ask(
      time_for_a_position,
      [=](Analyst& analyst, Budget& budget) {
        return judge_attempt(analyst, game, cell, aim, budget, finding);
      },
      std::move(on_attempt));
}

void Coach::survey(const Game& game, int count, Millis time,
                   std::function<void(const Survey&)> on_survey) {
  start(time, [=, this, tell = std::move(on_survey)](Budget& budget, const Ticket& ticket) -> Task {
    const auto deeper = [&](const Survey& round) { deliver(ticket, [=] { tell(round); }); };
    return [tell, found = survey_of(analyst_, game, count, budget, deeper)] { tell(found); };
  });
}

Coach::Ticket Coach::review(const PastGame& past, Millis time, ReviewProgress on_progress,
                            std::function<void(const Review&)> on_done) {
  return start(time,
               [this, past, report = std::move(on_progress), tell = std::move(on_done)](
                   Budget& budget, const Ticket& ticket) -> Task {
                 const auto progress = [&](int moves) { deliver(ticket, [=] { report(moves); }); };
                 return
                     [tell, found = review_game(analyst_, past, budget, progress)] { tell(found); };
               });
}

void Coach::cancel(const Ticket& ticket) {
  *ticket = true;
  std::erase(open_, ticket);
}

void Coach::cancel() {
  for (const Ticket& ticket : std::exchange(open_, {})) *ticket = true;
}

Coach::Ticket Coach::start(Millis time, Job job) {
  Ticket ticket = open_.emplace_back(std::make_shared<std::atomic<bool>>());
  thread_.post([this, time, ticket, work = std::move(job)] {
    if (*ticket) return;
    Task answer;
    try {
      Budget budget({.time = time, .cancelled = ticket.get()});
      answer = work(budget, ticket);
    } catch (const std::exception&) {
      answer = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    deliver(ticket, [this, ticket, answer] {
      std::erase(open_, ticket);
      answer();
    });
  });
  return ticket;
}

void Coach::deliver(const Ticket& ticket, Task task) {
  loop_.post([ticket, answer = std::move(task)] {
    if (!*ticket) answer();
  });
}

}  // namespace inarow
