#pragma once

#include <map>

#include "server/core/core_part.hpp"

namespace inarow::server {

/// A tournament's games in play, and the showing of them to its followers.
class Broadcast : private CorePart {
 public:
  explicit Broadcast(const CorePart& core) : CorePart(core) {}
  // Tables point to the gallery.
  Broadcast(const Broadcast&) = delete;
  Broadcast& operator=(const Broadcast&) = delete;

  void add_game(Table& table, Instant now);
  /// Returns whether it was in play.
  bool remove_game(const GameId& id);
  std::size_t games_in_play() const { return by_number_.size(); }
  const std::map<GameId, int>& games_by_id() const { return numbers_; }

  /// Answers `request` once the games that are now in play have been shown.
  void add_follower(Connection& connection, std::uint32_t request, Instant now);
  /// Answers its request, if that is still to do.
  void remove_follower(ConnectionId id);
  /// The connection has taken what it was sent.
  void send_more(Connection& connection, Instant now);

  std::vector<ConnectionId> followers() const;
  /// At the end, when there is no more to show.
  void answer_all();

 private:
  void spend(ConnectionId id, Gallery::Follower& follower, std::size_t bytes);
  void answer(ConnectionId id, Gallery::Follower& follower);

  Gallery gallery_;
  /// By their numbers in the gallery, and the other way round.
  std::map<int, GameId> by_number_;
  std::map<GameId, int> numbers_;
  int next_number_ = 0;
};

}  // namespace inarow::server
