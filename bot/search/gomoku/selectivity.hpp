#pragma once

#include "bot/search/gomoku/settings.hpp"

/// How much of a search each node and each move deserves.
namespace inarow::search::gomoku {

/// A move's place among those of its node.
struct Standing {
  /// 1 for the first move tried.
  int rank = 1;
  Appeal shortfall = 0;
  /// Whether an earlier move has already scored within the window.
  bool outdone = false;
};

/// How far an estimate must be from the window before a search is taken not to bring it back.
struct Margins {
  Score above = 0;
  Score below = 0;
};

/// `doubt` is that of the node's `Evaluation`.
Margins margins_of(const SearchSettings& settings, Score doubt, Depth depth);

/// Whether a node is left at its estimate, which exceeds beta by `lead`.
bool is_leaf(const SearchSettings& settings, Score doubt, Score lead, Depth depth);

/// The depth to which a node's moves are searched: more where the network is in doubt, and less
/// where it is sure.
Depth depth_for(const SearchSettings& settings, Score doubt, Depth depth);

/// How far short of the likeliest a move may fall and still be tried.
Appeal tolerance_at(const SearchSettings& settings, Depth depth);

/// How much less deeply a move is searched at first.
Depth reduction(const SearchSettings& settings, Standing standing, Window window, Depth depth);

}  // namespace inarow::search::gomoku
