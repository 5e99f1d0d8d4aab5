#pragma once

#include <functional>

#include "bot/coach/coach.hpp"
#include "bot/house/quick_answers.hpp"

/// The questions that need a search. Each is refused at once, or else the coach replies later.
namespace inarow::bot {

using OnReply = std::function<void(const Reply&)>;
using Asked = Refusable<Coach::Ticket>;

Asked ask_for_hint(Coach& coach, const v1::Game& snapshot, const OnReply& on_reply);
Asked ask_for_review(Coach& coach, const v1::Game& snapshot, const OnReply& on_reply);
Asked ask_for_survey(Coach& coach, const v1::Study::Lines& wanted, const OnReply& on_reply);
Asked ask_for_attempt(Coach& coach, const v1::Study::Try& tried, bool in_play,
                      const OnReply& on_reply);
Asked ask_for_missed_wins(Coach& coach, const v1::Study::MissedWins& wanted,
                          const OnReply& on_reply);

}  // namespace inarow::bot
