#pragma once

#include <list>

#include "bot/play/bot_options.hpp"
#include "bot/play/thinkers.hpp"

namespace inarow::bot {

/// Somebody's program, with one process for each game at once. A process that fails forfeits its
/// game when its move is due, and is replaced for the next.
class ProgramThinkers final : public Thinkers {
 public:
  /// `options` must have an `engine`.
  ProgramThinkers(EventLoop& loop, BotOptions options, Observer& observer);
  ~ProgramThinkers() override;

  int starting() const override;
  bool is_hopeless() const override;
  void expect(const Ruleset& rules) override;
  void begin(const GameView& view) override;
  void think(const GameView& view) override;
  void cancel(const GameId& id) override;
  void end(const GameView& view) override;

 private:
  class Place;

  std::list<Place>::iterator find(const GameId& id);

  EventLoop& loop_;
  BotOptions options_;
  Observer& observer_;
  int places_made_ = 0;
  std::list<Place> places_;
};

}  // namespace inarow::bot
