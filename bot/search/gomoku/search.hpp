#pragma once

#include <algorithm>
#include <optional>

#include "bot/search/gomoku/evaluation.hpp"
#include "bot/search/gomoku/meter.hpp"
#include "bot/search/gomoku/move_picker.hpp"
#include "bot/search/gomoku/selectivity.hpp"
#include "bot/search/gomoku/threats.hpp"
#include "bot/search/gomoku/transposition_table.hpp"

namespace inarow::search::gomoku {

/// Alpha-beta below the root.
///
/// Every shortcut returns an estimate, and no move is skipped while all those tried lose. So the
/// prunings can hide a forced end, but with rigorous settings they cannot invent one.
class Search {
 public:
  Search(Position& position, EvaluationCache& evaluations, TranspositionTable& table, Meter& meter,
         const SearchSettings& settings)
      : position_(position),
        evaluations_(evaluations),
        table_(table),
        meter_(meter),
        settings_(settings),
        history_(settings.history_appeal),
        root_plies_(position.plies()) {}

  /// The mover's score for `move`, at a node of this depth. A score outside the window is only a
  /// bound, and none means anything once the meter is exhausted.
  Score score_move(Spot move, Standing standing, Window window, Depth depth);

 private:
  struct Node {
    Window window;
    /// Past the horizon it is negative.
    Depth depth = 0;
    std::optional<Finding> known;
    /// A move to leave out, to see how the others compare.
    Spot excluded = no_spot;

    /// What its search counts for. Even past the horizon, that is more than a bare estimate.
    Depth worth() const { return std::max(depth, 1); }
  };

  int ply() const { return position_.plies() - root_plies_; }

  Score score_position(Window window, Depth depth);
  Score score_blocks(Window window, Depth depth);
  std::optional<Finding> shortcut(const Node& node);
  std::optional<Finding> win_by_fours(const Node& node);
  Finding score_moves(const Node& node);
  SpotSet moves_to_prove() const;
  bool is_singular(const Node& node);

  Position& position_;
  EvaluationCache& evaluations_;
  TranspositionTable& table_;
  Meter& meter_;
  const SearchSettings& settings_;
  History history_;
  int root_plies_;
};

}  // namespace inarow::search::gomoku
