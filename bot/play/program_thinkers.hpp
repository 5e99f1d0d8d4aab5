#pragma once

#include <list>
#include <optional>

#include "bot/play/entrant.hpp"
#include "bot/play/thinkers.hpp"
#include "common/io/event_loop.hpp"
#include "common/process/sandbox.hpp"

namespace inarow::bot {

/// Somebody's program, with one process for each game at once. A process that fails forfeits its
/// game when its move is due, and is replaced for the next.
class ProgramThinkers final : public Thinkers {
 public:
  struct Options {
    /// Of the kind `json` or `gomocup`.
    Entrant entrant;
    std::optional<Ruleset> rules;
    int games_at_once = 1;
    Millis start_time{};
    std::optional<Millis> move_time;
    std::optional<Sandbox> sandbox;
    bool pauses = false;
    /// If its first process does not start, no other is tried.
    bool gives_up = false;
  };

  ProgramThinkers(EventLoop& loop, Options options, Observer& observer);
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
  Options options_;
  Observer& observer_;
  std::list<Place> places_;
};

}  // namespace inarow::bot
