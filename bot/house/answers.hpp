#pragma once

#include <functional>
#include <map>

#include "bot/coach/coach.hpp"
#include "bot/house/coach_questions.hpp"
#include "bot/house/kept_files.hpp"
#include "bot/house/quick_answers.hpp"

namespace inarow::bot {

/// Answers a server's questions with the terminal client's own coach. Reviews, the analysis
/// board and files each have a thread, so that they keep no player waiting for a hint.
class Answers {
 public:
  explicit Answers(EventLoop& loop) : filing_(loop), brief_(loop), reviews_(loop), surveys_(loop) {}

  /// A question that is withdrawn is never answered.
  void ask(const v1::Question& question, const OnReply& on_reply);
  /// For when the server has forgotten them.
  void drop_files();

 private:
  struct Work {
    Coach* coach;
    Coach::Ticket ticket;
  };

  /// Refuses at once, or else replies later.
  Refusable<Work> begin(const v1::Question& question, const OnReply& on_reply);

  /// After the work on files that was asked for before it.
  void with_files(const std::function<void(KeptFiles&)>& task);

  /// Only the thread of `filing_` uses it.
  KeptFiles files_;
  Coach filing_;
  Coach brief_;
  Coach reviews_;
  Coach surveys_;
  /// By the question's id.
  std::map<std::uint64_t, Work> open_;
};

}  // namespace inarow::bot
