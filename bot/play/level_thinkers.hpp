#pragma once

#include <map>
#include <memory>
#include <optional>

#include "bot/play/bot_options.hpp"
#include "bot/play/thinkers.hpp"
#include "bot/play/thinking_pool.hpp"

namespace inarow::bot {

/// One of our own levels, in all of a bot's games.
class LevelThinkers final : public Thinkers {
 public:
  /// If `options` have no pool, it makes its own. They must outlive it.
  LevelThinkers(EventLoop& loop, const BotOptions& options, Observer& observer);
  ~LevelThinkers() override;

  void think(const GameView& view) override;
  void cancel(const GameId& id) override;
  void end(const GameView& view) override;

 private:
  /// A player that serves one game alone, so that no other game can change its moves.
  struct OwnPlayer {
    std::shared_ptr<search::Player> player;
    std::optional<Revision> asked;
    std::optional<Revision> answered;
    Act act;
  };

  bool ends_by_itself() const { return options_.setup.nodes || options_.setup.depth; }
  /// What a move may take, whatever the clock allows.
  std::optional<Millis> most_time_for(const GameView& view) const;
  ThinkingOrder::Move time_for(const GameView& view) const;
  void answer(const GameId& id, Revision revision, const Act& act);

  const BotOptions& options_;
  Observer& observer_;
  /// For a level that takes less time than passing work to a thread does, in place of the pool.
  std::shared_ptr<search::Player> instant_;
  std::shared_ptr<ThinkingPool> pool_;
  std::map<GameId, ThinkingPool::Ticket> thinking_;
  std::map<GameId, OwnPlayer> own_players_;
};

}  // namespace inarow::bot
