#pragma once

#include <optional>

#include "bot/search/gomoku/position.hpp"
#include "bot/search/gomoku/score.hpp"

/// What a position's threats leave the mover. The engine's knowledge of Renju and Caro, beyond the
/// shapes, is here.
namespace inarow::search::gomoku {

/// Those of `spots` that the mover may play.
SpotSet allowed(const Position& position, SpotSet spots);

/// The spots where the waiter could make an open four whatever else the mover did.
SpotSet open_fours_against(const Position& position);

/// Whether the mover faces an open three, or anything else that is a move from an open four.
inline bool threatened(const Position& position) {
  return position.can_make(position.waiter(), Threat::open_four) &&
         (!position.rules().renju() || !open_fours_against(position).empty());
}

inline bool must_block(const Position& position) {
  return position.can_make(position.waiter(), Threat::five);
}

/// For a mover who `must_block`: the moves that stop every five. There may be none, and only under
/// Caro can there be two.
SpotSet blocks(const Position& position);

/// The mover's score if the game is decided within three plies, counted from `ply`.
inline std::optional<Score> evident_score(const Position& position, int ply) {
  const Side mover = position.mover();
  if (position.can_make(mover, Threat::five)) return win_in(ply + 1);
  if (must_block(position)) {
    return blocks(position).empty() ? std::optional(loss_in(ply + 2)) : std::nullopt;
  }
  if (position.can_make(mover, Threat::open_four) &&
      !allowed(position, position.spots(mover, Threat::open_four)).empty()) {
    return win_in(ply + 3);
  }
  if (position.full()) return 0;
  return std::nullopt;
}

/// The spots where the mover could make a four that can be blocked.
inline SpotSet fours(const Position& position) {
  const Side mover = position.mover();
  return position.spots(mover, Threat::four) | position.spots(mover, Threat::four_plus) |
         position.spots(mover, Threat::four_three);
}

/// For a threatened mover: its blocks and its own fours. Any other move loses in four plies.
SpotSet defences(const Position& position);

/// The moves worth searching: the forced ones if there are any, else those near a mark. Some or all
/// of them may be forbidden, which is cheaper to find out as each is tried.
SpotSet sensible_moves(const Position& position);

}  // namespace inarow::search::gomoku
