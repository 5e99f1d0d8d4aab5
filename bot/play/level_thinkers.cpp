#include "bot/play/level_thinkers.hpp"

#include "bot/play/time_budget.hpp"
#include "bot/search/board/random.hpp"
#include "common/protocol/thinking_load.hpp"

namespace inarow::bot {
namespace {

/// Outside a tournament, a long clock is there for the person on the other side, who should not be
/// kept waiting.
constexpr Millis longest_friendly_move = std::chrono::seconds{3};

search::PlayerOptions player_for(const BotOptions& options, const GameView& view) {
  search::PlayerOptions player = options.player;
  player.threads = options.setup.threads.value_or(player.threads);
  for (const auto& [name, value] : options.options_in(view.slot))
    player.options[name] = std::clamp(to_int(value).value_or(0), 0, search::highest_option);
  return player;
}

}  // namespace

LevelThinkers::LevelThinkers(EventLoop& loop, const BotOptions& options, Observer& observer)
    : options_(options), observer_(observer), pool_(options.pool) {
  if (options_.player.level == search::Level::random) {
    instant_ = search::make_player(options_.player);
  } else if (!pool_) {
    pool_ = std::make_shared<ThinkingPool>(loop, options.parallel, options.parallel);
  }
}

LevelThinkers::~LevelThinkers() {
  for (const auto& [id, ticket] : thinking_) pool_->cancel(ticket);
}

void LevelThinkers::think(const GameView& view) {
  std::shared_ptr<search::Player> player = instant_;
  if (options_.repeatable || options_.options_for_game) {
    OwnPlayer& own = own_players_[view.id];
    // To think twice about one turn would change what it plays later.
    if (own.answered == view.revision) return observer_.on_move(view.id, view.revision, own.act);
    if (std::exchange(own.asked, view.revision) == view.revision && thinking_.contains(view.id))
      return;
    cancel(view.id);
    if (!own.player) {
      search::PlayerOptions seeded = player_for(options_, view);
      seeded.seed = search::scrambled(search::scrambled(seeded.seed) + view.slot);
      own.player = search::make_player(seeded);
    }
    player = own.player;
  }
  if (instant_) return answer(view.id, view.revision, player->act(view.game, {}));
  cancel(view.id);
  search::Limits limits{.nodes = options_.setup.nodes, .depth = options_.setup.depth};
  if (!ends_by_itself()) {
    limits.longest_time = longest_time_budget(view, most_time_for(view), EventLoop::now());
  }
  thinking_[view.id] =
      pool_->think({view.game, player_for(options_, view), limits, player}, time_for(view),
                   [this, id = view.id, revision = view.revision](const Act& act) {
                     answer(id, revision, act);
                   });
}

std::optional<Millis> LevelThinkers::most_time_for(const GameView& view) const {
  if (options_.move_time) return options_.move_time;
  if (ends_by_itself()) return TimeControl::longest_move;
  const bool is_friendly = (view.tournament.empty() || options_.pool) && !options_.setup.clock;
  if (is_friendly && view.settings.clock.base > Millis::zero()) return longest_friendly_move;
  return std::nullopt;
}

ThinkingOrder::Move LevelThinkers::time_for(const GameView& view) const {
  const Instant now = EventLoop::now();
  const Millis wanted = time_budget(view, most_time_for(view), now);
  return {.group = view.opponent_group,
          .rated = view.settings.rated,
          // Other games must not cut short a search that is meant to be the same each time.
          .least = ends_by_itself() ? wanted : least_thought(view.settings),
          .wanted = wanted,
          .affordable = time_budget(view, TimeControl::longest_move, now)};
}

void LevelThinkers::answer(const GameId& id, Revision revision, const Act& act) {
  thinking_.erase(id);
  if (const auto own = own_players_.find(id); own != own_players_.end()) {
    own->second.answered = revision;
    own->second.act = act;
  }
  observer_.on_move(id, revision, act);
}

void LevelThinkers::cancel(const GameId& id) {
  const auto ticket = thinking_.extract(id);
  if (!ticket) return;
  pool_->cancel(ticket.mapped());
  // A thread may still be using it.
  if (const auto own = own_players_.find(id); own != own_players_.end()) own->second.player.reset();
}

void LevelThinkers::end(const GameView& view) {
  cancel(view.id);
  own_players_.erase(view.id);
}

}  // namespace inarow::bot
