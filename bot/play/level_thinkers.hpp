#pragma once

#include <atomic>
#include <deque>
#include <memory>

#include "bot/play/thinkers.hpp"
#include "bot/search/player.hpp"
#include "common/io/event_loop.hpp"

namespace inarow::bot {

/// Searches on threads of its own, so that the connection is served meanwhile. Games wait their
/// turn for a thread, and share the time when there are more of them than threads.
class LevelThinkers final : public Thinkers {
 public:
  LevelThinkers(EventLoop& loop, search::PlayerOptions player, int games_at_once,
                std::optional<Millis> move_time, Observer& observer);
  ~LevelThinkers() override;

  void think(const GameView& view) override;
  void cancel(const GameId& id) override;

 private:
  struct Thinker {
    std::unique_ptr<search::Player> player;
    /// Empty while idle.
    GameId game;
    std::atomic<bool> cancelled = false;
  };

  void dispatch();
  void start(const std::shared_ptr<Thinker>& thinker, const GameView& view);

  EventLoop& loop_;
  std::optional<Millis> move_time_;
  Observer& observer_;
  std::deque<GameView> waiting_;
  /// An answer that arrives after this object has gone finds its thinker gone too.
  std::vector<std::shared_ptr<Thinker>> thinkers_;
  /// Nothing for a level that takes less time than passing work to a thread does.
  std::optional<Workers> workers_;
};

}  // namespace inarow::bot
