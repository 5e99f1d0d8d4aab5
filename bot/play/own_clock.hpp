#pragma once

#include <map>
#include <memory>
#include <optional>

#include "bot/play/thinkers.hpp"

namespace inarow::bot {

/// Holds a bot to a clock that the server does not keep. Its thinkers see that clock in place of
/// the game's, and it forfeits a game in which that clock runs out.
class OwnClock final : public Thinkers, private Thinkers::Observer {
 public:
  using Maker = std::unique_ptr<Thinkers>(EventLoop&, const BotOptions&, Thinkers::Observer&);

  /// `options` must have a `setup.clock`.
  OwnClock(EventLoop& loop, const BotOptions& options, Thinkers::Observer& observer, Maker& make);

  int starting() const override { return thinkers_->starting(); }
  bool is_hopeless() const override { return thinkers_->is_hopeless(); }
  void expect(const Ruleset& rules) override { thinkers_->expect(rules); }
  void begin(const GameView& view) override { thinkers_->begin(view); }
  void think(const GameView& view) override;
  void cancel(const GameId& id) override;
  void end(const GameView& view) override;

 private:
  /// The latest turn of a game.
  struct Due {
    std::optional<Revision> revision;
    Game position;
    Instant since;
    Instant deadline = never;
    bool flagged = false;
  };

  void on_ready() override { observer_.on_ready(); }
  void on_cannot_start(const std::string& report) override { observer_.on_cannot_start(report); }
  void on_move(const GameId& id, Revision revision, const Act& act) override;
  void on_resign(const GameId& id) override;
  void on_forfeit(const Forfeit& forfeit, bool over) override;

  GameView with_own_clocks(GameView view, Instant since) const;
  /// False if it has lost on time already.
  bool stop_clock(const GameId& id);
  void call_time();

  const BotOptions& options_;
  Thinkers::Observer& observer_;
  std::map<GameId, Due> due_;
  Timer timer_;
  std::unique_ptr<Thinkers> thinkers_;
};

}  // namespace inarow::bot
