#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bot/search/gomoku/policy.hpp"
#include "bot/search/gomoku/score.hpp"

namespace inarow::search::gomoku {

/// How selective the search is. docs/develop/training.md says how the numbers are tuned.
struct SearchSettings {
  /// Before a position counts as lost, try even the moves far from every mark. This makes every
  /// forced end a proof, at some cost in strength.
  bool rigorous = false;
  /// Having found a forced end, search on for a faster win or a slower loss.
  bool polish = true;
  Depth max_depth = 100 * one_ply;
  /// Each move at the root gets a random bonus up to this, so that games differ.
  Score variety = 8;
  /// The same for each side's first two moves, where many are nearly as good as the best.
  Score opening_variety = 40;

  /// What a reply to an open three costs. A quiet move costs one ply, and blocking a four nothing.
  Depth defence_cost = 50;
  /// The size of the search for a win by fours at each new node.
  int threat_nodes = 60;
  /// The size of the search by fours and threes at the root, for each ply of depth.
  int root_threat_nodes = 150;

  /// A node whose estimate is above the window by half its doubt, and this much a ply, is taken to
  /// stay there.
  Score futility_margin = 62;
  /// Likewise below the window, but with half a ply more in place of the doubt.
  Score razor_margin = 160;
  /// This many hundredths of those two numbers grow and shrink with the network's doubt.
  int doubt_share = 50;
  /// The most depth that a node gains by that doubt, or loses for want of it. Half a ply at most.
  Depth doubt_extension = 40;
  /// A node whose estimate is too close to call is still searched, up to this far past the horizon.
  Depth overrun = 105;
  /// A node tries `base_moves`, and `moves_a_ply` more for each ply of depth, from its shortlist.
  int base_moves = 3;
  int moves_a_ply = 3;
  /// Nor does it try those whose appeal falls further short than this, and so much more a ply.
  Appeal base_shortfall = 190;
  Appeal shortfall_a_ply = 68;
  /// The root allows this much more.
  Appeal root_shortfall = 200;
  /// Late moves are searched less deeply, by this times ln(rank) times ln(depth)...
  Depth rank_reduction = 80;
  /// ...and by this for each factor of e by which the policy finds them less likely than the first.
  Depth appeal_reduction = 50;
  /// ...and by this once another move has scored within the window.
  Depth outdone_reduction = 120;
  /// What a move gains when all the others fall short of it.
  Depth singular_extension = 50;
  /// The most that success elsewhere in the tree adds to a move's appeal.
  Appeal history_appeal = 180;

  /// Those that may be changed by name, as options of `max`.
  static std::vector<std::string_view> names();
  /// The defaults, but for `changes`.
  static SearchSettings with(const std::map<std::string, int>& changes);
};

}  // namespace inarow::search::gomoku
