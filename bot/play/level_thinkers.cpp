#include "bot/play/level_thinkers.hpp"

#include "bot/play/time_budget.hpp"
#include "common/protocol/thinking_load.hpp"

namespace inarow::bot {

LevelThinkers::LevelThinkers(EventLoop& loop, const BotOptions& options, Observer& observer)
    : player_(options.player),
      move_time_(options.move_time),
      observer_(observer),
      pool_(options.pool) {
  if (player_.level == search::Level::random) {
    instant_ = search::make_player(player_);
  } else if (!pool_) {
    pool_ = std::make_shared<ThinkingPool>(loop, options.parallel, options.parallel);
  }
}

LevelThinkers::~LevelThinkers() {
  for (const auto& [id, ticket] : thinking_) pool_->cancel(ticket);
}

void LevelThinkers::think(const GameView& view) {
  if (instant_) return observer_.on_move(view.id, view.revision, instant_->act(view.game, {}));
  cancel(view.id);
  const Instant now = EventLoop::now();
  const ThinkingOrder::Move move{.group = view.opponent_group,
                                 .rated = view.settings.rated,
                                 .least = least_thought(view.settings),
                                 .wanted = time_budget(view, move_time_, now),
                                 .affordable = time_budget(view, TimeControl::longest_move, now)};
  thinking_[view.id] = pool_->think(view.game, player_, move,
                                    [this, id = view.id, revision = view.revision](const Act& act) {
                                      thinking_.erase(id);
                                      observer_.on_move(id, revision, act);
                                    });
}

void LevelThinkers::cancel(const GameId& id) {
  if (const auto ticket = thinking_.extract(id)) pool_->cancel(ticket.mapped());
}

}  // namespace inarow::bot
