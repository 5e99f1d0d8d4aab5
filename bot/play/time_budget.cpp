#include "bot/play/time_budget.hpp"

#include <algorithm>

#include "bot/search/interface/player.hpp"

namespace inarow::bot {
namespace {

using namespace std::chrono_literals;

constexpr int moves_planned_for = 20;
/// Even a move made at once takes some time, so this is kept for each that the game may yet need.
constexpr Millis least_per_move = 10ms;

/// What can be spent of `left` without risk.
Millis usable(Millis left) { return left - std::min(left / 2, 40ms + left / 10); }

/// `shares` is how many moves' shares of a clock for the whole game it may take.
Millis time_for(int shares, const GameView& view, std::optional<Millis> move_time, Instant now) {
  const TimeControl& control = view.settings.clock;
  const Millis left = view.clock(view.game.actor(), now);
  Millis budget = move_time.value_or(time_without_a_clock);
  if (control.per_move > Millis::zero()) {
    budget = std::min(usable(left), move_time.value_or(left));
  } else if (control.timed()) {
    const int own_moves_left = (view.game.rules().cells() - view.game.plies() + 1) / 2;
    const Millis reserve = own_moves_left * std::max(least_per_move - control.increment, 0ms);
    const Millis spare = std::max(left - reserve, 0ms);
    const Millis share =
        spare / (std::min(own_moves_left, moves_planned_for) + 2) + control.increment / 2;
    budget = std::min({shares * share, usable(left) / 2, move_time.value_or(left)});
    // All the offers earn one increment, so those after the first share one move's time.
    if (const Turn turn = view.game.turn(); turn.step == Step::offer && !view.game.offers().empty())
      budget /= turn.offer_count - 1;
  }
  if (const auto limit = view.move_limit(now)) budget = std::min(budget, usable(*limit) / 2);
  return budget;
}

}  // namespace

Millis time_budget(const GameView& view, std::optional<Millis> move_time, Instant now) {
  return time_for(1, view, move_time, now);
}

std::optional<Millis> longest_time_budget(const GameView& view, std::optional<Millis> move_time,
                                          Instant now) {
  const Millis longest = time_for(search::longest_to_usual_time, view, move_time, now);
  return longest > time_budget(view, move_time, now) ? std::optional(longest) : std::nullopt;
}

Millis full_time_budget(const GameView& view, std::optional<Millis> move_time, Instant now) {
  const Millis per_move = view.settings.clock.per_move;
  if (view.tournament.empty() || per_move == Millis::zero()) {
    return time_budget(view, move_time, now);
  }
  // Rounded up, so that an engine which is asked at once hears the clock's own figure.
  const Millis left = view.clock(view.game.actor(), now) + 1ms;
  return std::min({per_move, left, move_time.value_or(per_move)});
}

Millis patience_for(const GameView& view, Millis budget, Instant now) {
  const Millis patience = std::max(3 * budget, view.clock(view.game.actor(), now)) + 2s;
  // At the server's own limit on a first move, the game would be void rather than lost.
  const auto limit = view.move_limit(now);
  return limit ? std::min(patience, usable(*limit)) : patience;
}

}  // namespace inarow::bot
