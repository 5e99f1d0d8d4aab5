#include "bot/play/thinking_order.hpp"

#include <algorithm>
#include <ranges>

namespace inarow::bot {

int ThinkingOrder::rivals_of(const Move& move) const {
  return static_cast<int>(std::ranges::count_if(waiting_, [&](const auto& entry) {
    const Move& other = entry.second.move;
    return other.group == move.group && (other.rated || !move.rated);
  }));
}

ThinkingOrder::Ticket ThinkingOrder::add(const Move& move, Instant now) {
  const Waiting added{move, now + move.affordable, now + move.affordable / 2 - move.least,
                      now + move.wanted * rivals_of(move)};
  waiting_.emplace(++last_ticket_, added);
  return last_ticket_;
}

void ThinkingOrder::remove(Ticket ticket) {
  waiting_.erase(ticket);
  on_main_.erase(ticket);
  on_spare_.erase(ticket);
}

std::optional<ThinkingOrder::Start> ThinkingOrder::next(Instant now) {
  const bool main_is_free = std::ssize(on_main_) < main_threads_;
  if (waiting_.empty() || (!main_is_free && std::ssize(on_spare_) == spare_threads_)) {
    return std::nullopt;
  }
  const auto first = std::ranges::min_element(waiting_, {}, [&](const auto& entry) {
    const Waiting& each = entry.second;
    return main_is_free ? std::min(each.start_by, each.turn_at) : each.start_by;
  });
  if (!main_is_free && first->second.start_by >= std::ranges::min(std::views::values(on_main_))) {
    return std::nullopt;
  }
  const auto [ticket, chosen] = *first;
  waiting_.erase(first);
  const Move& move = chosen.move;
  Millis time = std::min(move.least, move.wanted);
  if (main_is_free) {
    const int rounds = 1 + (rivals_of(move) + main_threads_ - 1) / main_threads_;
    time = std::max(time, std::min(move.wanted, between(now, chosen.answer_by)) / rounds);
  }
  (main_is_free ? on_main_ : on_spare_)[ticket] = now + time;
  return Start{ticket, now + time};
}

}  // namespace inarow::bot
