#include "bot/play/own_clock.hpp"

#include <algorithm>

#include "bot/play/time_budget.hpp"

namespace inarow::bot {
namespace {

/// By the server's record of what each move took, so that it holds after a restart too.
Millis left_on(const TimeControl& clock, const GameView& view, Side side) {
  if (clock.base == Millis::zero()) return clock.per_move;
  Millis left = clock.base;
  for (int ply = view.set_plies; ply < std::ssize(view.times); ++ply) {
    if (view.game.placer(ply) == side) left += clock.increment - std::min(view.times[ply], left);
  }
  return left;
}

}  // namespace

OwnClock::OwnClock(EventLoop& loop, const BotOptions& options, Thinkers::Observer& observer,
                   Maker& make)
    : options_(options),
      observer_(observer),
      timer_(loop, [this] { call_time(); }),
      thinkers_(make(loop, options, *this)) {}

GameView OwnClock::with_own_clocks(GameView view, Instant since) const {
  const auto left_for = [&](Side side) {
    if (side == view.you) return left_on(*options_.setup.clock, view, side);
    const auto kept = options_.clocks.find(view.name(side));
    return kept == options_.clocks.end() ? view.clock(side, since)
                                         : left_on(kept->second, view, side);
  };
  view.timing.set_a_ms(wire::write(left_for(Side::a)));
  view.timing.set_b_ms(wire::write(left_for(Side::b)));
  view.timing.set_running(true);
  view.timing_at = since;
  view.settings.clock = *options_.setup.clock;
  if (!options_.clocks.empty() && view.settings.clock.timed()) view.timing.clear_move_limit_ms();
  return view;
}

void OwnClock::think(const GameView& view) {
  const Instant now = EventLoop::now();
  Due& due = due_[view.id];
  if (due.flagged) return;
  if (due.revision != view.revision) due = {view.revision, view.game, now};
  const GameView own = with_own_clocks(view, due.since);
  if (own.settings.clock.timed()) {
    due.deadline = due.since + own.clock(own.game.actor(), due.since) + options_.margin;
    timer_.no_later_than(due.deadline);
  }
  const bool server_allows_less = options_.clocks.empty() && view.settings.clock.timed() &&
                                  time_budget(view, {}, now) < time_budget(own, {}, now);
  thinkers_->think(server_allows_less ? view : own);
}

void OwnClock::call_time() {
  std::vector<Forfeit> forfeits;
  const Instant now = EventLoop::now();
  for (auto& [id, due] : due_) {
    if (now < due.deadline) {
      timer_.no_later_than(due.deadline);
      continue;
    }
    stop_clock(id);
    due.flagged = true;
    forfeits.push_back({id, Reason::timeout,
                        "it ran out of time on its own clock, " + options_.setup.clock->name(),
                        due.position});
  }
  for (const Forfeit& forfeit : forfeits) observer_.on_forfeit(forfeit, false);
}

bool OwnClock::stop_clock(const GameId& id) {
  const auto due = due_.find(id);
  if (due == due_.end()) return true;
  due->second.deadline = never;
  return !due->second.flagged;
}

void OwnClock::on_move(const GameId& id, Revision revision, const Act& act) {
  if (stop_clock(id)) observer_.on_move(id, revision, act);
}

void OwnClock::on_resign(const GameId& id) {
  if (stop_clock(id)) observer_.on_resign(id);
}

void OwnClock::on_forfeit(const Forfeit& forfeit, bool over) {
  if (stop_clock(forfeit.game)) observer_.on_forfeit(forfeit, over);
}

void OwnClock::cancel(const GameId& id) {
  stop_clock(id);
  thinkers_->cancel(id);
}

void OwnClock::end(const GameView& view) {
  thinkers_->end(view);
  due_.erase(view.id);
}

}  // namespace inarow::bot
