#pragma once

#include "common/rules/turn.hpp"

/// An opening rule is a table of phases, and each act leads from one phase to another. Play starts
/// in the first, where the opener counts as X.
namespace inarow::openings {

/// In place of a phase's number: the opening is over, and the colours alternate.
inline constexpr int settled = -1;

struct Phase {
  /// Whoever has this colour at the time.
  Side actor = Side::a;
  Step step = Step::place;
  /// The number of the phase that follows a stone. At a choice, the stone takes its own colour.
  int after_stone = settled;
  /// The other acts that are allowed, and the phase that follows each of them.
  std::vector<OpeningChoice> choices;
  std::vector<int> after_choice;
};

using Phases = std::vector<Phase>;

const Phases& pie();
const Phases& swap2();

}  // namespace inarow::openings
