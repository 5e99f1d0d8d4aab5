#include "bot/search/gomoku/evaluation.hpp"

#include <algorithm>

#include "bot/search/gomoku/dispatch.hpp"
#include "bot/search/gomoku/forced.hpp"

namespace inarow::search::gomoku {

INAROW_FOR_EACH_CPU void Evaluation::choose_moves(Evaluator& evaluator) {
  const Policy policy(evaluator);
  BySpot<std::int16_t> spots;
  BySpot<std::int16_t> room;
  std::size_t count = 0;
  Appeal top = -Policy::limit;
  for (const SpotSet moves = sensible_moves(evaluator.position()); const Spot move : moves) {
    const Appeal appeal = policy.appeal(move);
    top = std::max(top, appeal);
    spots[count] = static_cast<std::int16_t>(move);
    room[count++] = static_cast<std::int16_t>(appeal);
  }
  const auto appeals = std::span(room).first(count);

  // Counting vectorises, so closing in on the least appeal that fits is faster than a sort.
  auto least = static_cast<std::int16_t>(top);
  for (int step = 512; step > 0; step /= 2) {
    const auto lower = static_cast<std::int16_t>(least - step);
    std::int16_t above = 0;
    for (const std::int16_t appeal : appeals) {
      above = static_cast<std::int16_t>(above + (appeal >= lower ? 1 : 0));
    }
    if (above > longest_shortlist) continue;
    least = lower;
    if (above >= longest_shortlist - 2 || above == std::ssize(appeals)) break;
  }

  int size = 0;
  for (std::size_t i = 0; i < count && size < longest_shortlist; ++i) {
    shortlist_[size] = {spots[i], static_cast<std::int16_t>(top - appeals[i])};
    size += appeals[i] >= least ? 1 : 0;
  }
  size_ = static_cast<std::uint8_t>(size);
}

Evaluation::Evaluation(Evaluator& evaluator)
    : check_(check_of(evaluator.position())),
      estimate_(static_cast<std::int16_t>(evaluator.estimate())),
      doubt_(static_cast<std::uint8_t>(
          std::min(evaluator.impression().doubt / doubt_unit, UINT8_MAX))) {
  choose_moves(evaluator);
}

}  // namespace inarow::search::gomoku
