#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <map>
#include <memory>

#include "bot/play/thinking_order.hpp"
#include "bot/search/levels/factory.hpp"
#include "common/io/event_loop.hpp"

namespace inarow::bot {

/// Threads that search for moves, so that the loop is served meanwhile. Several bots can share one.
class ThinkingPool {
 public:
  using Ticket = ThinkingOrder::Ticket;

  struct Task {
    Game game;
    search::PlayerOptions options;
    /// But for the time, which the pool shares out.
    search::Limits limits;
    /// If null, the pool lends one. While the task runs, its thread alone uses this.
    std::shared_ptr<search::Player> player;
  };

  /// It thinks about at most `moves_at_once` at their full time, and at most one for each core.
  ThinkingPool(EventLoop& loop, int games, int moves_at_once);
  ~ThinkingPool();

  /// `on_act` is called on the loop, unless the ticket is cancelled first.
  Ticket think(Task task, const ThinkingOrder::Move& move, std::function<void(const Act&)> on_act);
  void cancel(Ticket ticket);

 private:
  struct Job : Task {
    std::function<void(const Act&)> on_act;
    bool started = false;
    bool borrows = false;
    std::atomic<bool> cancelled = false;
  };

  void dispatch();
  void start(Ticket ticket, Instant until);
  void on_done(Ticket ticket, const Act& act);

  EventLoop& loop_;
  int main_threads_;
  int spare_threads_;
  ThinkingOrder order_{main_threads_, spare_threads_};
  /// An answer that arrives after this object has gone finds its job gone too.
  std::map<Ticket, std::shared_ptr<Job>> jobs_;
  /// The latest first. Each has tables that are worth keeping for the next move.
  std::list<std::pair<search::Level, std::shared_ptr<search::Player>>> idle_players_;
  std::uint64_t players_made_ = 0;
  Workers workers_{main_threads_ + spare_threads_};
};

}  // namespace inarow::bot
