#pragma once

#include <vector>

#include "bot/search/gomoku/root_moves.hpp"
#include "bot/search/gomoku/search.hpp"

namespace inarow::search::gomoku {

/// Where a search of the root stands.
struct RootState {
  /// The best so far is first, and `score` is its score.
  std::vector<RootMove> moves;
  Score score = 0;
  /// The deepest search of all the moves that was finished.
  int plies = 0;
  /// These are never among `moves`.
  SpotSet left_out;

  /// Puts `move` first, unless it is left out.
  void adopt(Spot move, Score its_score);
  void promote(std::size_t index, Score its_score);
};

/// One thread's search of the root: deeper and deeper, until its meter stops it.
class Deepener {
 public:
  Deepener(const Ruleset& rules, const SearchSettings& settings, TranspositionTable& table)
      : settings_(settings), table_(table), position_(rules) {}
  Deepener(const Deepener&) = delete;
  Deepener& operator=(const Deepener&) = delete;

  Position& position() { return position_; }
  EvaluationCache& evaluations() { return evaluations_; }
  Evaluator& evaluator() { return evaluator_; }

  /// `start` is of the present position. Each search is `stride` plies deeper than the last.
  RootState deepen(RootState start, Meter& meter, int stride);

 private:
  void look_for_threats(Meter& meter, int plies);
  void search_around_score(Search& search, const Meter& meter, Depth depth);
  Score search_moves(Search& search, const Meter& meter, Window window, Depth depth);

  const SearchSettings& settings_;
  TranspositionTable& table_;
  Position position_;
  Evaluator evaluator_{position_};
  EvaluationCache evaluations_{evaluator_};
  RootState root_;
};

}  // namespace inarow::search::gomoku
