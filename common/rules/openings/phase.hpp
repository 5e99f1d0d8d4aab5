#pragma once

#include <span>

#include "common/rules/turn.hpp"

/// An opening rule is a table of phases, and each act leads from one phase to a later one. Play
/// starts in the first, where the opener counts as X.
namespace inarow::openings {

// These stand in place of a phase's number.
/// That act is not allowed.
inline constexpr int barred = -1;
/// The opening is over, and the colours alternate.
inline constexpr int settled = -2;
/// X offers fifth moves until there are enough, O keeps one, and the opening is over.
inline constexpr int offering = -3;

struct Phase {
  /// Whoever has this colour at the time.
  Side actor = Side::a;
  Step step = Step::place;
  /// The side of the central square that a stone must be in; 0 for anywhere.
  int square = 0;
  // The phase that follows each kind of act.
  int stone = barred;
  int swap = barred;
  int two = barred;
  int count = barred;
  int offer = barred;
};

struct OpeningRule {
  Rule rule;
  /// As it follows the board in a description of the game.
  std::string_view title;
  std::span<const Phase> phases;
  /// How many fifth moves are offered; or, where a player names that, the most that they may name.
  int offer_count = 0;
  int most_offers = 0;

  /// Fifth moves are offered only in Renju, on its own board.
  constexpr bool is_for_renju() const { return offer_count > 0 || most_offers > 0; }
};

}  // namespace inarow::openings
