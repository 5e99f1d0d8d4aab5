#pragma once

#include <memory>

#include "bot/play/bot_options.hpp"
#include "bot/play/forfeit.hpp"
#include "common/session/game_view.hpp"

namespace inarow::bot {

/// What chooses a bot's moves, in all its games at once: one of our levels, or somebody's program.
class Thinkers {
 public:
  /// Called on the loop's thread, and never from a constructor.
  class Observer {
   public:
    /// `starting` has fallen.
    virtual void on_ready() = 0;
    virtual void on_cannot_start(const std::string& report) = 0;
    /// With the revision that the move was chosen for.
    virtual void on_move(const GameId& id, Revision revision, const Act& act) = 0;
    virtual void on_resign(const GameId& id) = 0;
    /// There will be no move: the game is to be given up, unless it is `over` already.
    virtual void on_forfeit(const Forfeit& forfeit, bool over) = 0;

   protected:
    ~Observer() = default;
  };

  virtual ~Thinkers() = default;

  /// How many of its free places cannot take a game yet.
  virtual int starting() const { return 0; }
  /// Nothing of it has started, and it will not try again. `think` then forfeits on either turn.
  virtual bool is_hopeless() const { return false; }
  /// The games to come are of `rules`.
  virtual void expect(const Ruleset& /*rules*/) {}

  virtual void begin(const GameView& /*view*/) {}
  /// Replaces any thinking about that game.
  virtual void think(const GameView& view) = 0;
  virtual void cancel(const GameId& id) = 0;
  virtual void end(const GameView& view) { cancel(view.id); }
};

/// `options` and `observer` must outlive them.
std::unique_ptr<Thinkers> make_thinkers(EventLoop& loop, const BotOptions& options,
                                        Thinkers::Observer& observer);

}  // namespace inarow::bot
