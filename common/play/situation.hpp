#pragma once

#include "common/rules/game.hpp"

namespace inarow {

enum class OfferKind : std::uint8_t { draw, takeback, rematch };

/// All that decides what the people at a game may do.
struct Situation {
  struct Offer {
    OfferKind kind;
    Side by;
  };

  const Game& game;
  /// How many of its first moves the server made.
  int set_plies = 0;
  /// On the board or off it.
  bool over = false;
  bool rated = false;
  bool in_tournament = false;
  bool against_computer = false;
  /// The next game of its series has begun by itself.
  bool followed = false;
  std::optional<Offer> offer;
  /// The table has been cleared, and only the record is left.
  bool closed = false;

  bool has_moved(Side side) const { return game.has_acted(side, set_plies); }
};

}  // namespace inarow
