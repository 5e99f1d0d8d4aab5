#pragma once

#include <map>
#include <memory>

#include "bot/play/bot_options.hpp"
#include "bot/play/thinkers.hpp"
#include "bot/play/thinking_pool.hpp"

namespace inarow::bot {

/// One of our own levels, in all of a bot's games.
class LevelThinkers final : public Thinkers {
 public:
  /// If `options` have no pool, it makes its own.
  LevelThinkers(EventLoop& loop, const BotOptions& options, Observer& observer);
  ~LevelThinkers() override;

  void think(const GameView& view) override;
  void cancel(const GameId& id) override;

 private:
  search::PlayerOptions player_;
  std::optional<Millis> move_time_;
  Observer& observer_;
  /// For a level that takes less time than passing work to a thread does, in place of the pool.
  std::unique_ptr<search::Player> instant_;
  std::shared_ptr<ThinkingPool> pool_;
  std::map<GameId, ThinkingPool::Ticket> thinking_;
};

}  // namespace inarow::bot
