#include "bot/play/level_thinkers.hpp"

#include <algorithm>
#include <thread>

#include "bot/play/time_budget.hpp"

namespace inarow::bot {

LevelThinkers::LevelThinkers(EventLoop& loop, search::PlayerOptions player, int games_at_once,
                             std::optional<Millis> move_time, Observer& observer)
    : loop_(loop), move_time_(move_time), observer_(observer) {
  int threads = 1;
  if (player.level != search::Level::random) {
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    threads = std::max(1, std::min(games_at_once, cores));
    workers_.emplace(threads);
    // Searches that run at once share out the cores.
    player.threads = std::clamp(cores / threads, 1, player.threads);
  }
  for (int i = 0; i < threads; ++i, ++player.seed) {
    thinkers_.push_back(std::make_shared<Thinker>());
    thinkers_.back()->player = search::make_player(player);
  }
}

LevelThinkers::~LevelThinkers() {
  for (const auto& thinker : thinkers_) thinker->cancelled = true;
}

void LevelThinkers::think(const GameView& view) {
  if (!workers_) {
    return observer_.on_move(view.id, view.revision, thinkers_.front()->player->act(view.game, {}));
  }
  cancel(view.id);
  waiting_.push_back(view);
  dispatch();
}

void LevelThinkers::cancel(const GameId& id) {
  std::erase_if(waiting_, [&id](const GameView& view) { return view.id == id; });
  for (const auto& thinker : thinkers_) {
    if (thinker->game == id) thinker->cancelled = true;
  }
}

void LevelThinkers::dispatch() {
  for (const auto& thinker : thinkers_) {
    if (waiting_.empty()) return;
    if (!thinker->game.empty()) continue;
    start(thinker, waiting_.front());
    waiting_.pop_front();
  }
}

void LevelThinkers::start(const std::shared_ptr<Thinker>& thinker, const GameView& view) {
  thinker->game = view.id;
  thinker->cancelled = false;
  const Instant now = EventLoop::now();
  const auto rounds = 1 + (std::ssize(waiting_) - 1) / std::ssize(thinkers_);
  const Instant deadline = now + time_budget(view, move_time_, now) / rounds;

  const auto deliver = [this, weak = std::weak_ptr(thinker),
                        revision = view.revision](const Act& act) {
    const auto done = weak.lock();
    if (!done) return;
    const GameId game = std::exchange(done->game, {});
    if (!done->cancelled) observer_.on_move(game, revision, act);
    dispatch();
  };
  workers_->post([&loop = loop_, &busy = *thinker, game = view.game, deadline, deliver] {
    const Act act = busy.player->act(
        game, {.time = between(EventLoop::now(), deadline), .cancelled = &busy.cancelled});
    loop.post([deliver, act] { deliver(act); });
  });
}

}  // namespace inarow::bot
