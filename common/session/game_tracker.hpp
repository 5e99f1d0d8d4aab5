#pragma once

#include <deque>
#include <map>
#include <vector>

#include "common/session/game_view.hpp"

namespace inarow {

/// Follows games through the server's messages. A snapshot is turned into the events that were
/// missed, so an observer cannot tell a reconnection from a slow link.
class GameTracker {
 public:
  /// The observer added last hears first.
  void add_observer(GameObserver& observer) { observers_.insert(observers_.begin(), &observer); }

  /// Takes any message, and ignores those that are not about a game. An error means that the server
  /// has said something impossible.
  Parsed<void> apply(const v1::ServerMessage& message, Instant now);
  /// The same, but that no observer hears of it.
  Parsed<void> apply_silently(const v1::ServerMessage& message, Instant now);

  const GameView* find(const GameId& id) const;
  std::vector<GameId> unfinished() const;
  /// The finished games that have an open offer, the last to end first.
  std::vector<const GameView*> rematches() const;

  /// Not from inside a callback about that game.
  void forget(const GameId& id) { views_.erase(id); }

 private:
  Parsed<void> on(const v1::Game& snapshot, Instant now);
  Parsed<void> on(GameView& view, const v1::Moved& moved, Instant now);
  Parsed<void> on(GameView& view, const v1::Chose& chose, Instant now);
  Parsed<void> on(GameView& view, const v1::TakenBack& taken_back, Instant now);
  Parsed<void> on(GameView& view, const v1::Ended& ended, Instant now);
  Parsed<void> on(GameView& view, const v1::TimingChanged& changed, Instant now);
  Parsed<void> on(GameView& view, const v1::Offered& offered, Instant now);
  Parsed<void> on(GameView& view, const v1::OfferClosed& closed, Instant now);
  Parsed<void> on(GameView& view, const v1::Said& said, Instant now);

  Parsed<void> advance(GameView& view, std::uint32_t revision, const std::optional<Act>& act,
                       const v1::Timing& timing, Instant now);
  void tell_act(const GameView& view, const Act& act, bool exchanged);
  void tell_takeback(const GameView& view, bool exchanged);
  void catch_up(GameView& view, const Game& game);
  void set_timing(GameView& view, const v1::Timing& timing, Instant now);
  void set_chat_and_offer(GameView& view, const v1::Game& snapshot);
  /// Returns whether it is news.
  bool add_remark(GameView& view, const v1::Game::Remark& remark);
  void close_offer(GameView& view, v1::Closure closure);
  void finish(GameView& view, const v1::Ending& ending);

  template <class Callback, class... Arguments>
  void notify(Callback callback, const Arguments&... arguments) {
    for (GameObserver* observer : observers_) (observer->*callback)(arguments...);
  }

  std::vector<GameObserver*> observers_;
  std::map<GameId, GameView> views_;
  /// Kept for a while: chat and rematches follow the end, and so may a second snapshot.
  std::deque<GameId> finished_;
};

}  // namespace inarow
